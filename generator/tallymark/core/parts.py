"""What records are built from."""

from pydantic import BaseModel, ConfigDict


class Part(BaseModel):
    """Any part of a record, or of the settings. Unknown keys are ignored, so more may be added.

    The docstrings of fields go into the manual's schemas. Only the script that writes those has
    pydantic read them, since that would slow every start.
    """

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )


class Item(Part):
    """A finding, step or row, as `diff` and the ticket pages see it."""

    id: str
    """The same for the same thing in every run."""
    title: str
    state: str
    """A class, an action, a verdict or a value."""
    anchor: str = ""
    """Its anchor on the report's page; empty where it has none."""
