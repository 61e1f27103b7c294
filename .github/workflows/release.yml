# Pushing a tag such as v0.3.0 makes a release with the wheels, the sdist, the one-file page and the script.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # The tests build the page and pack it into the sdist, so every wheel holds the page that passed.
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: The tag must name the version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - run: mkdir release && cp target/wheels/*.tar.gz dist/kfold-lab.html dist/kfold-lab.js release/
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: release

  wheels:
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64 }
          - { os: macos-latest, target: universal2-apple-darwin }
          - { os: windows-latest, target: x64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: source
      - run: mkdir source && tar -xzf ./*.tar.gz -C source --strip-components=1
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: source
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2014"
          args: --profile wheel --out wheels
      - run: pip install source/wheels/*.whl && python source/tests/python/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: source/wheels

  release:
    needs: wheels
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
