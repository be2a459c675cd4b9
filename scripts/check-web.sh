#!/usr/bin/env bash
# Builds the npm package and the playground, and tests them in Node and Chromium. It also runs the
# formatters, the linters and the type checker.
source "$(dirname "$0")/common.sh"
need_marbles
scripts/need npm nodejs npm
scripts/need "${CHROMIUM:-chromium}" chromium fonts-dejavu-core
export MARBLES

cd web
cargo fmt --all --check
cargo clippy --locked --workspace -- -D warnings
npm ci --no-audit --no-fund
npm run build
npm run lint
npm test
# On standard input, its imports are resolved from this folder.
still_works node --input-type=module <"$root/tests/released/programs/manual.mjs"
