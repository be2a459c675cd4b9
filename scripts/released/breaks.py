"""Usage: breaks.py CHANGELOG < ERRORS. Prints a compiler's errors and fails, unless the changelog lists each.

A break is listed by an item under "Unreleased", "Upgrading" that starts with code: a name, or the words of
a command. It covers whatever has all of those words.
"""

import re
import sys
from pathlib import Path


def words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text))


def is_listed(broken: str, changelog: Path) -> bool:
    unreleased = changelog.read_text().partition("\n## Unreleased\n")[2].partition("\n## ")[0]
    upgrading = unreleased.partition("\n### Upgrading\n")[2].partition("\n### ")[0]
    return any(words(name) <= words(broken) for name in re.findall(r"^- `(-*\w.*?)`", upgrading, re.M))


if __name__ == "__main__":
    log = sys.stdin.read()
    errors = re.split(r"^(?=.*(?:\berror\b.*:|undefined reference))", log, flags=re.M)[1:]
    errors = [error for error in errors if not re.search("aborting due to|ld returned", error.splitlines()[0])]
    unlisted = [error for error in errors if not is_listed(error, Path(sys.argv[1]))]
    if unlisted or not errors:
        sys.exit("".join(unlisted) or log)
