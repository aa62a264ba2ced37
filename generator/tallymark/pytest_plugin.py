"""Lets a test say what it proves: `@pytest.mark.covers("REQ-012")`. Any pytest run loads this."""

from collections.abc import Iterable, Iterator

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "covers(*ids): the requirements, briefs or tickets that this test proves"
    )


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # At collection, so that a test that is skipped still says what it would have proved.
    for item in items:
        ids = [name for marker in item.iter_markers("covers") for name in _ids(marker.args)]
        if ids:
            item.user_properties.append(("covers", ",".join(dict.fromkeys(ids))))


def _ids(arguments: Iterable[object]) -> Iterator[str]:
    for argument in arguments:
        if isinstance(argument, list | tuple):
            yield from _ids(argument)
        else:
            yield f"#{argument}" if isinstance(argument, int) else str(argument)
