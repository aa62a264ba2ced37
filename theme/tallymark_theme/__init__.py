"""Every template, style and script: report pages in pages/, the MkDocs theme in site/."""
