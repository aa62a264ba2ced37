"""The base of every group of settings."""

import difflib
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, model_validator

from tallymark.core.parts import Part

# People write one value where a list is allowed.
Texts = Annotated[
    list[str],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=str | list[str],
    ),
]


class Section(Part):
    """Refuses a key that it does not know, and names the nearest one that it does."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _refuse_what_cannot_be_meant(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                nearest = difflib.get_close_matches(str(key), cls.model_fields, n=1, cutoff=0)
                raise ValueError(f"there is no setting `{key}`; the nearest is `{nearest[0]}`")
            if "\\x00" in repr(given[key]):
                raise ValueError(f"the setting `{key}` holds a null character")
        return given
