"""What one reflection's walks of the history leave for the next to start from."""

import json
from typing import Any

from tallymark.archive.cache import Cache


class Memory:
    """Notes are made in any thread, and saved later: the cache is written only under the lock."""

    def __init__(self, cache: Cache | None) -> None:
        self._cache = cache
        self._notes: dict[str, tuple[str, Any]] = {}

    def recall(self, name: str, basis: str) -> Any:
        stored = self._cache.get(f"walks/{name}", basis) if self._cache else None
        return json.loads(stored) if stored else None

    def note(self, name: str, basis: str, value: Any) -> None:
        self._notes[name] = basis, value

    def save(self) -> None:
        for name, (basis, value) in list(self._notes.items()):
            if self._cache:
                self._cache.put(f"walks/{name}", basis, json.dumps(value).encode())
