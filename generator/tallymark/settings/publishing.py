"""Settings of publishing and of the trackers."""

from tallymark.settings.section import Section


class PublishingSettings(Section):
    site_url: str | None = None
    """The address of the published site. By default `site_url` of `mkdocs.yml`."""
