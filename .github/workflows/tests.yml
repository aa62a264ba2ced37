name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    defaults:
      run:
        shell: bash
    env:
      # With CI set, a test that lacks a tool fails. These runners have no browser or Go set up,
      # so here such a test skips. `.ci/run` is the run in which none may.
      CI: ""
    steps:
      - name: Keep the fixtures' line ends
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}

      - run: make lint
        if: runner.os == 'Linux'

      # Not `make test`, which looks for a virtual environment's programs where Windows has none.
      - run: python -m pip install -e '.[test]'

      - run: python -m pytest -q -n auto --dist loadfile
