"""The words that campaigns, documents and trackers use for a status, and what each means."""

import re
from typing import Literal

from tallymark.evidence.cases import Status
from tallymark.reports.reckoning.rules.written_status import Vocabulary

CAMPAIGN_CASE: Vocabulary[Status] = Vocabulary(
    {
        "pass": "pass",
        "fail": "fail",
        "waived": "n/a, skip, skipped, retired",
        "blocked": "blocked",
        "inconclusive": "inconclusive",
        "unoracled": "unoracled",
        "open": "open, unselected",
    },
    blank="open",
    done="pass",
)

CAMPAIGN_REQUIREMENT: Vocabulary[Literal["observed", "unwatched", "disputed", "retired"]] = (
    Vocabulary(
        {
            "observed": "observed",
            "unwatched": "reported, unknown, source, built unwatched",
            "disputed": "contradicted, vacuous",
            "retired": "retired",
        },
        blank="unwatched",
        done="observed",
    )
)

_SET_ASIDE = (
    "wontfix, wont fix, deferred, declined, duplicate, by design, invalid, obsolete, superseded, "
    "cannot reproduce, not a bug, retired"
)
_FIXED = "fixed, resolved, closed, done, verified, answered"

DEFECT: Vocabulary[Literal["open", "fixed", "set aside"]] = Vocabulary(
    {
        "open": "open, new, confirmed, reopened, regressed, in progress, partially fixed",
        "fixed": _FIXED,
        "set aside": _SET_ASIDE,
    },
    blank="open",
    done="fixed",
    instead="set aside",
)

NOT_REMEASURED = re.compile(r"\b(?:not[ _-]re[ _-]?measured|unverified)", re.IGNORECASE)

Standing = Literal["open", "under way", "not begun", "done", "set aside"]

# For briefs and Markdown requirements.
DOCUMENT: Vocabulary[Standing] = Vocabulary(
    {
        "open": "open, new, triage, to triage, triaged, untriaged, accepted, approved, ready",
        "not begun": "todo, to do, backlog, draft, proposed, planned, not started",
        "under way": "in progress, in review, wip, doing, started, active, blocked, on hold, "
        "pending, partial, partially, incomplete, unfinished, not done, reopened",
        "done": f"{_FIXED}, complete, completed, finished, implemented, shipped, delivered, "
        "released, merged, archive, archived, consumed",
        "set aside": f"{_SET_ASIDE}, waived, wont do, not planned, rejected, cancelled, canceled, "
        "dropped, abandoned, withdrawn, n/a",
    },
    blank="open",
    done="done",
    instead="set aside",
)

# Touch, presence, structural and structural-visual do not show that a thing works.
STRONG_ORACLES = (
    "outcome",
    "metamorphic",
    "effect-witness",
    "raster-visual",
    "visual",
    "interactive-glass",
)
