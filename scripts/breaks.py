"""Usage: breaks.py CHANGELOG < ERRORS. Prints the errors and fails, unless the changelog lists each.

A break is listed by an item under "Unreleased", "Upgrading" that starts with code: a name, or the words of
a command. It covers whatever has all of those words.
"""

import re
import sys
from pathlib import Path


def words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text))


def unlisted(log: str, changelog: str) -> list[str]:
    unreleased = changelog.partition("\n## Unreleased\n")[2].partition("\n## ")[0]
    upgrading = unreleased.partition("\n### Upgrading\n")[2].partition("\n### ")[0]
    listed = [words(name) for name in re.findall(r"^- `(-*\w.*?)`", upgrading, re.M)]
    errors = re.split(r"^(?=.*(?:\berror\b.*:|Error:|undefined reference))", log, flags=re.M)[1:]
    errors = [error for error in errors if not re.search("aborting due to|ld returned", error.splitlines()[0])]
    return [error for error in errors if not any(name <= words(error) for name in listed)] if errors else [log + "\n"]


if __name__ == "__main__":
    sys.exit("".join(unlisted(sys.stdin.read(), Path(sys.argv[1]).read_text())) or None)
