#!/usr/bin/env bash
# Runs the unsafe kernels under AddressSanitizer, at every SIMD level that this CPU has: the tests
# of the lanes, of every strategy and of the engine. It needs a nightly toolchain.
source "$(dirname "$0")/common.sh"
rustup run nightly rustc --version &>/dev/null || rustup toolchain install nightly --profile minimal

# The tests that count allocations leak their ledgers on purpose.
echo "leak:::counting::Meter" >"$scratch/leaks"
export LSAN_OPTIONS=suppressions=$scratch/leaks
# Safe Rust already rules out a use after return, and looking for one takes half as long again.
export ASAN_OPTIONS=detect_stack_use_after_return=0

# Naming the target keeps the sanitizer out of build scripts and macros.
host=$(rustc +nightly --print host-tuple)
RUSTFLAGS=-Zsanitizer=address cargo +nightly test --locked --no-fail-fast --target "$host" --target-dir "$target/sanitizer" \
    --no-default-features --features ffi --lib --test broad --test engine -- "$@"
