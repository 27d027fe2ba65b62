"""The arguments that several commands share, and reading the puzzles that they name."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from typing import Any

from carom.api import reading
from carom.api.reading import READ_FORMATS, Entry
from carom.cli.output import warn
from carom.model.errors import PuzzleError
from carom.model.limits import MAX_JOBS
from carom.model.puzzle import Puzzle

OPTION, OPPOSITE = "option ", "opposite "  # before an option's name, as a flag's destination


def add_input(parser: ArgumentParser, nargs: str | None = "+") -> None:
    parser.add_argument(
        "input",
        nargs=nargs,
        metavar="INPUT",
        help="a file, - for standard input, or the puzzle's text",
    )
    parser.add_argument("--format", choices=READ_FORMATS, help="do not guess the input's format")
    parser.add_argument("--rules", metavar="NAME", help="such as walk; default: as the input shows")
    parser.add_argument("--problem", metavar="ID", help="read that contest problem's own input")
    parser.add_argument(
        "--legend", help="what a grid's letters mean, as in 'O=block,space=ice,12=helper'"
    )
    parser.add_argument(
        "--barriers",
        action=BooleanOptionalAction,
        help="add a printed board's diagonal barriers, which a game ID leaves out",
    )
    parser.set_defaults(takes_options=True)


def flags_of(parser: ArgumentParser) -> set[str]:
    return set(parser._option_string_actions)


def add_options(parser: ArgumentParser, installed: bool) -> None:
    """A flag for each option of each rule set, if the command takes options."""
    if not parser.get_default("takes_options"):
        return
    group = parser.add_argument_group("options of the rule sets")
    for name, label, help, values in reading.all_options(installed):
        is_opposite = name.startswith("no_") and not values  # so that --no-rebounds has --rebounds
        flag = "--" + name.removeprefix("no_" * is_opposite).replace("_", "-")
        if {flag, f"--no-{flag[2:]}"} & flags_of(parser):
            continue
        text = f"with --no-{flag[2:]}, " * is_opposite + (help or label).replace("%", "%%")
        how: dict[str, Any] = {"action": BooleanOptionalAction}
        if values:
            how = {"metavar": "N" if isinstance(values, range) else "|".join(values)}
        group.add_argument(
            flag, dest=(OPPOSITE if is_opposite else OPTION) + name, help=text, **how
        )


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
    parser.add_argument("--time-limit", type=amount, metavar="SECONDS", help="for each puzzle")
    parser.add_argument(
        "--memory-limit", type=amount, metavar="MB", help="default: most of what is free"
    )


def add_workers(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", "-j", type=jobs, metavar="N", help="work on N puzzles at once")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on that Dask cluster instead")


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
    settings = rule_options(options)
    for source in options.input if isinstance(options.input, list) else [options.input]:
        how = options.format, options.rules, settings, options.legend, options.barriers
        if options.problem:
            from carom.api import problems

            if any(how):
                raise PuzzleError(
                    "--problem settles the rules and the format, so it takes no flag for those"
                )
        found = (
            problems.entries(source, options.problem)
            if options.problem
            else reading.entries(source, *how)
        )
        for entry in found:
            for warning in entry.warnings if warnings and isinstance(entry, Puzzle) else ():
                warn(warning if entry.id is None else f"{entry.id}: {warning}")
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
