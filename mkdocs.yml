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
      - The reckoning: [reckoning.md, reckoning-pages.md, ratchet.md, inputs.md, specs.md, citing.md]
      - Plans and changes: [prospect.md, plans.md, review.md, agents.md]
      - The reflection: [reflection.md, boards.md]
      - Sharing: [site.md, publishing.md, trackers.md, portfolio.md, secrets.md]
      - Reference: [glossary.md, reference/commands.md, reference/settings.md, reference/formats.md]
      - The project: [limits.md, speed.md, requirements.md, roadmap/read-dart-results.md, contributing.md]
