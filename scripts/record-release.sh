#!/usr/bin/env bash
# Makes this tree the baseline of scripts/check-released.sh. See docs/releases.md.
source "$(dirname "$0")/common.sh"
source scripts/released/parts.sh

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
folder=$released/stored/$version
compgen -G "$folder/*.toml" >/dev/null || fail "first put scene files that use every key in $folder"
[ ! -e "$folder/results.json" ] || fail "$version is recorded already"

# A new baseline must hold all of the old one.
scripts/check-released.sh rust c stored
check_commands record

python3 scripts/released/rust_api.py >"$scratch/api.rs"
cp "$scratch/api.rs" include/marbles.h "$released"
cargo test --quiet --locked --test released -- --ignored
# The time limit skips brute force at the larger size.
"$target/debug/marbles" compare uniform --sizes 40,20k --dimensions 2,3 --strategies brute,tiled-sweep \
    --threads 2 --frames 100 --time-limit 5 --out "$scratch/report" >/dev/null
cp "$scratch/report/results.json" "$folder"

scripts/check-released.sh
