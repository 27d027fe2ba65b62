"""The board on which each file last failed, kept in the user's cache folder."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from carom.contests.base import Problem
from carom.model.puzzle import Puzzle


def path_for(file: Path, name: str) -> Path:
    digest = hashlib.sha256(os.fsencode(file.resolve())).hexdigest()[:16]
    return user_cache_path("carom", appauthor=False) / "judge" / f"{digest}-{name}.txt"


def recall(file: Path, problem: Problem) -> Puzzle | None:
    """A damaged or foreign entry is ignored: an illegal board could accuse a right program."""
    with suppress(OSError, ValueError):
        puzzle = problem.parse(path_for(file, problem.id).read_text("utf-8"))
        return puzzle if problem.allows(puzzle) else None
    return None


def remember(file: Path, name: str, text: str) -> Path | None:
    """Where the input was written, or None if the cache cannot be written."""
    with suppress(OSError):
        path = path_for(file, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n", "utf-8")
        return path
    return None


def save(file: Path, text: str, may_keep: bool) -> Path:
    """A board that is too large to print: in the cache, or else among the temporary files."""
    if may_keep and (path := remember(file, "large", text)):
        return path
    with tempfile.NamedTemporaryFile("w", prefix="carom-", suffix=".txt", delete=False) as other:
        print(text, file=other)
    return Path(other.name)
