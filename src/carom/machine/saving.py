"""Writes files so that nothing is lost."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from carom.model.errors import PuzzleError, printable
from carom.model.messages import Message

File = str | os.PathLike[str] | int  # a path, or the descriptor of an open file


def check_outputs(paths: Iterable[Path], inputs: Iterable[File]) -> None:
    """Refuse a path that has no folder, or that is a file which is read, by any of its names."""
    read = set(map(_identity, inputs)) - {None}
    for path in paths:
        if not path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
        if _identity(path) in read:
            hint = Message("choose another name for the output")
            cause = Message("this file is an input, and is never written over", hint=hint)
            raise PuzzleError(cause, source=printable(str(path)))


def _identity(file: File) -> tuple[int, int] | None:
    """What tells one regular file from another, through any links."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def save(data: bytes, path: Path) -> None:
    """Whole or not at all: a failed write leaves what was there before.

    A file that is replaced keeps its permissions. They are set before any data is written.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".carom-{secrets.token_hex(6)}")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(data)
            return
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
