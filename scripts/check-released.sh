#!/usr/bin/env bash
# Usage: scripts/check-released.sh [rust|commands]...
# Runs the programs and commands that the last release's docs show. See docs/releases.md.
source "$(dirname "$0")/common.sh"
programs=$root/tests/released/programs

rust() {
    cargo build --quiet --locked --lib
    rustc --edition 2024 --extern marbles="$target/debug/libmarbles.rlib" -L "$target/debug/deps" \
        "$programs/manual.rs" -o "$scratch/manual" && "$scratch/manual"
}

# Its words are the error's too, so that the changelog can list a flag or a command.
one_command() {
    local screen=()
    [ "$1" != view ] || screen=(xvfb-run --auto-servernum)
    "${screen[@]}" "$MARBLES" "$@" 2>"$scratch/cause" </dev/null && return
    echo "error: marbles $*: $(tr '\n' ' ' <"$scratch/cause")" >&2
    return 1
}

commands() {
    scripts/need xvfb-run xvfb libxcursor1
    scripts/need xauth xauth
    compgen -G '/usr/share/vulkan/icd.d/lvp_icd*' >/dev/null || scripts/need - libvulkan1 mesa-vulkan-drivers
    [ -n "${MARBLES:-}" ] || cargo build --quiet --locked --all-features
    MARBLES=${MARBLES:-$target/debug/marbles}
    cp -r tests/released/stored "$scratch"
    grep -v '^#' "$programs/commands.txt" | while read -ra words; do
        cd "$scratch/stored" && still_works one_command "${words[@]}"
    done
}

for part in ${@:-rust commands}; do
    case $part in
    rust) still_works rust ;;
    commands) commands ;;
    *) fail "there is no part $part" ;;
    esac
done
