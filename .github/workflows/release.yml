# For each tag: the program and the Python wheel of each system, built and tried there, as the run's artifacts;
# and the board's static site, on GitHub Pages.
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
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu that is not being retired, since a program needs the glibc that it was built with.
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm }
          - { system: macos-x86_64, runner: macos-15-intel }
          - { system: macos-aarch64, runner: macos-15 }
          - { system: windows-x86_64, runner: windows-2025, suffix: .exe }
    env:
      # No redistributable C runtime is then needed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the program and check its signatures
        run: cargo test --release --locked --test program signatures
      - name: Give the wheel the same versions of its dependencies
        run: cp Cargo.lock python/
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out dist
          manylinux: auto
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c "import qiju; assert qiju.Engine('othello-4').solve(qiju.Board('othello-4')).exact"
      # An artifact would lose the program's permission to run.
      - name: Pack the program
        run: |
          mkdir -p packed/qiju
          cp "target/release/qiju${{ matrix.suffix }}" README.md LICENSE packed/qiju
          tar -czf "packed/qiju-${{ matrix.system }}.tar.gz" -C packed qiju
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: |
            packed/*.tar.gz
            dist/*.whl
          if-no-files-found: error

  site:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build the site
        run: |
          rustup target add wasm32-unknown-unknown
          cargo run --locked -p qiju-site -- target/www
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/www
      - id: publish
        uses: actions/deploy-pages@v4
