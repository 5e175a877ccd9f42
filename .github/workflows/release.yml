# Builds every wheel. On a version tag, also releases them and publishes the lesson's site.
name: Release

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    name: Linux ${{ matrix.cpu.target }} ${{ matrix.libc }}
    runs-on: ${{ matrix.cpu.runner }}
    strategy:
      matrix:
        # "auto" is the oldest manylinux that Rust supports.
        libc: [auto, musllinux_1_2]
        cpu:
          - { target: x86_64, runner: ubuntu-24.04 }
          - { target: aarch64, runner: ubuntu-24.04-arm }
    steps:
      - uses: actions/checkout@v6
      - run: python3 .ci/link_to_repository.py "$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.cpu.target }}
          manylinux: ${{ matrix.libc }}
          args: >-
            --release --locked --out dist --interpreter
            python3.10 python3.11 python3.12 python3.13 python3.14 python3.14t
            python3.15 python3.15t
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.libc }}-${{ matrix.cpu.target }}
          path: dist

  desktop:
    name: ${{ matrix.runner }} ${{ matrix.python }}
    runs-on: ${{ matrix.runner }}
    strategy:
      matrix:
        runner: [macos-15-intel, macos-15, windows-2025, windows-11-arm]
        python: ["3.10", "3.11", "3.12", "3.13", "3.14", "3.14t", "3.15", "3.15t"]
        exclude:
          # CPython for Windows on Arm starts at 3.11.
          - { runner: windows-11-arm, python: "3.10" }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        id: python
        with:
          python-version: ${{ matrix.python }}
      - run: python .ci/link_to_repository.py "$GITHUB_REPOSITORY" "$GITHUB_SHA"
        shell: bash
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --interpreter '${{ steps.python.outputs.python-path }}'
      - name: Try the wheel
        shell: bash
        run: |
          python -m pip install --no-index --find-links dist sudoku-dlx
          sudoku-dlx generate | sudoku-dlx check
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.runner }}-${{ matrix.python }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: python3 .ci/link_to_repository.py "$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/sudoku_dlx-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist

  browser:
    name: The Pyodide wheel and the site
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - run: python3 .ci/link_to_repository.py "$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - run: make wasm site-test
      - run: make site
      - uses: actions/upload-artifact@v6
        with:
          name: pyodide
          path: target/wasm/dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  site:
    needs: [browser, test]
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v5

  test:
    if: github.ref_type == 'tag'
    uses: ./.github/workflows/test.yml

  attach:
    needs: [linux, desktop, sdist, browser, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with: { pattern: dist-*, merge-multiple: true, path: dist }
      - uses: actions/download-artifact@v7
        with: { name: pyodide, path: dist }
      - run: python3 .ci/release_notebooks.py "$GITHUB_REPOSITORY" "$GITHUB_REF_NAME" dist notebooks
      - run: gh release create "$GITHUB_REF_NAME" dist/* notebooks/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  colab:
    name: A branch of notebooks, since Colab opens no release's files
    needs: attach
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git switch --orphan "notebooks-$GITHUB_REF_NAME"
          gh release download "$GITHUB_REF_NAME" --pattern '*.ipynb' && git add ./*.ipynb
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit --message "Install the wheels of $GITHUB_REF_NAME"
          git push origin HEAD

  publish:
    needs: [linux, desktop, sdist, browser, test]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: dist-*, merge-multiple: true, path: dist }
      - uses: pypa/gh-action-pypi-publish@release/v1
