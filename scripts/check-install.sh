#!/usr/bin/env bash
# Checks the last commit as a user would get it, outside the checkout:
# - a fresh crate that depends on it with default features off builds only the engine's dependencies;
# - installed from `cargo package`'s crate and from a git URL, `run` and `compare` work;
# - each installation is within 15% of the speed of a build for this CPU.
# It makes three release builds, and its timings need a quiet machine.
source "$(dirname "$0")/common.sh"
unset RUSTFLAGS

git clone --quiet . "$scratch/repository"
cd "$scratch"
export CARGO_TARGET_DIR=$scratch/target
cargo package --quiet --locked --no-verify --manifest-path repository/Cargo.toml
tar -xzf target/package/marbles-*.crate
crate=$(echo "$scratch"/marbles-*)
for file in README.md LICENSE-MIT LICENSE-APACHE include/marbles.h; do
    [ -f "$crate/$file" ] || fail "the crate lacks $file"
done

cargo new --quiet --vcs none game
cargo add --quiet --manifest-path game/Cargo.toml --path "$crate" --no-default-features
cp "$crate/examples/c/pit.rs" game/src/main.rs
direct=$(cargo tree --quiet --manifest-path game/Cargo.toml --package marbles --depth 1 --edges normal,build --prefix none |
    cut -d' ' -f1 | sort | xargs)
[ "$direct" = "bumpalo marbles rayon wide" ] || fail "without default features, the crate builds $direct"
start=$SECONDS
cargo build --quiet --manifest-path game/Cargo.toml
echo "a dependent crate builds in $((SECONDS - start)) s, and prints: $(target/debug/game)"

cargo install --quiet --locked --root from-crate --path "$crate"
cargo install --quiet --locked --root from-git --git "file://$scratch/repository" marbles
RUSTFLAGS="-C target-cpu=native" cargo install --quiet --locked --root native --path "$crate"
rm -rf repository "$crate"

# Usage: JOB MARBLES. Each prints one time.
step_time() {
    "$2" run "$1" --bodies 10000 --steps 240 --sleep off --threads 1 --json >result.json
    json_value hash <result.json >>"$1.hashes"
    sed -n 's/^ *"mean": \([^,]*\).*/\1/p' result.json
}
gas() { step_time gas "$1"; }
pile() { step_time pile "$1"; }
race() {
    "$1" compare uniform --strategies tiled-sweep --sizes 100000 --threads 1 --json --out report >result.json 2>/dev/null
    [ -s report/index.html ] || fail "$1 wrote no report"
    sed -n 's/^ *"ns_per_body": \([^,]*\).*/\1/p' result.json
}

# The builds take turns and are compared round for round, so that a drift of the machine cancels.
slow=
for job in gas pile race; do
    for _ in {1..21}; do
        for build in native from-crate from-git; do
            "$job" "$build/bin/marbles" >>"$job.$build"
        done
    done
    for build in from-crate from-git; do
        median=$(paste "$job.$build" "$job.native" | awk '{ print $1 / $2 }' | sort -g | sed -n 11p)
        awk -v name="$job, $build" -v ratio="$median" \
            'BEGIN { printf "%s: %.2f times the time of the native build\n", name, ratio; exit !(ratio > 0 && ratio <= 1.15) }' ||
            slow="$slow $job"
    done
done
[ "$(sort -u gas.hashes pile.hashes | wc -l)" = 2 ] || fail "the builds give different hashes"
[ -z "$slow" ] || fail "an installed build is more than 15% slower on:$slow"
