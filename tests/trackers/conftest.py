from contextlib import ExitStack

import pytest

from support.trackers import FAKES
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session
from tallymark.trackers.connect import open_tracker


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the clients would have slept."""
    slept = []
    monkeypatch.setattr("tallymark.trackers.http.sleep", slept.append)
    monkeypatch.setattr("tallymark.trackers.tracker.sleep", slept.append)
    return slept


@pytest.fixture
def start(monkeypatch):
    """Starts a tracker, and points the environment at it."""
    with ExitStack() as stack:

        def start(fake):
            service = stack.enter_context(fake())
            for name, value in service.environment().items():
                monkeypatch.setenv(name, value)
            return service

        yield start


@pytest.fixture(params=FAKES)
def service(request, start):
    return start(request.param)


@pytest.fixture
def client(tmp_path):
    def client(service, **settings):
        return open_tracker(
            open_session(Workspace.open(tmp_path).with_flags(**settings)), service.name
        )

    return client
