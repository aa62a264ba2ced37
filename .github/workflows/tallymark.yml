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
  contents: write # to push the records and the site
  pages: write # to ask for a deployment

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
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The reflection counts the whole history.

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

      # The site goes on a branch. Pages knows a deployment by its commit, and would pass over a
      # second artifact of the same one, such as a daily run makes.
      - name: Publish
        id: publish
        run: |
          git remote set-head origin --auto # Tells this checkout which branch is the default.
          status=0
          tallymark publish --pages-branch gh-pages || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"

      # GitHub does not promise a deployment for a push that a workflow made. A site that shows a
      # tripped ratchet, or a report that failed, is deployed too.
      - name: Deploy
        if: steps.publish.outputs.built == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh api --silent --method POST "repos/$GITHUB_REPOSITORY/pages/builds" ||
            echo "::warning::Under Settings > Pages, choose to deploy from the site's branch."

      - name: Fail if the ratchet tripped or publishing failed
        env:
          STATUS: ${{ steps.publish.outputs.status }}
        run: exit "$STATUS"
