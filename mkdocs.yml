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

nav:
  - Manual:
      - getting-started.md
      - The reports: [reckoning.md, reckoning-pages.md, prospect.md, reflection.md]
      - Feeding them: [inputs.md, citing.md, plans.md]
      - Sharing them: [publishing.md, trackers.md, secrets.md, agents.md]
      - Reference: [reference/commands.md, reference/settings.md, reference/formats.md]
      - The project: [limits.md, speed.md, requirements.md, roadmap/read-dart-results.md, contributing.md]
