#!/usr/bin/env bash
# Stores this release's files, which every later one must open. See docs/releases.md.
source "$(dirname "$0")/common.sh"
need_marbles

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
folder=tests/released/stored/$version
compgen -G "$folder/*.toml" >/dev/null || fail "first put scene files that use every key in $folder"
[ ! -e "$folder/results.json" ] || fail "$version is recorded already"

cargo test --quiet --locked --test released -- --ignored
# The time limit skips brute force at the larger size.
"$MARBLES" compare uniform --sizes 40,20k --dimensions 2,3 --strategies brute,tiled-sweep \
    --threads 2 --frames 100 --time-limit 5 --out "$scratch/report" >/dev/null
cp "$scratch/report/results.json" "$folder"
"$MARBLES" compare pile --whole-step --vary substeps=2,4 --sizes 40 --steps 20 --threads 1 \
    --out "$scratch/steps" >/dev/null
cp "$scratch/steps/results.json" "$folder/steps.json"

cargo test --quiet --locked --test released
