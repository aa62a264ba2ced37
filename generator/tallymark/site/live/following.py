"""Takes a browser that shows the newest report of a series on to the report that replaces it."""

from collections.abc import Iterable
from pathlib import Path

from mkdocs.structure.files import Files

from tallymark.archive.entry import Entry
from tallymark.archive.files import write_if_changed

# Someone who opened an older report on purpose stays there.
_REMEMBER = '<script>sessionStorage["tallymark-newest"] = location.pathname</script>'
_FOLLOWED = 'sessionStorage["tallymark-newest"] === location.pathname'
_FORWARD = '<script>if ({when}) location.replace(location.href.replace("{old}", "{new}"))</script>'


class Following:
    def __init__(self) -> None:
        self._series: dict[str, tuple[str, str]] = {}
        """The kind and series of each report that has been the newest, by its id."""
        self._newest: dict[tuple[str, str], str] = {}
        self._addresses: dict[str, str] = {}
        """The id of the report that each of their pages belongs to."""

    def note(self, entries: Iterable[Entry]) -> None:
        """Call it at each build, with the oldest first."""
        self._newest = {(entry.kind, entry.series): entry.id for entry in entries}
        self._series |= {report_id: series for series, report_id in self._newest.items()}

    def script_for(self, src_uri: str) -> str:
        report_id = Path(src_uri).stem
        if report_id not in self._series:
            return ""
        return self._forward(report_id, _FOLLOWED) or _REMEMBER

    def fill_gaps(self, files: Files, site_dir: Path) -> None:
        """The address of a preview that is gone leads on."""
        built = {file.dest_uri for file in files if file.dest_uri.endswith(".html")}
        for address in built:
            for report_id in self._series.keys() & address.removesuffix(".html").split("/"):
                self._addresses[address] = report_id
        for address, report_id in self._addresses.items():
            if address not in built and (script := self._forward(report_id, "true")):
                write_if_changed(site_dir / address, f"<!doctype html>{script}".encode())

    def _forward(self, report_id: str, when: str) -> str:
        newest = self._newest.get(self._series[report_id], report_id)
        return _FORWARD.format(when=when, old=report_id, new=newest) if newest != report_id else ""
