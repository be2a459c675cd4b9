# Sourced by the checks. Moves to the project's root, and gives them a scratch folder and tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
target=${CARGO_TARGET_DIR:-$PWD/target}
tools=${MARBLES_TOOLS:-$target/tools}
PATH=$tools/bin:$PATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Usage: need_crate NAME VERSION. A debug build compiles sooner, and these tools do little work.
need_crate() {
    "$1" --version 2>/dev/null | grep -qF "$2" ||
        cargo install --quiet --locked --debug --force --root "$tools" "$1@$2"
}

# Usage: still_works COMMAND... It may fail, if the changelog lists a break for each of its errors.
still_works() {
    "$@" >"$scratch/output" 2>"$scratch/errors" && return
    "$root/scripts/need" python3 python3
    python3 "$root/scripts/breaks.py" "$root/CHANGELOG.md" <"$scratch/errors" || fail "the last release's docs show: $*"
}

# Sets MARBLES to the command under test, unless the caller has.
need_marbles() {
    if [ -z "${MARBLES:-}" ]; then
        cargo build --quiet --locked
        MARBLES=$target/debug/marbles
    fi
}

# Usage: json_value KEY < JSON, for a number or a string at the top level of `--json` output.
json_value() {
    sed -n "s/^  \"$1\": \"\{0,1\}\([^\",]*\).*/\1/p"
}
