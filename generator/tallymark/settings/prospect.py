"""Settings of the prospect."""

from tallymark.settings.section import Section


class ProspectSettings(Section):
    pass
