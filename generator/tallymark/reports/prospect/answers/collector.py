"""Collects answers: those given before, then a file's, a program's and the user's."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from tallymark.archive.entry import Entry
from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.text import read_text
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.answers.files import parse_answers
from tallymark.reports.prospect.answers.given import GivenAnswers
from tallymark.reports.prospect.answers.quotes import Citable
from tallymark.reports.prospect.answers.schema import Answers, Cited
from tallymark.reports.prospect.decide.judge import Judge
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.earlier import with_earlier_answers
from tallymark.reports.prospect.load.request import User
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.model.steps import Attribution, Citation
from tallymark.reports.prospect.phrases import code


class AnswerCollector:
    def __init__(self, loader: ContextLoader, judge: Judge) -> None:
        self.session = loader.session
        self.request = loader.request
        self.judge = judge
        self.files = Citable(judge.context, loader.tree, loader.knowledge_folder, loader.settings)
        self.said = GivenAnswers.nothing(judge.context.plan)
        self.record = judge(self.said)
        self.answered_before: Entry | None = None
        """The prospect whose answers were carried over."""

    def collect(self, user: User) -> Prospect:
        """The record with all the answers applied."""
        given = self.request.answers
        series = self.record.series()
        said, earlier = with_earlier_answers(
            self.session, self.said, series, from_files=given is None
        )
        self._take(said)
        if self.record.answers or self.record.frame_answer:
            self.answered_before = earlier
        if given is not None:
            self._read(given)
        if self.request.assist and any(ask.step for ask in self.record.asks):
            self._consult(self.request.assist)
        for gap in self.said.gaps:
            user.warn(gap)
        self._interview(user)
        return self.record

    def _read(self, given: Path | Answers) -> None:
        name = "the caller"
        if isinstance(given, Path):
            workspace, limits = self.session.workspace, self.session.settings.limits
            path = workspace.locate(given)
            name = workspace.name_of(path)
            given = parse_answers(
                scrub(read_text(path, name, limits.document_bytes)), name, limits.depth
            )
        for pattern in given.patterns:
            if pattern.project and pattern.project not in self.session.settings.projects:
                raise InputError(f"the settings have no project `{pattern.project}`", path=name)
        if (given.patterns or given.approve) and not self.files.knowledge:
            raise InputError(
                "there is no knowledge folder for its patterns and suggestions",
                path=name,
                remedy="Make one, and name it in the setting `knowledge`.",
            )
        self._note(given, given.by or given.model or f"the author of {Path(name).name}", "file")

    def _consult(self, command: str) -> None:
        from tallymark.readers.program import command_words
        from tallymark.reports.prospect.answers.assist import assisted

        words = command_words(command)
        self.session.progress("Waiting for --assist")
        # The program's name alone: its arguments may hold a key.
        word = self._word(Path(words[0]).name, "assist")
        self._take(assisted(self.said, self.record, words, word, self.files))

    def _interview(self, user: User) -> None:
        """An answer may close other asks, or open a new one, so the plan is judged after each."""
        asked: set[str] = set()
        while ask := next((ask for ask in self.record.asks if ask.id not in asked), None):
            if not (answers := user.answer(ask, self.record)):
                break
            self._note(answers, self._user_name(), "terminal")
            asked.add(ask.id)
            asked |= {a.id for a in self.record.asks if a.status == "DEFERRED-BY-USER"}
        while answers := user.add_evidence(self.record):
            self._note(answers, self._user_name(), "terminal")
        if self.files.knowledge and (answers := user.approve(self.record)):
            self._note(answers, self._user_name(), "terminal")

    def _note(self, answers: Answers, by: str, via: Literal["terminal", "file"]) -> None:
        said = self.said
        for given in answers.answers:
            step = said.step_for(given)
            if step is None or step.number not in self.judge.expected.judged:
                what = f"the ask {code(given.ask)}" if given.ask else f"step {given.step}"
                why = "is done" if step else "is not in this plan"
                said = said.with_gap(f"An answer was not used: {what} {why}.")
                continue
            word = self._word(given.by or by, via, model=bool(answers.model))
            said, citation = self._cited(said, given, step, word)
            said = said.with_answer(step, given, word, citation)
        if answers.frame:
            word = self._word(answers.frame.by or by, via, model=bool(answers.model))
            said = said.with_frame(answers.frame, word)
        patterns, approved = (*said.patterns, *answers.patterns), said.approved | {*answers.approve}
        self._take(replace(said, patterns=patterns, approved=approved))
        for unknown in sorted({*answers.approve} - {line.id for line in self.record.suggestions}):
            self._take(self.said.with_gap(f"There is no suggestion {code(unknown)} to approve."))

    def _cited(
        self, said: GivenAnswers, given: Cited, step: Step, word: Attribution
    ) -> tuple[GivenAnswers, Citation | None]:
        """The answer stands without its citation, and then counts as unchecked."""
        if not given.cite:
            return said, None
        try:
            citation = self.files.verified(given.cite, given.quote)
            if word.is_model or citation.ref == self.said.plan.source:
                self.files.check_bearing(citation, step)
        except InputError as error:
            return said.with_gap(f"An answer's citation was left out: {error.cause}."), None
        return said, citation

    def _take(self, said: GivenAnswers) -> None:
        if said is not self.said:
            self.said, self.record = said, self.judge(said)

    def _word(
        self, by: str, via: Literal["terminal", "file", "assist"], *, model: bool = False
    ) -> Attribution:
        return Attribution(by=by, via=via, date=self.session.now.date(), model=model)

    def _user_name(self) -> str:
        return self.session.git.ask("config", "user.name") or "the user"
