site_name: Tallymark
site_description: Project health reports that sound no better than the evidence
docs_dir: content

theme:
  name: tallymark

plugins:
  - search
  - tallymark:
      section: .
      plans: content/roadmap

markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

validation:
  anchors: warn
