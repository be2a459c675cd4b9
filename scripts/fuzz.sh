#!/usr/bin/env bash
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]
# Fuzzes each reader for that long (30 s by default) on one core. What it learns stays in
# fuzz/corpus, and an input that fails is kept in fuzz/artifacts.
source "$(dirname "$0")/common.sh"
scripts/need c++ g++
need_crate cargo-fuzz 0.13.2
need_marbles

seconds=${1:-30}
targets=("${@:2}")
[ ${#targets[@]} != 0 ] || targets=(table dump data xyz aabbs obj stl scene snapshot results)

# The seeds of the formats that only the product writes.
cp -r fuzz/seeds "$scratch"
mkdir "$scratch"/seeds/{aabbs,snapshot,results}
for steps in 0 3 300; do
    for name in everything machine spheres; do
        "$MARBLES" run fuzz/seeds/scene/$name.toml --steps $steps --save "$scratch/seeds/snapshot/$name-$steps" &>/dev/null
    done
done
"$MARBLES" export uniform --bodies 3 --frames 2 --out "$scratch/seed.aabbs" &>/dev/null
tail -c +257 "$scratch/seed.aabbs" >"$scratch/seeds/aabbs/uniform"
gzip -c fuzz/seeds/table/recording.csv >"$scratch/seeds/table/packed"
"$MARBLES" compare cradle --whole-step --sizes 5 --steps 6 --threads 1 --vary substeps=2,4 --out "$scratch/steps" &>/dev/null
cp "$scratch/steps/results.json" "$scratch/seeds/results/steps"
cp tests/lab/results-format-1.json "$scratch/seeds/results"

[ ! -d /dev/shm ] || export TMPDIR=/dev/shm
# The readers are safe code, so overflow checks find more than a sanitizer would, and sooner.
# The timeout is for hangs: a step that meets its caps, against a wall of absurd speed, can take seconds.
for name in "${targets[@]}"; do
    mkdir -p "fuzz/corpus/$name"
    RAYON_NUM_THREADS=1 cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 \
        "$name" "fuzz/corpus/$name" "$scratch/seeds/$name" -- \
        -max_total_time="$seconds" -timeout=60 -rss_limit_mb=2048 &>"$scratch/log" ||
        { tail -n 60 "$scratch/log" | cut -c1-300; fail "the $name target"; }
    echo "$name: $(grep '^Done' "$scratch/log")"
done
