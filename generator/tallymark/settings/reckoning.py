"""Settings of how a reckoning schedules work."""

from tallymark.settings.section import Section


class ReckoningSettings(Section):
    pass
