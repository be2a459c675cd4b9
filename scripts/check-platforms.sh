#!/usr/bin/env bash
# Usage: scripts/check-platforms.sh [aarch64|wasm32|wasm32-simd|windows]...
# From Linux on x86-64: runs the pinned hashes on aarch64 under qemu, runs a world on wasm32 under
# Node.js without and with SIMD, and type-checks every feature for Windows. It installs what it needs.
source "$(dirname "$0")/common.sh"

arm=aarch64-unknown-linux-gnu
wasm=wasm32-unknown-unknown
windows=x86_64-pc-windows-msvc

has_targets() {
    for triple in $arm $wasm $windows; do
        [ -d "$(rustc --print target-libdir --target $triple)" ] || return 1
    done
}

# micromamba keeps a toolchain apart in the tools folder, and leaves yours as it is.
if ! has_targets && command -v micromamba >/dev/null; then
    PATH=$tools/rust-cross/bin:$PATH
    has_targets || micromamba create --yes --quiet --prefix "$tools/rust-cross" --channel conda-forge \
        rust=1.94 rust-std-{$arm,$wasm,$windows}=1.94
    hash -r
fi
has_targets || rustup target add $arm $wasm $windows
rustc --version
export CARGO_TARGET_DIR=$target/platforms

check_aarch64() {
    scripts/need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    scripts/need qemu-aarch64 qemu-user
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
        cargo test --quiet --locked --target $arm --no-default-features --test engine determinism | tee "$scratch/log"
    grep -q 'ok\. [1-9][0-9]* passed' "$scratch/log" || fail "no test ran on aarch64"
}

# Usage: check_wasm32 [RUSTC_FLAG...]
check_wasm32() {
    scripts/need node nodejs
    RUSTFLAGS="$*" cargo build --quiet --locked --target $wasm --no-default-features
    cat >"$scratch/pit.rs" <<RUST
#[path = "$PWD/examples/c/pit.rs"]
#[allow(dead_code)]
mod pit;

#[unsafe(no_mangle)]
extern "C" fn hash() -> u64 {
    pit::play().unwrap().0.hash()
}
RUST
    local built=$CARGO_TARGET_DIR/$wasm/debug found expected
    rustc --edition 2024 --target $wasm --crate-type cdylib -O "$@" "$scratch/pit.rs" -o "$scratch/pit.wasm" \
        --extern marbles="$built/libmarbles.rlib" -L "$built/deps"
    found=$(node -e '
        const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
        const hash = BigInt.asUintN(64, new WebAssembly.Instance(module).exports.hash());
        console.log(hash.toString(16).padStart(16, "0"));' "$scratch/pit.wasm")
    expected=$(cargo run --quiet --locked --no-default-features --example pit)
    [ "$found" = "${expected##* }" ] || fail "wasm32 gives the hash $found, but this machine gives $expected"
}

check_wasm32-simd() {
    check_wasm32 -C target-feature=+simd128
}

check_windows() {
    cargo check --quiet --locked --target $windows --all-features
}

[ $# != 0 ] || set -- aarch64 wasm32 wasm32-simd windows
for platform; do
    "check_$platform"
    echo "$platform passed"
done
