# Builds what a release consists of, as artifacts of the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build the command
        run: |
          cargo install --locked --path crates/cli --target ${{ matrix.target }} --root staging
          cp LICENSE-MIT LICENSE-APACHE staging/bin
          mkdir dist
          tar czf dist/tilewise-${{ matrix.target }}.tar.gz -C staging/bin .
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          # Its own folder, as on Linux it is built in a container.
          args: --release --out dist --target-dir target/wheel
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  sources:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo package --locked -p tilewise -p tilewise-cli
      - run: pipx run maturin sdist --out dist
      - run: cp target/package/*.crate dist
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: dist
