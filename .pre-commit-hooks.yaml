- id: tallymark-review
  name: Tallymark review
  description: Blocks a change that skips, deletes or empties tests, or ticks a task that is not done.
  entry: tallymark review --brief
  language: python
  # A commit that only deletes tests gives pre-commit no file to pass.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
