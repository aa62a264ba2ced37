"""Reads many files of a tree at once, and keeps what was parsed from each by its blob."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from tallymark.core.errors import InputError
from tallymark.core.text import decode
from tallymark.git.tree import Tree

T = TypeVar("T")

# A larger file was written by a program, and its syntax tree would take over 50 MB.
LARGEST_FILE = 1_000_000
_FILES_AT_ONCE = 500


class ByteCache(Protocol):
    def get(self, name: str, basis: str) -> bytes | None: ...
    def put(self, name: str, basis: str, value: bytes) -> None: ...


class Blobs:
    """The plain files of a tree. `unread` gathers why any that was asked for is passed over."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.unread: dict[str, str] = {}

    def ids(self, paths: Iterable[str]) -> dict[str, str]:
        """The name that git has, or would have, for each file's content."""
        if self.tree.commit:
            return {path: self._listing[path][0] for path in paths if self._is_readable(path)}
        return {
            path: hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()
            for path, data in self._contents(paths)
        }

    def texts(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        for path, data in self._contents(paths):
            try:
                yield path, decode(data, path)
            except InputError as error:
                self.unread[path] = error.cause

    def _contents(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        readable = [path for path in paths if self._is_readable(path)]
        if self.tree.commit:
            for start in range(0, len(readable), _FILES_AT_ONCE):
                yield from self._committed(readable[start : start + _FILES_AT_ONCE])
            return
        for path in readable:
            try:
                yield path, (self.tree.root / path).read_bytes()
            except OSError as error:
                self.unread[path] = f"it cannot be read: {error.strerror}"

    def _committed(self, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        asked = "".join(f"{self._listing[path][0]}\n" for path in paths)
        output, at = self.tree.git.run("cat-file", "--batch", stdin=asked.encode()), 0
        for path in paths:
            start = output.index(b"\n", at) + 1
            end = start + int(output[at:start].split()[-1])
            at = end + 1
            yield path, output[start:end]

    def _is_readable(self, path: str) -> bool:
        """A link is no file of its own, and is not counted."""
        size = self._listing.get(path, ("", None))[1] if self.tree.commit else self._size(path)
        if size is not None and size > LARGEST_FILE:
            self.unread[path] = f"it is over {LARGEST_FILE:,} bytes"
        return size is not None and size <= LARGEST_FILE

    def _size(self, path: str) -> int | None:
        try:
            status = (self.tree.root / path).lstat()
        except OSError:
            return None
        return status.st_size if stat.S_ISREG(status.st_mode) else None

    @cached_property
    def _listing(self) -> dict[str, tuple[str, int | None]]:
        listing: dict[str, tuple[str, int | None]] = {}
        for entry in self.tree.git.paths("ls-tree", "-r", "-l", "-z", str(self.tree.commit)):
            about, _, path = entry.partition("\t")
            mode, _, blob, size = about.split()
            if mode.startswith("100") and size.isdigit():
                listing[path] = blob, int(size)
        return listing


class ParsedBlobs(Generic[T]):
    """One cache file, with a line for each path and blob: what was parsed, or why nothing was."""

    def __init__(
        self,
        name: str,
        adapter: TypeAdapter[T | str],
        cache: ByteCache | None,
        clean: Callable[[str], str] = str,
    ) -> None:
        """`clean` is given lines of JSON, and may change their strings."""
        self._clean = clean
        self._name = name
        self._adapter = adapter
        self._cache = cache

    def read(
        self, blobs: Blobs, paths: Iterable[str], parse: Callable[[str, str], T | str]
    ) -> dict[str, T]:
        keys = {path: _key(path, blob) for path, blob in blobs.ids(paths).items()}
        stored = self._cache.get(self._name, "") if self._cache else None
        lines = {line[:40]: line[40:] for line in (stored or b"").splitlines()}
        found = {
            path: self._adapter.validate_json(lines[key])
            for path, key in keys.items()
            if key in lines
        }
        missing = (path for path in keys if path not in found)
        fresh = {path: parse(path, text) for path, text in blobs.texts(missing)}
        written = self._written(fresh)
        if self._cache and fresh:
            current = {
                key: lines.pop(key, b"") or written[path]
                for path, key in keys.items()
                if path in found or path in fresh
            }
            # Other branches' blobs stay, as many as this tree has files.
            kept = [*current.items(), *list(lines.items())[: len(blobs.tree.files)]]
            self._cache.put(self._name, "", b"\n".join(key + value for key, value in kept))
        found = dict(sorted((found | fresh).items()))
        blobs.unread.update({path: why for path, why in found.items() if isinstance(why, str)})
        return {path: value for path, value in found.items() if not isinstance(value, str)}

    def _written(self, fresh: dict[str, T | str]) -> dict[str, bytes]:
        """Each as clean JSON. What the cleaning changes is changed in `fresh` too."""
        raw = [self._adapter.dump_json(value, exclude_defaults=True) for value in fresh.values()]
        clean = self._clean(b"\n".join(raw).decode()).encode().splitlines()
        for path, before, after in zip(list(fresh), raw, clean, strict=True):
            if before != after:
                fresh[path] = self._adapter.validate_json(after)
        return dict(zip(fresh, clean, strict=True))


def _key(path: str, blob: str) -> bytes:
    return hashlib.sha1(os.fsencode(f"{blob} {path}")).hexdigest().encode()
