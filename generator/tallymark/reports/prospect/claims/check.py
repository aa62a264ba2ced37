"""The table of the kinds of claim, and the pass over a plan's steps."""

from collections.abc import Callable, Iterable, Iterator

from tallymark.reports.prospect.claims.commands import check_commands
from tallymark.reports.prospect.claims.coverage import check_coverage
from tallymark.reports.prospect.claims.dependencies import check_dependencies
from tallymark.reports.prospect.claims.lines import check_lines
from tallymark.reports.prospect.claims.paths import check_paths
from tallymark.reports.prospect.claims.scope import StepScope
from tallymark.reports.prospect.claims.snippets import check_snippets
from tallymark.reports.prospect.claims.symbols import check_symbols
from tallymark.reports.prospect.claims.users import check_callers, check_unused
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.model.claims import Claim, ClaimKind

OF_A_STEP: dict[ClaimKind, Callable[[StepScope], Iterable[Claim]]] = {
    "path": check_paths,
    "symbol": check_symbols,
    "lines": check_lines,
    "snippet": check_snippets,
    "command": check_commands,
    "dependency": check_dependencies,
    "unused": check_unused,
    "callers": check_callers,
}
_GRAVITY = {"holds": 0, "unchecked": 1, "fails": 2}


def check_claims(context: PlanContext) -> list[Claim]:
    """In the order of the steps, and then those of the whole plan."""
    claims = [*_of_steps(context), *check_coverage(context)] if context.facts else []
    if not (context.before and any(claim.result == "fails" for claim in claims)):
        return claims
    held = {c.key for c in _of_steps(context.before) if c.result == "holds"}
    return [_done(c) if c.result == "fails" and c.key in held else c for c in claims]


def _of_steps(context: PlanContext) -> Iterator[Claim]:
    if context.facts is None:
        return
    for step in context.judged:
        scope = StepScope(context, context.facts, step)
        # A commit's message speaks of the code after it, so only its files can be checked.
        checks = [check_paths] if context.plan.is_written else OF_A_STEP.values()
        found = (claim for check in checks for claim in check(scope))
        gravest: dict[tuple[int | None, str, str], Claim] = {}
        for claim in found:
            known = gravest.setdefault(claim.key, claim)
            gravest[claim.key] = max(known, claim, key=lambda c: _GRAVITY[c.result])
        yield from gravest.values()


def _done(claim: Claim) -> Claim:
    text = f"{claim.text} It was as the step says until the commit that has this plan."
    return claim.model_copy(update={"result": "unchecked", "text": text})
