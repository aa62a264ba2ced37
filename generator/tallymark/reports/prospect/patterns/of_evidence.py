"""Patterns of acting on too little evidence."""

from collections.abc import Iterator

from tallymark.reports.prospect.patterns.reading import PlanText, Sign, built_in, phrase, said

_REWORK = phrase(
    r"refactor|rewrite|re-?architect|restructure|rework|redesign|reimplement|optimi[sz]e|replace"
    r"|migrate|convert|split|switch"
)
_GUESS = phrase(
    r"(?:we|i) (?:suspect|think|believe|guess)|(?:our|my) (?:hunch|guess|theory|hypothesis)"
    r"|(?:probably|likely|presumably|possibly) (?:because|due to|caused|the (?:cause|culprit))"
    r"|(?:seems|looks) like|(?:should|might|hopefully|will probably) (?:fix|cure) the"
    r"|(?:might|may) be (?:caus|leak|hold|block)ing"
    r"|(?:is|it['\u2019]s) (?:most likely|probably) the"
)
_SYMPTOM = phrase(
    r"slow\w*|sluggish|stutter\w*|lag\w*|bottleneck|leak\w*|crash\w*|flak\w+|race|timeouts?|bugs?"
    r"|hangs?|freez\w+"
)
_HOPED_GAIN = phrase(
    r"(?:for|improves?|better) (?:better )?(?:performance|speed|scalability)|faster|speed(?:s)? up"
    r"|(?:too|is|are) slow|slowness|bottleneck"
)
_MEASURED = phrase(
    r"profil(?:er|ed|ing)|benchmark\w*|measur\w+|flame ?graph|baseline|p(?:50|9[059])|load test\w*"
    r"|\d[\d.,]{0,8} ?(?:ms|s|secs?|seconds?|minutes?|[kmg]i?b|rps|qps|fps|x|%)"
)
_DIAGNOSED = phrase(rf"{_MEASURED.pattern}|repro\w*|failing test|stack ?trace|traceback|bisect\w*")
# Validating a form and a confirm dialog are features, and check nothing.
_ANY_CHECK = phrase(
    r"tests?|testing|verif\w+|acceptance|expected|validate (?:that|with|by)"
    r"|(?:confirm|success)(?! (?:dialog|modal|button|page|message))|[#*][^\n]{0,40}validation"
)
_TECHNOLOGY = (
    r"(?:redis|kafka|rabbitmq|graphql|grpc|kubernetes|elasticsearch|mongodb|dynamodb|postgres\w*"
    r"|microservices|celery|redux|event sourcing)"
)
_PRODUCT = r"(?:(?-i:[A-Z][a-z])[\w.-]*|webpack|npm|pip)"
_BIG_CHOICE = phrase(
    rf"(?:migrate|switch|move|port)(?: [\w.-]+){{0,4}} from {_PRODUCT} to {_PRODUCT}"
    rf"|replace {_PRODUCT} with {_PRODUCT} (?:across|everywhere|throughout)"
    r"|rewrite(?: [\w.-]+){1,4} (?:in (?-i:[A-Z])\w+|from scratch)"
    r"|(?:adopt|introduce|we(?: will|['\u2019]ll) use|replace(?: \w+){1,4} with"
    rf"|(?:switch|migrate|move|split)(?: \w+){{0,3}} (?:in)?to) {_TECHNOLOGY}"
    rf"|we(?: are|['\u2019]re) going with {_PRODUCT}|is the (?:obvious|only|natural) (?:choice|way)"
)
_WEIGHS = phrase(
    r"alternatives?|options?|trade-?offs?|considered|rather than|instead of|versus|vs|pros"
    r"|rationale|decisions|rejected|compar\w+|see adr"
)


@built_in(
    "theory-driven-refactor",
    "Working code is reworked for a gain or a cause that nobody has measured.",
    "Measure first, and rework only the part that the measurement points at.",
)
def theory_driven_refactor(reading: PlanText) -> Iterator[Sign]:
    reworks = [step for step in reading.steps if _REWORK.search(step.title)]
    if not reworks or not reading.never_says(_DIAGNOSED):
        return
    # The guess is as often in the plan's opening as in the step.
    opening = f"{reading.purpose}\n{reading.opening}"
    for step in reworks:
        cause = step.assumption.quote if step.assumption and step.assumption.kind == "cause" else ""
        if motive := said(_HOPED_GAIN, step.text) or cause or _guess(f"{step.text}\n{opening}"):
            yield Sign(
                f"Step {step.number} reworks code on “{motive}”, and the plan has no measurement.",
                (step.number,),
            )


def _guess(text: str) -> str | None:
    """A guess at why something goes wrong."""
    return said(_GUESS, text) if _SYMPTOM.search(text) else None


@built_in(
    "no-acceptance-signal",
    "Nothing says how anyone will know that the work is done.",
    "Add one line: the command to run or the behaviour to see, and the result to expect.",
)
def no_acceptance_signal(reading: PlanText) -> Iterator[Sign]:
    plan = reading.plan
    is_checked = plan.success or plan.check or any(step.check for step in plan.steps)
    if reading.steps and not is_checked and reading.never_says(_ANY_CHECK):
        yield Sign("The plan has no acceptance criteria, and no step has a test or a check.")


@built_in(
    "one-option-considered",
    "A choice that is costly to undo is made with no other in view.",
    "Name one other way, doing nothing included, and say why it loses.",
)
def one_option_considered(reading: PlanText) -> Iterator[Sign]:
    if not reading.never_says(_WEIGHS):
        return
    for step in reading.steps:
        if quote := said(_BIG_CHOICE, step.title):
            yield Sign(
                f"Step {step.number} says “{quote}”, and the plan weighs no other way.",
                (step.number,),
            )
            return
    if quote := said(_BIG_CHOICE, f"{reading.purpose}\n{reading.opening}"):
        yield Sign(f"The plan says “{quote}”, and weighs no other way.")


PATTERNS = (theory_driven_refactor, no_acceptance_signal, one_option_considered)
