"""Guard levels: each must have a route, and any "optimal" that it stores must be right.

A folder stands for the files in it, less pictures, a README, a licence and hidden files.
The exit code is 1 if a level has a fault.

examples:
  carom check levels/
  carom check pack.jsonl --unique --trap-free --moves 4-24"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from carom import PuzzleError
from carom.api.checking import Check, check_within, level_files, moves_of
from carom.api.reading import raised
from carom.api.searching import Budget
from carom.cli import arguments
from carom.cli.output import BAD_INPUT, FAULT, INTERRUPTED, STOPPED, print_json, worst
from carom.cli.progress import Meter
from carom.model.errors import origin, printable

CODES = {"ok": 0, "failed": FAULT, "stopped": STOPPED, "error": BAD_INPUT}


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    add = parser.add_argument
    add("--moves", metavar="N|A-B", help="the optimum must be in this range")
    add("--unique", action="store_true", help="there must be only one optimal move sequence")
    add("--trap-free", action="store_true", help="a player must never get stuck")
    arguments.add_limits(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help="only the levels that do not pass")
    form.add_argument("--json", action="store_true", help="one JSON object for each level")


def run(options: Namespace) -> int:
    wishes = options.moves and moves_of(options.moves), options.unique, options.trap_free
    options.input = [file for source in options.input for file in level_files(source)]
    counts, numbers = Counter[str](), Counter[str | None]()
    with Meter(lambda: arguments.count_lines(options)) as meter:
        for entry in arguments.entries(options):
            budget = Budget(options.time_limit, options.memory_limit, progress=meter.without_bound)
            try:
                found = check_within(budget, raised(entry), *wishes)
            except PuzzleError as error:
                message = str(error).removeprefix(f"{error.source}").lstrip(",: ")
                found = Check(status="error", message=message, **origin(entry))
            counts[found.status] += 1
            numbers[found.source] += 1
            if options.json:
                print_json(found.to_json() | {"number": numbers[found.source]})
            elif not (options.quiet and found.ok):
                print(printable(_line(found, numbers[found.source])), flush=True)
            meter.advance()
            if found.reason == "interrupt":
                return INTERRUPTED
    return worst(0, *map(CODES.__getitem__, counts))


def _line(found: Check, number: int) -> str:
    """`number` is the level's place in its file."""
    name = f"level {number}" + ("" if found.id is None else f" ({found.id})")
    status = "ok" if found.ok else found.status.upper()
    return ": ".join(filter(None, [found.source, name, status, found.message]))
