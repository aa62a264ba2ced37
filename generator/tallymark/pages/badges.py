"""An SVG badge for each denominator of the latest reckoning."""

from tallymark.core.highlights import DENOMINATORS
from tallymark.pages.caveats import PARTIAL, SHORT, STALE
from tallymark.pages.contents import Contents
from tallymark.render.templates import render

_WORDS = {STALE: "stale results", PARTIAL: "partial run", SHORT: "partial run"}


def render_badges(contents: Contents) -> dict[str, str]:
    latest = contents.latest("reckoning")
    badges = {}
    for name, (label, _) in DENOMINATORS.items():
        share = latest.highlights.denominators.get(name) if latest else None
        if not (latest and share):
            value = "not known"
        elif share.pct is None:
            value = "none read"
        else:
            value = f"{share.pct:.1f}% of {share.of:,} (floor)"
            value += "".join(f", {_WORDS[each]}" for each in contents.caveats.get(latest.id, ()))
        badges[f"badges/{name}.svg"] = render(
            "archive/badge.svg.j2", label=label.lower(), value=value
        )
    return badges
