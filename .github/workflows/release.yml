# A tag such as v0.2.0 gives a draft release, with a binary and a wheel for each system.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: mlirs-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable build --release --locked
      - name: Try the binary, and pack it
        run: |
          target/release/mlirs opt examples/dot.mlir --canonicalize
          mkdir -p dist "$NAME/completions"
          if [ "$RUNNER_OS" = Windows ]; then cp target/release/mlirs.exe "$NAME"; else cp target/release/mlirs "$NAME"; fi
          cp LICENSE README.md "$NAME"
          target/release/mlirs man "$NAME/man1"
          for shell in bash zsh fish powershell; do
            target/release/mlirs completions "$shell" -o "$NAME/completions/mlirs.$shell"
          done
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --out dist
          manylinux: 2_28
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: pipx run maturin sdist --out dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md dist/*
        env:
          GH_TOKEN: ${{ github.token }}
