# A tag such as v1.2.3 makes a GitHub release. Run by hand, this only builds and tries the packages.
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
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out wheels
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links wheels creqlint
          python scripts/try_installation.py --installed creqlint
      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: test "$(creqlint --version)" = "creqlint ${GITHUB_REF_NAME#v}"
      - name: Pack the binary
        run: |
          name="creqlint-$TARGET"
          mkdir "$name" packages
          python -m zipfile --extract wheels/*.whl unpacked
          cp unpacked/*.data/scripts/creqlint* LICENSE README.md "$name"
          chmod +x "$name"/creqlint*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "packages/$name.zip" "$name"
          else
            tar -czf "packages/$name.tar.gz" "$name"
          fi
          cp wheels/*.whl packages
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packages

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - name: Make the release
        working-directory: packages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- creqlint-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*

  pypi:
    if: github.ref_type == 'tag' && vars.PUBLISH_TO_PYPI == 'true'
    needs: release
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - run: mkdir dist && cp packages/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
