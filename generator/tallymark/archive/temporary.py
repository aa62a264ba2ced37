"""Temporary folders. What a killed run leaves is cleared by the next that makes one."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "tallymark-scratch-"


@contextmanager
def temporary_folder() -> Iterator[Path]:
    top = Path(tempfile.gettempdir())
    for left in top.glob(f"{_PREFIX}{'[0-9a-f]' * 32}"):
        with suppress(OSError), _claimed(left):  # One that is in use times out, an OSError too.
            pass
    folder = top / f"{_PREFIX}{uuid.uuid4().hex}"
    with _claimed(folder):
        folder.mkdir(mode=0o700)
        yield folder


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Holds the folder's lock, which the system frees if the run dies, and removes both after."""
    lock = folder.with_suffix(".lock")
    held = FileLock(lock, timeout=0, thread_local=False)
    held.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        held.release()
        lock.unlink(missing_ok=True)
