"""Lets a test say what it proves: `@pytest.mark.covers("REQ-012")`. Any pytest run loads this."""

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "covers(*ids): the requirements, briefs or tickets that this test proves"
    )


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # At collection, so that a test that is skipped still says what it would have proved.
    for item in items:
        ids = [str(name) for marker in item.iter_markers("covers") for name in marker.args]
        if ids:
            item.user_properties.append(("covers", ",".join(dict.fromkeys(ids))))
