# Runs the tests on the three systems. Those that need a browser, a font or the sample artwork skip without it.
name: Tests

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  tests:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install "pip>=25.1"
      - run: python -m pip install ".[notebook]" --group test
      - run: python -m pytest -n auto --dist loadfile
