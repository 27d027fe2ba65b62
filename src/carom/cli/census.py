"""Solve every placement of the robots at once, and show the hardest.

It takes two to four sliding robots and one goal, on up to 16×16 cells without barriers.

examples:
  carom census '1A 2B 3C 4A red=0,0 green=3,4 blue=5,5 target=red-circle'
  carom census --json level.txt"""

from argparse import ArgumentParser, Namespace

from carom import Census, PuzzleError, census
from carom.api.describing import heading, one_line, sketch
from carom.api.reading import raised
from carom.cli import arguments
from carom.cli.output import BAD_INPUT, STOPPED, complain, print_json, print_scene, worst
from carom.cli.progress import Meter
from carom.model.errors import origin
from carom.model.moves import count_moves

BAR = 40


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    arguments.add_limits(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object for each puzzle")


def run(options: Namespace) -> int:
    code, limits = 0, {key: getattr(options, key) for key in ("time_limit", "memory_limit")}
    with Meter(lambda: arguments.count_lines(options)) as meter:
        for entry in arguments.entries(options):
            try:
                found = census(raised(entry), lookups=False, progress=meter.without_bound, **limits)
            except (PuzzleError, TimeoutError, MemoryError) as error:
                is_bad = isinstance(error, PuzzleError)
                code = worst(code, BAD_INPUT if is_bad else STOPPED)
                complain(str(error))
                if options.json:
                    status = "error" if is_bad else "stopped"
                    print_json(origin(entry) | {"status": status, "message": str(error)})
            else:
                if options.json:
                    print_json({"status": "counted"} | found.to_json())
                else:
                    print(end="\n" if meter.done else "")
                    _show(found)
            meter.advance()
    return code


def _show(found: Census) -> None:
    total = sum(found.counts) + found.unsolvable
    print(heading(found.puzzle))
    left_out = ", and the must-turn rule left out" * found.puzzle.must_turn
    print(f"{total:,} placements, with the helpers alike{left_out}.")
    print(f"Moves  {'Placements':>11}")
    for moves, count in enumerate(found.counts):
        print(f"{moves:5}  {count:11,}  {'#' * round(BAR * count / max(found.counts))}".rstrip())
    print(f" none  {found.unsolvable:11,}")
    if found.hardest:
        print(f"The hardest take {count_moves(len(found.counts) - 1)}:")
        print_scene(sketch(found.hardest[0], ()))
    for puzzle in found.hardest:
        print(one_line(puzzle), flush=True)
