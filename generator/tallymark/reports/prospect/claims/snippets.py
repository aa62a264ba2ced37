"""`snippet`: code that is quoted as existing is there, however it is indented or wrapped."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from tallymark.evidence.planning.repository import Place
from tallymark.evidence.planning.statements import Quote
from tallymark.reports.prospect.claims.scope import StepScope
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.phrases import clipped, code, codes

# Formatters move these about, and an author's copy differs in them harmlessly.
_LAYOUT = re.compile(r"[\s,;'\"]+")
_COMMENT = re.compile(r"(?:^\s*|\s)(?://|#\s|/\*|<!--).*|^\s*\*\s.*")
_ELIDED = re.compile(r"\.\.\.|…|\[redacted", re.I)
_SHORTEST_LINE = 6
_NEAR_ENOUGH = 0.6


def check_snippets(scope: StepScope) -> Iterator[Claim]:
    for quote in scope.step.statements.quotes:
        lines = [line for line in map(_code_of, quote.code.split("\n")) if line]
        if lines and (claim := _check(scope, quote, lines)):
            yield claim


def _check(scope: StepScope, quote: Quote, lines: list[str]) -> Claim | None:
    files = [scope.locate(quote.file)] if quote.file else scope.context.files[scope.step.number]
    texts = {f.path: scope.facts.texts[f.path] for f in files if f.path in scope.facts.texts}
    squeezed = {path: _squeezed(text) for path, text in texts.items()}
    path = max(texts, key=lambda p: sum(_squeezed(x) in squeezed[p] for x in lines), default="")
    planned = _squeezed("".join(s.statements.new_code + s.text for s in scope.earlier))
    planned += _squeezed(scope.step.statements.new_code) if _is_written_first(scope, quote) else ""
    absent = [line for line in lines if _squeezed(line) not in squeezed.get(path, "")]
    if not absent:
        subject, at = clipped(lines[0], 80), _nearest(lines[0], path, texts[path])
        text = f"The code that it quotes is in {code(path)}."
        return scope.claim("snippet", subject, "holds", text, line=quote.line, at=at)
    absent = [line for line in absent if _squeezed(line) not in planned]
    if not absent or any(map(scope.is_made, files)):
        return None
    subject = clipped(absent[0].replace("`", "'"), 80)
    if not path:
        text = f"No file was found in which to look for {code(subject)}."
        return scope.claim("snippet", subject, "unchecked", text, line=quote.line)
    near = _nearest(absent[0], path, texts[path])
    text = f"It quotes {code(subject)}, which is not in {codes([path] if near.line else texts)}."
    return scope.claim(
        "snippet",
        subject,
        "fails",
        text + (f" The nearest is line {near.line}." if near.line else ""),
        line=quote.line,
        at=near,
        nearest=f"{path}:{near.line}" if near.line else None,
    )


def _is_written_first(scope: StepScope, quote: Quote) -> bool:
    """Whether the step itself writes the code, and only then quotes it."""
    return scope.step.code.count(quote.code) > 1 and quote.code in scope.step.statements.new_code


def _code_of(line: str) -> str:
    """Empty for a comment, an elision or a mere bracket."""
    kept = _COMMENT.sub("", line).strip()
    return kept if len(_squeezed(kept)) >= _SHORTEST_LINE and not _ELIDED.search(kept) else ""


def _squeezed(text: str) -> str:
    return _LAYOUT.sub("", text)


def _nearest(line: str, path: str, text: str) -> Place:
    lines, wanted = [_squeezed(line)[:300] for line in text.split("\n")], _squeezed(line)
    same = (other for other in lines if wanted in other)
    near = next(same, None) or next(iter(get_close_matches(wanted, lines, 1, _NEAR_ENOUGH)), None)
    return Place(path, lines.index(near) + 1 if near else 0)
