"""Fuzz targets: an answers file, and what a program prints to `--assist`."""

import datetime as dt

from tallymark.core.text import decode
from tallymark.evidence.plan import Plan, Step
from tallymark.reports.prospect.answers.files import parse_answers, parse_reply
from tallymark.reports.prospect.answers.given import Said
from tallymark.reports.prospect.model.steps import Attribution

PLAN = Plan("plan.md", "Plan", (Step(1, "Cache it", 1, "Cache it"),), "Cache it")
WORD = Attribution(by="the author", via="file", date=dt.date(2026, 1, 1))
YAML = b"""by: the author
answers:
  - {step: 1, evidence: measured, because: 80% of the time, cite: "a.py:1", split: [a, b]}
  - ask: evidence-1a2b3c4d
    accept: it is behind a flag
frame: {right_problem: yes, success_signal: 2026-01-05}
patterns: [{name: a-b, summary: s, counter: c, match: [m]}]
approve: [rules-1]
"""
JSON = b'{"answers": {"1": {"necessary": false, "because": "x", "quote": "q"}}, "frame": {}}'


def _use(answers):
    said = Said.nothing(PLAN)
    for given in answers.answers:
        if step := said.step_for(given):
            said = said.with_answer(step, given, WORD)
    if answers.frame:
        said = said.with_frame(answers.frame, WORD)
    for part in filter(None, [*said.answers.values(), said.frame]):
        part.model_dump_json()


def answers_file(data, _folder):
    name = "answers.json" if data.startswith(b"{") else "answers.yml"
    _use(parse_answers(decode(data, name), name, 200))


def reply(data, _folder):
    _use(parse_reply(decode(data, "the reply"), 200)[0])


TARGETS = {
    "file": (answers_file, [YAML, JSON]),
    "reply": (reply, [YAML, JSON, b"Sure!\n```json\n" + JSON + b"\n```\n", b'[{"step": 1}]']),
}
