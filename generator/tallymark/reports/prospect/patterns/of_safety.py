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


PATTERNS = (irreversible_step,)
