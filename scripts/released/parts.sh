# The four parts of the guard. Sourced after common.sh.
released=$PWD/tests/released
changelog=$PWD/CHANGELOG.md
export PYTHONDONTWRITEBYTECODE=1

# Usage: compiles COMMAND... It may fail, if the changelog lists a break for each of its errors.
compiles() {
    "$@" 2>"$scratch/errors" && return
    scripts/need python3 python3
    python3 scripts/released/breaks.py "$changelog" <"$scratch/errors"
}

check_rust() {
    local features feature crate externs
    features=$(grep '^// Features:' "$released/api.rs" | cut -d: -f2)
    for feature in "" $features; do
        cargo check --quiet --locked --lib --no-default-features --features "$feature" \
            --message-format json-render-diagnostics >"$scratch/artifacts"
        externs=()
        for crate in marbles mint serde; do
            externs+=($(sed -n "s|.*\"\([^\"]*/lib$crate-[0-9a-f]*\.rmeta\)\".*|--extern=$crate=\1|p" "$scratch/artifacts"))
        done
        compiles rustc --edition 2024 --crate-type lib --emit metadata --out-dir "$scratch" --cfg "feature=\"$feature\"" \
            "${externs[@]}" -L "dependency=$target/debug/deps" "$released/api.rs" ||
            fail "the released Rust API is broken, with the features [$feature]"
    done
}

check_c() {
    scripts/need cc gcc libc6-dev
    scripts/need c++ g++
    scripts/need python3 python3
    python3 scripts/released/c_header.py "$released/marbles.h" include/marbles.h >"$scratch/header.c"
    compiles cc -std=c11 -Werror -Iinclude -c "$scratch/header.c" -o "$scratch/header.o" || fail "the released C header is broken"
    compiles c++ -std=c++17 -Iinclude -fsyntax-only "$released/class.cpp" || fail "the released C++ class is broken"
    cargo rustc --quiet --locked --no-default-features --features ffi --lib --crate-type staticlib,cdylib
    for library in libmarbles.{so,a}; do
        [ ! -e "$scratch/header.o" ] || compiles cc "$scratch/header.o" "$target/debug/$library" -lpthread -ldl -lm -o "$scratch/linked" ||
            fail "$library lacks a released function"
    done
}

# Usage: check_commands [record]
check_commands() {
    scripts/need python3 python3
    scripts/need xvfb-run xvfb libxcursor1
    scripts/need xauth xauth
    compgen -G '/usr/share/vulkan/icd.d/lvp_icd*' >/dev/null || scripts/need - libvulkan1 mesa-vulkan-drivers
    [ -n "${MARBLES:-}" ] || cargo build --quiet --locked --all-features
    local folder command=(python3 "$PWD/scripts/released/commands.py" "${1:-check}" "${MARBLES:-$target/debug/marbles}")
    folder=$(mktemp -d -p "$scratch")
    cp -r "$released"/{stored/*,faster.json} "$folder"
    (cd "$folder" && xvfb-run --auto-servernum "${command[@]}" "$released/commands.txt" "$changelog") ||
        fail "a released command is broken"
}

check_stored() {
    cargo test --quiet --locked --test released | tee "$scratch/log" || fail "a stored file no longer opens whole"
    grep -q 'ok\. 3 passed' "$scratch/log" || fail "not all three stored formats were tested"
}
