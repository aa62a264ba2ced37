"""Takes values out of parsed JSON whose shape nobody has checked."""

from typing import Any


def text_of(value: Any) -> str:
    """A text or a number as text, and anything else as none."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # Data frames write the issue 12 as 12.0.
    text = str(value).strip() if isinstance(value, str) or type(value) in (int, float) else ""
    # JSON can spell half of a surrogate pair, which no file can hold.
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def texts_of(value: Any, key: str = "name") -> tuple[str, ...]:
    """One value or a list of them, each a text or an object with its text under `key`."""
    items = value if isinstance(value, list) else [value]
    texts = (text_of(item.get(key) if isinstance(item, dict) else item) for item in items)
    return tuple(filter(None, texts))


def object_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def objects_of(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
