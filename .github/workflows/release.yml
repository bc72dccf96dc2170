name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  release:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2

      - name: Check the tag
        run: |
          version=$(<version.txt)
          if [[ $GITHUB_REF_NAME != "v$version" ]] || ! grep -qxF "## $version" CHANGELOG.md; then
            echo "::error::The tag, version.txt and a heading in CHANGELOG.md must name one version."
            exit 1
          fi

      - name: Build and test the release
        run: scripts/test

      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  draft:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd release && sha256sum --check SHA256SUMS)
          awk -v version="$(<version.txt)" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md |
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file - release/*

  # Neither system is supported yet, so these two jobs hold nothing up.
  windows:
    needs: release
    runs-on: windows-latest
    continue-on-error: true
    strategy:
      fail-fast: false
      matrix:
        compiler: [clang++, clang-cl, cl]
    steps:
      - uses: actions/checkout@v5
      - uses: ilammy/msvc-dev-cmd@v1
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release

      - name: Install the wheel
        run: pipx install release/*win_amd64.whl

      - name: Try it
        env:
          CXX: ${{ matrix.compiler }}
        run: packaging/try-program

  macos:
    runs-on: macos-latest
    continue-on-error: true
    steps:
      - uses: actions/checkout@v5

      - name: Install the libraries
        run: scripts/packages brew | xargs brew install

      - name: Build
        run: scripts/build all

      - name: Try it
        run: PATH=$PWD/build:$PATH packaging/try-program

      - name: Run the C++ tests
        if: ${{ !cancelled() }}
        run: ctest --test-dir build --output-on-failure
