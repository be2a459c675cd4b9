#!/usr/bin/env bash
# Usage: scripts/check-semver.sh REVISION
# Lists each break of the Rust API since the release at that revision that the changelog does not explain.
source "$(dirname "$0")/common.sh"
need_crate cargo-semver-checks 0.51.0

# Each finding is an indented line under "Failed in:".
findings() {
    cargo semver-checks --baseline-rev "$1" --release-type minor --all-features --color never >"$scratch/report" && return
    sed -n '/^Failed in:/,/^$/s/^  /error: /p' "$scratch/report" >&2
    return 1
}
still_works findings "${1:?give the revision of the last release}"
echo "the changelog explains every break of the Rust API"
