"""The gate on any ledger, and the rules on any status or reason."""

from support.ledgers import brief, case, entry, reckoned, requirement, waiver
from tallymark.project.settings.limits import Limits
from tallymark.reports.reckoning.check import check


def ledger(data, folder):
    path = folder / "ledger.json"
    path.write_bytes(data)
    check(path, path if len(data) % 2 else None, Limits())


def words(data, _):
    status, reason, other, *_ = (*data.decode("utf-8", "replace").split("\n"), "", "")
    reckoned(
        entry("case", "CASE-1", status, cites=("REQ-1", "BRIEF-a")),
        entry("defect", "DEF-1", status),
        entry("requirement", "REQ-1", status),
        brief("a", status=status, size=other),
        brief("b", reason, cites=("REQ-9",), size=other),
        case("a", "blocked", reason),
        case("b", "blocked", other),
        waiver(other),
    )


_SOUND = reckoned(requirement("REQ-1"), brief("a"), case("a", "blocked", "x", ["REQ-1"]))

TARGETS = {
    "ledger": (ledger, [_SOUND.model_dump_json().encode()]),
    "words": (
        words,
        [b"fixed (unverified)\ncould not import 'a'\n3 points", b"n/a: x\n/a/b:1\nt*"],
    ),
}
