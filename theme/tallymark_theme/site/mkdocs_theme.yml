extends: material

# Material would fetch its fonts from Google.
font: false
favicon: assets/mark.svg
logo: assets/mark.svg
features:
  - navigation.tabs
  - navigation.sections
  - content.code.copy
palette:
  - media: "(prefers-color-scheme: light)"
    scheme: default
    primary: custom
    accent: custom
    toggle: {icon: material/weather-night, name: Switch to dark mode}
  - media: "(prefers-color-scheme: dark)"
    scheme: slate
    primary: custom
    accent: custom
    toggle: {icon: material/weather-sunny, name: Switch to light mode}
