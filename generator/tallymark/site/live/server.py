"""Runs the refresher beside MkDocs' server, and has that build again when a report is new."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from tallymark.core.errors import TallymarkError, as_bug
from tallymark.project.workspace import Workspace
from tallymark.site.live.following import Following
from tallymark.site.live.refresh import Refresher

_PAUSE_SECONDS = 0.3
# In a large tree a look takes long, and must not keep a core busy.
_PAUSE_PER_LOOK = 5


class Live:
    def __init__(self, workspace: Workspace, scratch: Path) -> None:
        self.refresher = Refresher(workspace, scratch / "previews")
        self.following = Following()
        self._signal_file = scratch / "refreshed"
        self._turn = threading.Lock()
        self._closed = threading.Event()

    def attach(self, server: LiveReloadServer, warn: Callable[[TallymarkError], None]) -> None:
        build = server.builder

        def build_in_turn() -> None:
            with self._turn:
                build()

        server.builder = build_in_turn
        self._signal_file.touch()
        server.watch(str(self._signal_file))
        threading.Thread(target=self._run, args=[warn], daemon=True).start()

    def close(self) -> None:
        """Waits for a step that is under way."""
        with self._turn:
            self._closed.set()

    def _run(self, warn: Callable[[TallymarkError], None]) -> None:
        pause, told = _PAUSE_SECONDS, set[str]()
        while not self._closed.wait(pause):
            try:
                with self._turn:
                    start = time.monotonic()
                    is_due = not self._closed.is_set() and self.refresher.look()
                    pause = max(_PAUSE_SECONDS, _PAUSE_PER_LOOK * (time.monotonic() - start))
                    if not is_due:
                        continue
                    if self.refresher.step():
                        self._signal_file.write_text(str(time.time_ns()), "ascii")
                failures = self.refresher.failures
            except Exception as error:  # The server goes on, and so must this.
                failures = [error if isinstance(error, TallymarkError) else as_bug(error)]
            for failure in failures:
                if str(failure) not in told:
                    warn(failure)
            told = set(map(str, failures))
