"""The arguments that several commands share, and reading the puzzles that they name."""

import os
import re
from argparse import (
    ArgumentError,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
)
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from carom.api.reading import parse
from carom.cli import inputs
from carom.cli.output import say, warn
from carom.formats.entries import Entry, only
from carom.formats.reading import read_options
from carom.formats.table import READ_FORMATS
from carom.model.errors import PuzzleError
from carom.model.limits import MAX_JOBS, MAX_TEXT_BYTES
from carom.model.messages import Message, labelled
from carom.model.puzzle import Puzzle
from carom.rules import rule_sets

OPTION, OPPOSITE = "option ", "opposite "  # before an option's name, as a flag's destination


def add_input(parser: ArgumentParser, nargs: str | None = "+") -> None:
    parser.add_argument(
        "input",
        nargs=nargs,
        metavar="INPUT",
        help=Message("a file, - for standard input, or the puzzle's text"),
    )
    parser.add_argument(
        "--format", choices=READ_FORMATS, help=Message("do not guess the input's format")
    )
    parser.add_argument(
        "--rules", metavar="NAME", help=Message("such as walk; default: as the input shows")
    )
    parser.add_argument(
        "--problem", metavar="ID", help=Message("read that contest problem's own input")
    )
    parser.add_argument(
        "--legend",
        help=Message(
            "what a grid's letters or a map's names mean, as in 'O=block,space=ice,12=helper'"
        ),
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help=Message("such as cp949; default: as the content shows")
    )
    parser.add_argument(
        "--barriers",
        action=BooleanOptionalAction,
        help=Message("add a printed board's diagonal barriers, which a game ID leaves out"),
    )
    parser.set_defaults(takes_options=True)


def add_options(parser: ArgumentParser, installed: bool) -> None:
    """Add a flag for each option of each rule set, if the command takes options."""
    if not parser.get_default("takes_options"):
        return
    group = parser.add_argument_group(say("options of the rule sets"))
    for rules in rule_sets(installed):
        for name, label, help, values, _ in rules.options:
            # A switch such as no_rebounds is the negative of --rebounds, which has --no-rebounds.
            is_opposite = name.startswith("no_") and not values
            word = (name.removeprefix("no_") if is_opposite else name).replace("_", "-")
            how: dict[str, Any] = {"action": BooleanOptionalAction}
            if values:
                how = {"metavar": "N" if isinstance(values, range) else "|".join(values)}
            text = labelled(f"--no-{word}" if is_opposite else None, help or label)
            destination = (OPPOSITE if is_opposite else OPTION) + name
            with suppress(ArgumentError):  # The flag is taken, so the first one stands for both.
                group.add_argument(f"--{word}", dest=destination, help=text, **how)


def rule_options(options: Namespace) -> dict[str, Any]:
    """The rule set's options that flags have set."""
    given = {key: value for key, value in vars(options).items() if value is not None}
    return {
        key.partition(" ")[2]: value if key.startswith(OPTION) else not value
        for key, value in given.items()
        if key.startswith((OPTION, OPPOSITE))
    }


def add_limits(parser: ArgumentParser) -> None:
    parser.set_defaults(has_limits=True)
    parser.add_argument(
        "--time-limit", type=amount, metavar="SECONDS", help=Message("for each puzzle")
    )
    parser.add_argument(
        "--memory-limit", type=amount, metavar="MB", help=Message("default: most of what is free")
    )


def add_workers(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", "-j", type=jobs, metavar="N", help=Message("work on N puzzles at once")
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help=Message("work on that Dask cluster instead")
    )


def add_threads(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--threads",
        type=count,
        metavar="N",
        help=Message("for one search; default: the free cores"),
    )


def jobs(text: str) -> int:
    if count(text) > MAX_JOBS:
        raise ArgumentTypeError(say("at most {most} jobs can run", most=MAX_JOBS))
    return int(text)


def amount(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d+)?", text):
        raise ArgumentTypeError(say("{text} is not a number from 0 up", text=repr(text)))
    return float(text)


def count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9]\d{0,17}", text):
        raise ArgumentTypeError(say("{text} is not a whole number from 1 up", text=repr(text)))
    return int(text)


def entries(options: Namespace, warnings: bool = True, doubts: bool = False) -> Iterator[Entry]:
    """Every puzzle of every input, under the rules that the flags ask for.

    A puzzle's doubts are among its warnings. They are left out unless `doubts` is set, since a
    search refuses that puzzle in the same words.
    """
    for entry in _read(options):
        if warnings and isinstance(entry, Puzzle) and entry.warnings:
            refused = [] if doubts else [doubt.message for doubt in entry.doubts]
            for warning in entry.warnings:
                if warning not in refused:
                    warn(labelled(entry.id, warning))
        yield entry


def _read(options: Namespace) -> Iterator[Entry]:
    sources = options.input if isinstance(options.input, list) else [options.input]
    settings = rule_options(options)
    how = read_options(options.format, options.rules, options.legend, options.encoding)
    how = how._replace(memory_limit=vars(options).get("memory_limit"))
    if not options.problem:
        found = (entry for source in sources for entry in inputs.entries(source, how))
        if settings or how.rules or options.barriers is not None:
            change = partial(parse, barriers=options.barriers)
            found = (inputs.with_options(entry, settings, change) for entry in found)
        yield from found
        return

    from carom.cli import contest_inputs

    if any([options.format, options.rules, settings, options.legend, options.barriers]):
        cause = Message("--problem settles the rules and the format, so it takes no flag for those")
        raise PuzzleError(cause)
    for source in sources:
        yield from contest_inputs.entries(source, options.problem, options.encoding)


def count_lines(options: Namespace) -> int | None:
    """How many puzzles the inputs hold, for a progress bar, if they are JSON Lines files."""
    total = 0
    for source in options.input:
        is_json_lines = source.endswith(".jsonl") and os.path.isfile(source)
        if not is_json_lines or os.path.getsize(source) > MAX_TEXT_BYTES:
            return None
        with open(source, "rb") as file:
            total += sum(1 for line in file if line.strip())
    return total


def one_puzzle(options: Namespace, doubts: bool = False) -> Puzzle:
    return only(entries(options, doubts=doubts))
