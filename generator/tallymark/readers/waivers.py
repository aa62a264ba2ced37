"""`waivers.yml`: what was set aside, why, by whom and until when."""

import datetime as dt
import difflib
import re
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    RootModel,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from tallymark.core.errors import InputError, first_fault
from tallymark.core.loose_json import text_of
from tallymark.core.structured import parse_yaml
from tallymark.evidence.promises import Waiver

_OTHER_NAMES = {
    "ids": ("id", "glob", "globs", "match", "matches", "pattern", "patterns"),
    "reason": ("why",),
    "who": ("by", "owner", "approved_by", "waived_by"),
    "until": ("expires", "expiry", "end", "ends", "end_date"),
}
_KEYS = {name: key for key, others in _OTHER_NAMES.items() for name in (key, *others)}
_ISO_DAY = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ].*)?")

Said = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class WaiverEntry(BaseModel):
    """Sets rows aside, so that they count neither as left nor as done."""

    model_config = ConfigDict(extra="forbid", defer_build=True, use_attribute_docstrings=True)

    ids: Annotated[list[Said], Field(min_length=1)] | Said
    """The ids of rows. `*` stands for any text, and nothing else is special."""
    reason: Said
    """Why they need not be proved."""
    who: Said
    """Who decided so."""
    until: dt.date | None = None
    """The last day on which the waiver holds."""

    @model_validator(mode="before")
    @classmethod
    def _with_own_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("must have the keys `ids`, `reason` and `who`")
        keyed = {}
        for name, value in given.items():
            plain = re.sub(r"[- ]", "_", str(name).strip().lower())
            if plain not in _KEYS:
                # A misspelt end date would otherwise waive for ever.
                nearest = difflib.get_close_matches(plain, _KEYS, n=1, cutoff=0)[0]
                raise ValueError(
                    f"there is no key `{text_of(str(name))}`; the nearest is `{nearest}`"
                )
            if _KEYS[plain] in keyed:
                raise ValueError(f"`{name}` says `{_KEYS[plain]}` a second time")
            keyed[_KEYS[plain]] = value
        return keyed

    @field_validator("ids", mode="before")
    @classmethod
    def _as_a_list(cls, given: Any) -> Any:
        listed = given if isinstance(given, list) else [given]
        if not listed or not all(isinstance(each, str) and each.strip() for each in listed):
            raise ValueError("must be an id or a list of ids; quote one that has `#` or `: `")
        return listed

    @field_validator("until", mode="before")
    @classmethod
    def _as_a_day(cls, given: Any) -> dt.date | None:
        if given in (None, ""):
            return None
        if day := _ISO_DAY.fullmatch(str(given).strip()):
            return dt.date(*map(int, day.groups()))
        raise ValueError(f"`{text_of(str(given))}` is not a day in the form 2027-03-31")


class WaiverFile(RootModel[list[WaiverEntry]]):
    """`waivers.yml`. The list may also stand under the key `waivers`."""

    model_config = ConfigDict(defer_build=True)


def read(text: str, path: str, depth: int) -> list[Waiver]:
    try:
        document = parse_yaml(text, path, depth)
    except InputError as error:
        if re.search("alias|alphabetic", error.cause):
            error.remedy = "Put quotes around an id that begins with `*`."
        raise
    if isinstance(document, dict) and [str(key).lower() for key in document] == ["waivers"]:
        (document,) = document.values()
    if document is not None and not isinstance(document, list):
        raise InputError("this is not a list of waivers", path=path, remedy="Begin each with `- `.")
    found = []
    for at, given in enumerate(document or []):
        try:
            entry = WaiverEntry.model_validate(given)
        except ValidationError as error:
            cause = f"waiver {at + 1}: {first_fault(error)}"
            raise InputError(cause, path=path, line=_line_of(at, text)) from None
        found.append(Waiver(tuple(entry.ids), entry.reason, entry.who, entry.until, path))
    return found


def _line_of(at: int, text: str) -> int:
    """The line on which that entry of the list begins."""
    import yaml  # Most runs read no YAML.

    node: Any = yaml.compose(text, yaml.SafeLoader)
    while isinstance(node, yaml.MappingNode):
        node = node.value[-1][1]
    return int(node.value[at].start_mark.line) + 1
