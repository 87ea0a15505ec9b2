# NOT YET RUN. This workflow has only been checked with actionlint, so expect to adjust its first run.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test-linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - name: Install Rust
        run: rustup default 1.95
      - name: Let the tests make their own mounts
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # In Debian 12, since a package runs only where the C library is no older than its builder's.
  package-linux:
    needs: test-linux
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Install lintian
        run: apt-get update -qq && apt-get install -y -qq lintian
      - run: packaging/build
      - run: lintian --fail-on error,warning target/dist/*.deb
      - uses: actions/upload-artifact@v5
        with:
          name: agon-linux-${{ runner.arch }}
          path: target/dist
          if-no-files-found: error

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: windows-2025
            target: x86_64-pc-windows-gnu
          - runner: macos-15
            target: aarch64-apple-darwin
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Rust and numpy
        run: |
          rustup default 1.95-${{ matrix.target }}
          rustup target add wasm32-wasip1
          python -m pip install numpy
      - name: Test
        # These machines lack some optional tools, whose tests may skip only where CI is not set.
        run: |
          unset CI
          cargo test --workspace
      - name: Install zip
        if: runner.os == 'Windows'
        run: choco install zip --no-progress
      - name: Install GNU's tools
        if: runner.os == 'macOS'
        run: |
          brew install bash coreutils gnu-tar
          for formula in coreutils gnu-tar; do
            echo "$(brew --prefix "$formula")/libexec/gnubin" >>"$GITHUB_PATH"
          done
      - run: packaging/build
      - uses: actions/upload-artifact@v5
        with:
          name: agon-${{ matrix.target }}
          path: target/dist
          if-no-files-found: error
