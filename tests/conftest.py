import os

import pytest
from hypothesis import HealthCheck, settings

from support.project import fill
from support.repo import Repo

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

pytest_plugins = ["support.browser"]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip the tests that are marked slow")


def pytest_collection_modifyitems(config, items):
    # Skipped and not deselected, so that this project's own reckoning shows them as unmeasured.
    for item in items if config.getoption("quick") else ():
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.skip(reason="slow, and left to `make test`"))


@pytest.fixture(autouse=True, scope="session")
def _apart_from_this_machine():
    """No test may depend on the user's git settings, tokens or clock override."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GITHUB_", "GH_", "LINEAR_", "JIRA_", "SOURCE_DATE", "GIT_DIR")):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield


@pytest.fixture
def repo(tmp_path):
    """A new git repository with no commit."""
    return Repo.create(tmp_path / "project")


@pytest.fixture
def project(repo):
    """A repository with history, test results, requirements and a plan."""
    return fill(repo)
