"""Finds the ids of tickets in text."""

import re
from collections.abc import Collection
from dataclasses import dataclass

_ID = re.compile(r"\b([A-Z]{2,})-\d+\b", re.ASCII)

# Standards, algorithms, licences and placeholders whose names have the shape of a ticket id.
LOOK_ALIKES = frozenset(
    """
    AES AGPL ANSI ASCII BASE BCP BSD BY CC CP CRC CVE CWE DES ECMA ES EUC FIPS GB GHSA GMT GPL GPT
    HMAC HS HTTP IEC IEEE IPV ISO KOI LATIN LGPL MD MPEG MPL NIST PEP PKCS RFC RS RSA SHA SHAKE SOC
    SSL TLS UCS USB UTC UTF WCAG WIN WINDOWS XX XXX
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True)
class TicketFinder:
    """With `prefixes`, only those and `GH` are tickets; without, all but `not_tickets`."""

    prefixes: Collection[str] = ()
    not_tickets: Collection[str] = ()

    def is_prefix(self, prefix: str) -> bool:
        if self.prefixes:
            return prefix == "GH" or prefix in self.prefixes
        return prefix not in LOOK_ALIKES and prefix not in self.not_tickets

    def find(self, text: str) -> list[str]:
        """Each ticket id once, in the order of the text."""
        return list(dict.fromkeys(m[0] for m in _ID.finditer(text) if self.is_prefix(m[1])))


def is_ticket_shaped(text: str) -> bool:
    """Whether the whole text could be an id, and so is safe as the name of a page."""
    return len(text) <= 60 and _ID.fullmatch(text) is not None
