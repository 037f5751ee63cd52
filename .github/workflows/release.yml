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
  commands:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container's C library is older than the runner's, so the command runs on more systems.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "buildpack-deps:jammy" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "buildpack-deps:jammy" }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - run: |
          cargo install --locked --path crates/cli --target ${{ matrix.target }} --root staging
          cp LICENSE-MIT LICENSE-APACHE staging/bin
          mkdir dist
          tar czf dist/tilewise-${{ matrix.target }}.tar.gz -C staging/bin .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: dist

  sources:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo package --locked -p tilewise -p tilewise-cli
      - run: pipx run maturin sdist --out dist
      - run: cp target/package/*.crate dist
      - uses: actions/upload-artifact@v7
        with:
          name: sources
          path: dist
