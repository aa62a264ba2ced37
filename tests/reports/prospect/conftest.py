import pytest

from support.prospects import PROJECT


@pytest.fixture
def shop(repo):
    repo.commit("Start", PROJECT)
    return repo
