#!/usr/bin/env bash
# Checks that include/marbles.h is what src/ffi declares; with --write, replaces it first. Then installs
# the library in a scratch folder, runs the C and C++ tests, and holds the examples to Rust's hash, or
# to $PIT if the caller has already run that example.
source "$(dirname "$0")/common.sh"
scripts/need cc gcc libc6-dev
scripts/need c++ g++
scripts/need make make
scripts/need pkg-config pkgconf

[ "${1:-}" != --write ] || export MARBLES_WRITE_HEADER=1
cargo test --quiet --locked --no-default-features --features ffi --lib ffi::
for function in $(grep -v '^//' include/marbles.h | grep -o 'marbles_[a-z0-9_]*('); do
    grep -qF "$function" tests/c/interface.c || fail "tests/c/interface.c never calls $function)"
done

make --quiet install PROFILE=dev PREFIX="$scratch"
export PKG_CONFIG_PATH=$scratch/lib/pkgconfig LD_LIBRARY_PATH=$scratch/lib
read -ra shared <<<"$(pkg-config --cflags --libs marbles)"
read -ra static <<<"$(pkg-config --cflags --libs --static marbles | sed 's/-lmarbles/-l:libmarbles.a/')"
flags=(-Wall -Wextra -Wconversion -pedantic -Werror)
cc -std=c99 "${flags[@]}" examples/c/pit.c "${static[@]}" -o "$scratch/pit-c"
c++ -std=c++17 "${flags[@]}" examples/c/pit.cpp "${shared[@]}" -o "$scratch/pit-c++"
cc -std=c11 "${flags[@]}" benches/calls/calls.c "${shared[@]}" -o "$scratch/calls"
flags+=(-fsanitize=address,undefined -fno-sanitize-recover=all)
cc -std=c11 "${flags[@]}" tests/c/interface.c "${shared[@]}" -o "$scratch/test-c"
c++ -std=c++17 "${flags[@]}" tests/c/world.cpp "${static[@]}" -o "$scratch/test-c++"
"$scratch/test-c"
"$scratch/test-c++"
readelf -d "$scratch/test-c" | grep -q 'libmarbles\.so\.[0-9]' || fail "the library has no version in its name"

build_and_run() {
    "$@" "${shared[@]}" -o "$scratch/manual" && "$scratch/manual"
}
still_works build_and_run cc -std=c99 -Werror tests/released/programs/manual.c
still_works build_and_run c++ -std=c++17 -Werror tests/released/programs/manual.cpp

expected=${PIT:-$(cargo run --quiet --locked --example pit)}
for language in c c++; do
    found=$("$scratch/pit-$language")
    [ "$found" = "$expected" ] || fail "$language gives '$found', but Rust gives '$expected'"
done
echo "C, C++ and Rust agree: $expected"
