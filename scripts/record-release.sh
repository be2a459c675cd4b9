#!/usr/bin/env bash
# Makes this tree the baseline of scripts/check-released.sh. See docs/releases.md.
source "$(dirname "$0")/common.sh"
source scripts/released/parts.sh

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
folder=$released/stored/$version
compgen -G "$folder/*.toml" >/dev/null || fail "first put scene files that use every key in $folder"
[ ! -e "$folder/results.json" ] || fail "$version is recorded already"

# A new baseline must hold all of the old one. Stored files are only added to, so they are checked last.
scripts/check-released.sh rust c
check_commands record

python3 scripts/released/rust_api.py >"$scratch/api.rs"
cp "$scratch/api.rs" include/marbles.h "$released"
cargo test --quiet --locked --test released -- --ignored
# The time limit skips brute force at the larger size.
"$target/debug/marbles" compare uniform --sizes 40,20k --dimensions 2,3 --strategies brute,tiled-sweep \
    --threads 2 --frames 100 --time-limit 5 --out "$scratch/report" >/dev/null
cp "$scratch/report/results.json" "$folder"
"$target/debug/marbles" compare pile --whole-step --vary substeps=2,4 --sizes 40 --steps 20 --threads 1 \
    --out "$scratch/steps" >/dev/null
cp "$scratch/steps/results.json" "$folder/steps.json"

scripts/check-released.sh
