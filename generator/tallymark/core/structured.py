"""Parses JSON and YAML, with a limit on depth and errors that name the line."""

import json
from typing import Any

from tallymark.core.errors import InputError

# Aliases let a few lines of YAML stand for billions of values.
_MOST_ALIASED_VALUES = 1_000_000


def too_deep(name: str, depth: int) -> InputError:
    return InputError(
        f"nested more than {depth} deep",
        path=name,
        remedy="Raise the setting `limits.depth` to read it.",
    )


def parse_json(text: str, name: str, depth: int) -> Any:
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path=name, line=error.lineno) from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}", path=name) from None
    except RecursionError:
        raise too_deep(name, depth) from None
    _check_shape(value, name, depth, len(text))
    return value


def parse_yaml(text: str, name: str, depth: int, *, first_line: int = 1, loader: Any = None) -> Any:
    """`first_line` is where the text stands in its file, as front matter does on line 2."""
    import yaml  # Most runs read no YAML.

    try:
        value = yaml.load(text, loader or yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + first_line if error.problem_mark else None
        raise InputError(f"not valid YAML: {error.problem}", path=name, line=line) from None
    except RecursionError:
        raise too_deep(name, depth) from None
    # PyYAML lets the errors of its scalar constructors through, as for the date 2026-13-45.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, OverflowError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"not valid YAML: {cause}", path=name) from None
    _check_shape(value, name, depth, len(text) + _MOST_ALIASED_VALUES)
    return value


def _check_shape(value: Any, name: str, depth: int, most_values: int) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(depth):
        most_values -= sum(map(len, level))
        if most_values < 0:
            raise InputError("its aliases expand to too many values", path=name)
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
        if not level:
            return
    raise too_deep(name, depth)
