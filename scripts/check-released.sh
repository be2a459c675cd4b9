#!/usr/bin/env bash
# Usage: scripts/check-released.sh [rust|c|commands|stored]...
# Fails if anything that a release promised has been changed or removed, and the changelog does not say so.
# See docs/releases.md.
source "$(dirname "$0")/common.sh"
source scripts/released/parts.sh

[ $# != 0 ] || set -- rust c commands stored
for part; do
    "check_$part"
    echo "[${SECONDS}s] what was released still holds: $part"
done
