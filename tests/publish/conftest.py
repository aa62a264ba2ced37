import pytest

from support.remote import Forge


@pytest.fixture
def forge(project):
    return Forge(project)
