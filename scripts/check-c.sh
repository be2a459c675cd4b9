#!/usr/bin/env bash
# Checks that include/marbles.h is what cbindgen makes of src/ffi; with --write, replaces it first.
# Then builds both libraries, runs the C and C++ tests, and holds the examples to Rust's hash,
# or to $PIT if the caller has already run that example.
source "$(dirname "$0")/common.sh"
scripts/need cc gcc libc6-dev
scripts/need c++ g++
need_crate cbindgen 0.29.4

cbindgen --quiet --config src/ffi/cbindgen.toml --output "$scratch/marbles.h" src/ffi/mod.rs
[ "${1:-}" != --write ] || cp "$scratch/marbles.h" include/marbles.h
diff -u include/marbles.h "$scratch/marbles.h" || fail "the header has drifted; run scripts/check-c.sh --write"
for function in $(grep -v '^//' include/marbles.h | grep -o 'marbles_[a-z0-9_]*('); do
    grep -qF "$function" tests/c/interface.c || fail "tests/c/interface.c never calls $function)"
done

cargo rustc --quiet --locked --no-default-features --features ffi --lib --crate-type staticlib,cdylib
static=("$target/debug/libmarbles.a" -lpthread -ldl -lm)
shared=(-L"$target/debug" -Wl,-rpath,"$target/debug" -lmarbles)
flags=(-Wall -Wextra -Wconversion -pedantic -Werror -Iinclude)
cc -std=c99 "${flags[@]}" examples/c/pit.c "${static[@]}" -o "$scratch/pit-c"
c++ -std=c++17 "${flags[@]}" examples/c/pit.cpp "${shared[@]}" -o "$scratch/pit-c++"
flags+=(-fsanitize=address,undefined -fno-sanitize-recover=all)
cc -std=c11 "${flags[@]}" tests/c/interface.c "${shared[@]}" -o "$scratch/test-c"
c++ -std=c++17 "${flags[@]}" tests/c/world.cpp "${static[@]}" -o "$scratch/test-c++"
"$scratch/test-c"
"$scratch/test-c++"

expected=${PIT:-$(cargo run --quiet --locked --example pit)}
for language in c c++; do
    found=$("$scratch/pit-$language")
    [ "$found" = "$expected" ] || fail "$language gives '$found', but Rust gives '$expected'"
done
echo "C, C++ and Rust agree: $expected"
