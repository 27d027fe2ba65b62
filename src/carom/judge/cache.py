"""The board on which each file last failed, kept in the user's cache folder."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from carom.judge.problems import as_argument, legal_board
from carom.model.puzzle import Puzzle


def path_for(file: Path, kind: str) -> Path:
    digest = hashlib.sha256(os.fsencode(file.resolve())).hexdigest()[:16]
    return user_cache_path("carom", appauthor=False) / "judge" / f"{digest}-{kind}.json"


def recall(file: Path, rules: str) -> Puzzle | None:
    """A damaged or foreign entry is ignored: an illegal board could accuse a right program."""
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return legal_board(list(json.loads(path_for(file, rules).read_bytes())), rules)
    return None


def remember(file: Path, kind: str, puzzle: Puzzle) -> Path | None:
    """Where the board was written, or None if the cache cannot be written."""
    with suppress(OSError):
        path = path_for(file, kind)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(as_argument(puzzle)), "utf-8")
        return path
    return None
