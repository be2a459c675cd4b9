#!/usr/bin/env bash
# Builds the Python package's wheel, installs it in a fresh environment outside the checkout, and tests it
# there. It also runs the formatters, the linters and the type checker.
source "$(dirname "$0")/common.sh"

python3 -c 'import ensurepip' 2>/dev/null || scripts/need - python3 python3-venv
python3 -m venv "$scratch/env"
PATH=$scratch/env/bin:$PATH
export CARGO_TARGET_DIR=$target/python PYTHONDONTWRITEBYTECODE=1
pip install --quiet 'maturin>=1.16,<2'

cd python
cargo fmt --check
cargo clippy --locked -- -D warnings
maturin build --quiet --locked --profile dev --out "$scratch"
pip install --quiet "$(echo "$scratch"/*.whl)[test]"
ruff format --no-cache --check . ../scripts
ruff check --no-cache . ../scripts
mypy --cache-dir "$scratch/mypy" marbles

tests=$PWD/tests
cd "$scratch"
pytest --quiet -p no:cacheprovider --rootdir "$tests" "$tests"
MPLBACKEND=agg still_works python "$root/tests/released/programs/manual.py"
