# The tests that need no OpenGL and no display. tools/test runs them all, on Linux.
name: Headless tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  headless:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest] # the last is Apple silicon
        python: ["3.11", "3.13"] # the generators' xatlas has no wheel for 3.14
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PYTHONPATH: ${{ github.workspace }}/src
      PYTHONUTF8: "1"
      MOZU_CACHE: ${{ github.workspace }}/build/test-cache
      NUMBA_BOUNDSCHECK: "1"
      OPENBLAS_NUM_THREADS: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: "**/requirements*.txt"
      - name: Install the libraries
        run: python -m pip install -r requirements.txt -r tools/requirements-test.txt
      - name: Compile the kernels, once for all the tests' processes
        run: |
          python -c 'from mozu.app.jit_precompile import warm_up
          from mozu.core.content.mounts import mount_content
          mount_content(); warm_up()'
      - name: Test
        run: python -m pytest --headless --numprocesses=auto --dist=loadfile --no-loadscope-reorder
