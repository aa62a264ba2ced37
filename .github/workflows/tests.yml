name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    env:
      # With CI set, a test that lacks a tool, root rights or the corpus fails. These runners have
      # no corpus, so here such a test must skip. `.ci/run` is the run in which none may.
      CI: ""
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - run: make lint

      - run: make test
