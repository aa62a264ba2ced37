# Reviews each pull request: were tests skipped, deleted or hollowed out to get to green?
name: Tallymark review

on: pull_request

permissions:
  contents: read
  pull-requests: write # for one comment. A fork's run cannot write, and shows the summary alone.

concurrency:
  group: tallymark-review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # A ticked task is checked against earlier commits.

      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"

      - name: Install Tallymark
        run: |
          python -m pip install .

      - name: Run the project's tests
        continue-on-error: true # A test that fails is evidence too.
        env:
          CI: "" # See tests.yml.
        run: make test

      - name: Fetch the published reports, for the base's test results
        continue-on-error: true # The review then says what it could not check.
        run: tallymark publish --pull

      - name: Review
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: tallymark review --post
