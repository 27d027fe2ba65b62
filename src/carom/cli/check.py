"""Guard levels: each must have a route, and any "optimal" that it stores must be right.

A folder stands for the files in it, less pictures, a README, a licence and hidden files.
The exit code is 1 if a level has a fault.

examples:
  carom check levels/
  carom check pack.jsonl --unique --trap-free --moves 4-24"""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator

from carom import PuzzleError
from carom.cli import arguments
from carom.cli.inputs import level_files
from carom.cli.output import (
    BAD_INPUT,
    FAULT,
    INTERRUPTED,
    STOPPED,
    drop,
    print_json,
    say,
    translated,
)
from carom.cli.progress import Meter
from carom.design.checking import Check, check
from carom.design.order import moves_of
from carom.formats.entries import raised
from carom.model.errors import origin, printable
from carom.model.messages import Message
from carom.rules import rules_for
from carom.search.budget import Budget

CODES = {"ok": 0, "failed": FAULT, "stopped": STOPPED, "error": BAD_INPUT}
VERDICTS = {
    "ok": Message("ok"),
    "failed": Message("FAILED"),
    "stopped": Message("STOPPED"),
    "error": Message("ERROR"),
}


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    add = parser.add_argument
    add("--moves", metavar="N|A-B", help=Message("the optimum must be in this range"))
    add(
        "--unique",
        action="store_true",
        help=Message("there must be only one optimal move sequence"),
    )
    add("--trap-free", action="store_true", help=Message("a player must never get stuck"))
    arguments.add_limits(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "-q", "--quiet", action="store_true", help=Message("only the levels that do not pass")
    )
    form.add_argument("--json", action="store_true", help=Message("one JSON object for each level"))


def run(options: Namespace) -> Iterator[int]:
    moves = None if options.moves is None else moves_of(options.moves)
    options.input = [file for source in options.input for file in level_files(source)]
    numbers = Counter[str | None]()
    with Meter(lambda: arguments.count_lines(options)) as meter:
        for entry in arguments.entries(options):
            budget = Budget(options.time_limit, options.memory_limit, progress=meter.without_bound)
            try:
                found = check(
                    rules_for(raised(entry)), budget, moves, options.unique, options.trap_free
                )
            except PuzzleError as error:
                named = origin(entry)
                error.source = None  # the line names it already
                found = Check(
                    status=error.status, reason=error.reason, message=error.message, **named
                )
            yield INTERRUPTED if found.reason == "interrupt" else CODES[found.status]

            numbers[found.source] += 1
            try:
                _show(found, numbers[found.source], options)
            except BrokenPipeError:  # the exit code is a verdict on every level, so go on unread
                drop(sys.stdout)
            meter.advance()
            if found.reason == "interrupt":
                return


def _show(found: Check, number: int, options: Namespace) -> None:
    """`number` is the level's place in its file."""
    if options.json:
        print_json(found.to_json() | {"number": number})
    elif not (options.quiet and found.ok):
        name = say("level {number}", number=number)
        if found.id is not None:
            name += f" ({found.id})"
        parts = [found.source, name, translated(VERDICTS[found.status]), translated(found.message)]
        print(printable(": ".join(filter(None, parts))), flush=True)
