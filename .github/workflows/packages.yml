# Builds the wheels, the command and the npm package for a release, and keeps them as artifacts. It publishes nothing.
# It has never been run.
name: packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update
      - name: Build and try the command
        run: |
          cargo install --locked --path . --root command
          command/bin/marbles run pile --bodies 2k
          tar -czf marbles-${{ matrix.os }}.tar.gz LICENSE-* README.md -C command bin
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          pip install wheels/*.whl
          python -c "import marbles; assert len(marbles.pairs([[0, 0], [1, 0]], cutoff=1.5)) == 1"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            marbles-*.tar.gz
            wheels/*.whl

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - run: npm ci && npm pack
        working-directory: web
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: |
            web/*.tgz
            web/site
