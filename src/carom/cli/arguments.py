"""The arguments that several commands share, and reading the puzzles that they name."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BytesIO
from typing import TYPE_CHECKING, cast

from carom.cli.output import warn
from carom.formats import reading
from carom.formats.encoding import decode
from carom.formats.names import READ_FORMATS
from carom.formats.recognise import Entry
from carom.model.errors import PuzzleError, printable
from carom.model.limits import MAX_JOBS
from carom.model.puzzle import Puzzle
from carom.rules import rules_for

if TYPE_CHECKING:
    from carom.search.workers import Workers


def add_input(parser: ArgumentParser, nargs: str | None = "+") -> None:
    parser.add_argument(
        "input",
        nargs=nargs,
        metavar="INPUT",
        help="a file, - for standard input, or the puzzle's text",
    )
    parser.add_argument("--format", choices=READ_FORMATS, help="do not guess the input's format")
    add_rules(parser)


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--must-turn", action=BooleanOptionalAction, help="a robot must turn before it meets a goal"
    )
    parser.add_argument(
        "--rebounds", action=BooleanOptionalAction, help="a robot may go straight back"
    )


def add_limits(parser: ArgumentParser) -> None:
    parser.add_argument("--time-limit", type=amount, metavar="SECONDS", help="for each puzzle")
    parser.add_argument(
        "--memory-limit", type=amount, metavar="MB", help="default: most of what is free"
    )


def add_workers(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", "-j", type=jobs, metavar="N", help="work on N puzzles at once")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on that Dask cluster instead")


def workers(options: Namespace) -> "AbstractContextManager[Workers | None]":
    """None stands for doing the work in this process."""
    if options.scheduler is not None:
        from carom.search.cluster import cluster

        return cluster(options.scheduler)
    if options.jobs in (None, 1):
        return nullcontext()
    from carom.search.workers import processes

    return processes(options.jobs)


def jobs(text: str) -> int:
    if count(text) > MAX_JOBS:
        raise ArgumentTypeError(f"at most {MAX_JOBS} jobs can run")
    return int(text)


def amount(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d+)?", text):
        raise ArgumentTypeError(f"{text!r} is not a number from 0 up")
    return float(text)


def count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9]\d{0,17}", text):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def entries(options: Namespace, warnings: bool = True) -> Iterator[Entry]:
    """Every puzzle of every input, under the rules that the flags ask for."""
    for source in options.input if isinstance(options.input, list) else [options.input]:
        for entry in _entries_of(source, options.format):
            if isinstance(entry, Puzzle):
                for warning in entry.warnings if warnings else ():
                    warn(warning if entry.id is None else f"{entry.id}: {warning}")
                entry = _under_flags(entry, options)
            yield entry


def count_lines(options: Namespace) -> int | None:
    """How many puzzles the inputs hold, for a progress bar, if they are JSON Lines files."""
    total = 0
    for source in options.input:
        if (
            not (source.endswith(".jsonl") and os.path.isfile(source))
            or os.path.getsize(source) > 2**28
        ):
            return None
        with open(source, "rb") as file:
            total += sum(1 for line in file if line.strip())
    return total


def one_puzzle(options: Namespace) -> Puzzle:
    return reading.only(entries(options))


def _entries_of(source: str, format: str | None) -> Iterator[Entry]:
    if source == "-":
        if sys.stdin is None:
            raise PuzzleError("standard input is closed")
        stream = cast(BytesIO, getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
        yield from reading.entries_of_stream(stream, "standard input", format)
    elif os.path.exists(source):
        yield from reading.entries_of_file(source, format)
    else:
        for entry in reading.entries_of_text(decode(os.fsencode(source)), format):
            if isinstance(entry, PuzzleError) and looks_like_path(source):
                yield PuzzleError("there is no such file", source=printable(source))
                return
            yield entry


def looks_like_path(text: str) -> bool:
    plain = re.fullmatch(r"[^\n\[{\"!]{1,300}", text) and "\\n." not in text
    return bool(
        plain and re.search(r"\w\.[a-z][a-z0-9]{1,5}$|^[/~]|[a-z]{3}/|^[a-z][\w-]{2,}$", text)
    )


def _under_flags(puzzle: Puzzle, options: Namespace) -> Entry:
    if options.must_turn is not None:
        puzzle = puzzle.replace(must_turn=options.must_turn)
    if options.rebounds is not None:
        puzzle = puzzle.replace(no_rebounds=not options.rebounds)
    try:
        rules_for(puzzle)
    except PuzzleError as error:
        error.id = puzzle.id
        return error
    return puzzle
