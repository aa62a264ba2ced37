"""Puts the open asks to a program, and keeps those of its answers that it can back with a quote."""

from tallymark.core.errors import InputError
from tallymark.core.text import decode
from tallymark.core.wording import counted
from tallymark.evidence.plan import Step
from tallymark.readers.program import consult
from tallymark.reports.prospect.answers.files import parse_reply
from tallymark.reports.prospect.answers.given import GivenAnswers
from tallymark.reports.prospect.answers.quotes import Citable
from tallymark.reports.prospect.answers.schema import Cited, StepAnswer
from tallymark.reports.prospect.model.asks import Ask
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.model.steps import Attribution, Citation

_LINES_SHOWN = 12
_MOST_REFUSALS_TOLD = 10
_INSTRUCTIONS = """\
Answer the open questions above, from this repository. Print JSON and nothing else:

{"answers": [{"ask": "<its id>", "evidence": "inferred", "because": "<one sentence>",
              "cite": "<path>:<line>", "quote": "<words that stand on that line>"}]}

"evidence" is measured, reproduced, inferred, contradicted or untested. In its place an answer may
have "smaller" (a smaller version of the step), "necessary" (true or false), "accept" (why the risk
is acceptable) or "contest" (why a finding against the step is wrong).
An answer counts only if its quote is really at its path and line, and that is in one of the step's
files or has one of its names. The plan is no evidence for itself. Leave out what you cannot answer.
"""


def assisted(
    said: GivenAnswers, record: Prospect, words: list[str], word: Attribution, files: Citable
) -> GivenAnswers:
    try:
        reply = consult(words, _prompt(said, record, files), files.settings.assist_seconds)
        answers, malformed = parse_reply(decode(reply, "its reply"), files.settings.limits.depth)
    except InputError as error:
        return said.with_gap(f"--assist left the asks open: {error.cause}.")
    refusals = [f"{counted(malformed, 'answer')} from --assist had the wrong form."] * (
        malformed > 0
    )
    asked = {ask.step for ask in record.asks}
    for given in answers.answers:
        step = said.step_for(given)
        try:
            if step is None or step.number not in asked:
                raise InputError("it is to no open ask")
            said = said.with_answer(step, given, word, _backing(given, files, step))
        except InputError as error:
            about = f" on step {step.number}" if step else ""
            refusals.append(f"An answer from --assist{about} was not used: {error.cause}.")
    if answers.frame:
        try:
            _backing(answers.frame, files)
            said = said.with_frame(answers.frame, word)
        except InputError as error:
            refusals.append(f"An answer from --assist on the frame was not used: {error.cause}.")
    for refusal in list(dict.fromkeys(refusals))[:_MOST_REFUSALS_TOLD]:
        said = said.with_gap(refusal)
    return said


def _backing(given: Cited, files: Citable, step: Step | None = None) -> Citation:
    if not (given.cite and given.quote):
        raise InputError("it cites and quotes nothing")
    citation = files.verified(given.cite, given.quote)
    vouches = isinstance(given, StepAnswer) and (given.evidence or given.contest or given.accept)
    # That a step is needless or too large may show in the plan itself.
    if step and (vouches or citation.ref != files.context.plan.source):
        files.check_bearing(citation, step)
    return citation


def _prompt(said: GivenAnswers, record: Prospect, files: Citable) -> str:
    blocks = [f"# The plan ({said.plan.source})", said.plan.text.strip(), "# Open questions"]
    blocks += [_question(ask, record, files) for ask in record.asks if ask.step]
    return "\n\n".join([*blocks, "# Your reply", _INSTRUCTIONS])


def _question(ask: Ask, record: Prospect, files: Citable) -> str:
    step = record.steps[(ask.step or 1) - 1]
    lines = [f"ask: {ask.id}", f"step {step.number}: {step.title}", f"question: {ask.question}"]
    lines += [f"tried: {text}" for text in ask.tried]
    for citation in ask.citations[:3]:
        lines += files.excerpt(citation, _LINES_SHOWN)
    return "\n".join(lines)
