import pytest

from tallymark.project.settings import Settings

pytestmark = pytest.mark.covers("REQ-015")

TEXT = "ENG-12 needs UTF-8, SHA-256, ISO-8601, CVE-2024-1234, REQ-003, GH-7, OPS-1 and ENG-12"


def test_look_alikes_and_requirements_are_no_tickets():
    assert Settings().ticket_finder().find(TEXT) == ["ENG-12", "GH-7", "OPS-1"]


def test_the_setting_names_the_prefixes():
    assert Settings(ticket_prefixes="OPS").ticket_finder().find(TEXT) == ["GH-7", "OPS-1"]
