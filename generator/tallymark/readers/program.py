"""Runs a program that the user named, for a bounded time and a bounded reply."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from tallymark.core.errors import InputError, UsageError

_LONGEST_REPLY = 1_000_000


def command_words(command: str) -> list[str]:
    """Split as a shell would, though no shell runs it."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    # On Windows a backslash is part of a path.
    lexer.escape = "" if sys.platform == "win32" else lexer.escape
    try:
        words = list(lexer)
    except ValueError as error:
        raise UsageError(f"--assist cannot be read as a command: {str(error).lower()}") from None
    if not words:
        raise UsageError("--assist names no program")
    return words


def consult(words: list[str], text: str, seconds: float) -> bytes:
    """What the program prints when given the text. Raises `InputError` where it fails."""
    with tempfile.TemporaryFile() as given:
        given.write(text.encode("utf-8", "replace"))
        given.seek(0)
        try:
            process = subprocess.Popen(
                words, stdin=given, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            name = Path(words[0]).name
            raise InputError(f"`{name}` cannot be run: {(error.strerror or '').lower()}") from None
    try:
        return _reply(process, seconds)
    finally:
        _end(process)


def _reply(process: "subprocess.Popen[bytes]", seconds: float) -> bytes:
    replies: list[bytes] = []

    def read() -> None:
        if process.stdout:
            with process.stdout:
                reply = process.stdout.read(_LONGEST_REPLY + 1)
            if len(reply) <= _LONGEST_REPLY:
                process.wait()
            replies.append(reply)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(seconds)
    if not replies:
        raise InputError(f"it gave no answer in {seconds:g} s (the setting `assist_seconds`)")
    if len(replies[0]) > _LONGEST_REPLY:
        raise InputError(f"it printed more than {_LONGEST_REPLY:,} bytes")
    if process.returncode:
        raise InputError(f"it ended with exit code {process.returncode}")
    return replies[0]


def _end(process: "subprocess.Popen[bytes]") -> None:
    """A wrapper script's children go with it."""
    if sys.platform != "win32" and process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
