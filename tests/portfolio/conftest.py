from functools import partial

import pytest

from support.portfolio import TODAY, Lead, Service
from support.repo import epoch


@pytest.fixture
def lead(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch(TODAY))
    return Lead(tmp_path)


@pytest.fixture
def service(tmp_path):
    return partial(Service, tmp_path)
