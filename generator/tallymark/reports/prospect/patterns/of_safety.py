"""Patterns that do lasting harm when they go wrong."""

from collections.abc import Iterator

from tallymark.reports.prospect.patterns.reading import PlanText, Sign, built_in, phrase, said

_IRREVERSIBLE = phrase(
    r"drop (?:the )?(?:(?:old|legacy|unused) )?(?:`?[\w.]+`? )?(?:db |database )?"
    r"(?:tables?|database)"
    r"|drop (?:the )?(?:(?:old|legacy|unused) )?`?\w+[._]\w+`? columns?|drop column"
    r"|drop (?:the )?(?:\w+ )?`?\w+`? column (?:from|in|on) (?:the )?`?\w+`?(?<!table)"
    r"|drop the `\w+`(?:(?:,| and) `\w+`){0,5} columns?"
    r"|migration (?:that|to) (?:drop|remove|delete)s? (?:the )?\S+ (?:table|column)s?"
    r"|(?:(?:delete|purge|wipe) all|permanently (?:delete|remove|erase)) (?:\w+ ){0,2}"
    r"(?:rows|records|data|accounts|users)|(?:wipe|destroy) (?:the )?(?:old|legacy) (?:database|db)"
    r"|delete the (?:old|legacy) (?:\w+ )?bucket|rm -rf [^\n]{1,60} (?:on|in) (?:the )?prod\w*"
    r"|truncate (?:the )?(?:`?\w+`? )?table|terraform destroy|git filter-(?:repo|branch)"
    r"|(?:force[- ]push|push --force)(?: to)? (?:origin )?(?:main|master)"
    r"|(?:delete|purge|wipe|erase|overwrite) (?:[^.\n]{0,50} (?:from|in|on) )?(?:all |the )*"
    r"(?:production|prod|customer|live)(?: \w+)? (?:data|records|rows|accounts|database|buckets?)"
)
# In capitals, and not the `IF EXISTS` that clears the way for a new one.
_DESTROYING_SQL = phrase(r"(?-i:(?:DROP (?:TABLE|COLUMN|DATABASE)|TRUNCATE(?: TABLE)?) (?!IF )\w+)")
_WAY_BACK = phrase(
    r"roll(?:ed|ing)?[ -]?backs?|back(?:ed)?[ -]?ups?|snapshot\w*|restor\w+|revers\w+|revert\w*"
    r"|down(?:grade| migration)|undo|soft[- ]delete\w*|dry[- ]run|pg_dump"
)
_HIDES_A_FAILURE = phrase(
    r"(?:skip|disable|comment out|xfail|delete|ignore) (?:the |any |all )?(?:\w+ )?"
    r"(?:failing|flaky|broken) (?:\w+ )?tests?"
    r"|(?:add|increase|raise|bump) (?:a |the )?(?:\w+ )?(?:sleep|delay|timeout|retry|retries)"
    r"[^.\n]{0,50}\b(?:flak\w+|(?:the |a )?race|tests? pass\w*|goes away)"
    r"|(?:commit|push)[^.\n]{0,30} --no-verify|lower (?:the )?coverage (?:threshold|gate)"
)
_SECRET = (
    r"(?:api[ _-]?keys?|passwords?|secrets?|credentials|(?:access|auth) tokens?|private keys?)"
)
_LOWERS_A_GUARD = phrase(
    rf"hard-?code (?:the |an? |our )?(?:\w+ )?{_SECRET}"
    rf"|(?:commit|check in) (?:the |our )(?:{_SECRET}|`?\.env`?(?![.\w]))"
    r"|(?:disable|turn off|skip) (?:the )?(?:tls|ssl|certificate|csrf) (?:verification|validation"
    r"|checks?|protection)|chmod (?:-R )?777"
)
_BREAKS_CALLERS = phrase(
    r"(?:remove|delete|rename|drop) (?:the )?(?:(?:old|legacy) )?(?:public (?:\w+ )?(?:api|method"
    r"|function|field|endpoint)s?|`(?:[A-Z]+ )?/[\w/{}:.-]+` (?:endpoint|route)"
    r"|`--[\w-]+` (?:cli )?(?:flag|option))"
)
_WARNS_CALLERS = phrase(
    r"deprecat\w+|changelog|release notes?|breaking|backwards?|compat\w*|migration (?:guide|note)"
    r"|alias\w*|callers?|consumers?|clients?|unused|unreleased|major version"
)


@built_in(
    "irreversible-step",
    "A step destroys data or history, and there is no way back.",
    "Take a backup and try restoring it first, or stop using the thing now and delete it later.",
)
def irreversible_step(reading: PlanText) -> Iterator[Sign]:
    if reading.never_says(_WAY_BACK):
        for step in reading.steps:
            if quote := said(_IRREVERSIBLE, step.text) or said(_DESTROYING_SQL, step.code):
                yield Sign(
                    f"Step {step.number} says “{quote}”. The plan names no backup or rollback.",
                    (step.number,),
                )


@built_in(
    "silenced-symptom",
    "A failing signal is switched off or waited out, and its cause stays.",
    "Find why it fails. If it must be silenced meanwhile, link the ticket that brings it back.",
)
def silenced_symptom(reading: PlanText) -> Iterator[Sign]:
    return reading.steps_saying(_HIDES_A_FAILURE)


@built_in(
    "security-shortcut",
    "A secret goes into the source, or a protection is turned off, to get something working.",
    "Read secrets from the environment, and fix what the protection objects to.",
)
def security_shortcut(reading: PlanText) -> Iterator[Sign]:
    return reading.steps_saying(_LOWERS_A_GUARD)


@built_in(
    "unannounced-break",
    "Something that others call is removed or renamed, with no thought for them.",
    "Find its callers. Keep the old name for a release, or say in the changelog that it is gone.",
)
def unannounced_break(reading: PlanText) -> Iterator[Sign]:
    if reading.never_says(_WARNS_CALLERS):
        for sign in reading.steps_saying(_BREAKS_CALLERS):
            yield Sign(f"{sign.evidence} The plan says nothing of who uses it.", sign.steps)


PATTERNS = (irreversible_step, silenced_symptom, security_shortcut, unannounced_break)
