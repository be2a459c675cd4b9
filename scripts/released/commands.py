"""Usage: commands.py check|record MARBLES TRANSCRIPT CHANGELOG, from a scratch folder that holds the inputs.

A transcript has `$ ARGUMENTS` lines, each followed by facts about what that command did. `check`
fails unless each fact still holds or the changelog lists the break, and `record` writes the facts anew.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from breaks import is_listed

# Whether these are null depends on the machine or on its timing.
MAY_BE_NULL = {
    "waiting_share": "number",
    "serial_share": "number",
    "crossover_resident": "integer",
    "crossover_read_back": "integer",
}
TYPES = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}

mode, marbles, transcript, changelog = sys.argv[1:]


def run(*arguments):
    return subprocess.run([marbles, *arguments], capture_output=True, text=True, timeout=300)


def values(value, path=""):
    yield path, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from values(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from values(inner, f"{path}[]")


def json_facts(text, exact):
    types = {}
    for path, value in list(values(json.loads(text)))[1:]:
        null = MAY_BE_NULL.get(path.split(".")[-1], "null")
        types.setdefault(path, set()).add(TYPES.get(type(value), null))
        if path in exact:
            yield f"{path} = {json.dumps(value)}"
    if "types" in exact:
        yield from (f"{path}: {' or '.join(sorted(names))}" for path, names in types.items())


def observe(command):
    """The facts about a command, and what it said on standard error."""
    arguments, _, exact = command.partition(" # ")
    before, exact = set(Path().rglob("*")), exact.split()
    done = run(*shlex.split(arguments))
    facts = [f"status {done.returncode}"]
    if "--json" in arguments and done.stdout.startswith("{"):
        facts += json_facts(done.stdout, exact)
    for path in sorted(set(Path().rglob("*")) - before):
        facts.append(f"writes {path}")
        if path.suffix == ".csv":
            rows = path.read_text().splitlines()[: None if str(path) in exact else 1]
            facts += (f"{path}:{number} {row}" for number, row in enumerate(rows, 1))
    return list(dict.fromkeys(facts)), done.stderr


def holds(fact, facts):
    # A CSV file may gain columns at its end.
    return any(each == fact or each.startswith(fact + ",") for each in facts)


def untried(commands):
    """What the command offers and the transcript never uses."""
    words = [re.split("[ ,]", command) for command in commands]
    names = re.findall(r"^  (\w+)  ", run("--help").stdout.partition("Commands:")[2].partition("\n\n")[0], re.M)
    for name in ["", *(name for name in names if name != "help")]:
        used = {word for each in words if each[0] == name or not name and each[0][0] == "-" for word in each}
        heads = re.findall(r"^ {2,6}(-.*?)(?:  |$)|\[alias(?:es)?: (.*?)\]", run(*name.split(), "--help").stdout, re.M)
        yield from (f"{name} {flag}" for flag in re.findall(r"(?<![\w-])--?[\w-]+", str(heads)) if flag not in used)
    catalogue = json.loads(run("list", "--json").stdout)
    offered = [entry["name"] for entry in catalogue["scenes"] + catalogue["strategies"]]
    yield from (name for name in offered if not any(name in each for each in words))


lines = Path(transcript).read_text().splitlines()
commands = [line[2:] for line in lines if line.startswith("$ ")]
assert commands, "the transcript has no command"
if mode == "record" and (missing := list(untried(commands))):
    sys.exit(f"first add commands to {transcript} that use: {', '.join(missing)}")

recorded, broken = [], {}
for line in lines:
    if line.startswith("$ "):
        command = line
        facts, errors = observe(line[2:])
        recorded += [line, *(f"    {fact}" for fact in facts)]
    elif not line.startswith("    "):
        recorded.append(line)
    elif not holds(line[4:], facts) and not is_listed(command.partition(" # ")[0], Path(changelog)):
        broken.setdefault(f"{command}\n{errors}", []).append(f"    no longer: {line[4:]}")

if broken:
    sys.exit("\n".join(command + "\n".join(lost) for command, lost in broken.items()))
if mode == "record":
    Path(transcript).write_text("\n".join(recorded) + "\n")
