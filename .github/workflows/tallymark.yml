# Publishes the project's health reports to GitHub Pages.
# Their history is kept on the branch tallymark-archive.
name: Tallymark

on:
  push:
    branches: ["main"]
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: write # to push tallymark-archive
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    # A run can be started by hand on any branch. A scheduled one is always on the default.
    if: >-
      github.event_name == 'schedule' ||
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The reflection counts the whole history.

      - uses: actions/setup-python@v6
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

      - name: Publish
        id: publish
        run: |
          status=0
          tallymark publish || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"

      # A site that shows a tripped ratchet, or a report that failed, is deployed too.
      - uses: actions/upload-pages-artifact@v5
        if: steps.publish.outputs.built == 'true'
        with:
          path: .tallymark/site

      - uses: actions/deploy-pages@v5
        id: deploy
        if: steps.publish.outputs.built == 'true'

      - name: Fail if the ratchet tripped or publishing failed
        env:
          STATUS: ${{ steps.publish.outputs.status }}
        run: exit "$STATUS"
