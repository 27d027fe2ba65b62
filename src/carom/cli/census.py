"""Solve every placement of the robots at once, and show the hardest.

It takes two to four sliding robots and one goal, on a board of up to 16×16 cells.

examples:
  carom census '1A 2B 3C 4A red=0,0 green=3,4 blue=5,5 target=red-circle'
  carom census --json level.txt"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from carom import Census, PuzzleError, census
from carom.cli import arguments
from carom.cli.describing import heading, print_scene, sketch
from carom.cli.output import BAD_INPUT, STOPPED, complain, print_json, say, translated
from carom.cli.progress import Meter
from carom.formats.entries import raised
from carom.model.errors import error_text, origin
from carom.model.messages import Message
from carom.model.moves import count_moves
from carom.ricochet.shorthand import one_line
from carom.search.budget import stop_message

BAR = 40


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    arguments.add_limits(parser)
    arguments.add_threads(parser)
    parser.add_argument(
        "--json", action="store_true", help=Message("one JSON object for each puzzle")
    )


def run(options: Namespace) -> Iterator[int]:
    limits = {"time_limit": options.time_limit, "memory_limit": options.memory_limit}
    limits["threads"] = options.threads
    with Meter(lambda: arguments.count_lines(options)) as meter:
        for entry in arguments.entries(options):
            try:
                found = census(raised(entry), lookups=False, progress=meter.without_bound, **limits)
            except (PuzzleError, TimeoutError, MemoryError) as error:
                status = error.status if isinstance(error, PuzzleError) else "stopped"
                yield BAD_INPUT if status == "error" else STOPPED
                message = error_text(error) or stop_message("memory")
                complain(message)
                if options.json:
                    print_json(origin(entry) | {"status": status, "message": message})
            else:
                if options.json:
                    print_json({"status": "counted"} | found.to_json())
                else:
                    print(end="\n" if meter.done else "")
                    _show(found)
            meter.advance()


def _show(found: Census) -> None:
    total = sum(found.counts) + found.unsolvable
    print(translated(heading(found.puzzle)))
    print(say("{count:,} placements, with the helpers alike.", count=total))
    print(say("Moves   Placements"))
    for moves, count in enumerate(found.counts):
        print(f"{moves:5}  {count:11,}  {'#' * round(BAR * count / max(found.counts))}".rstrip())
    print(f" {say('none')}  {found.unsolvable:11,}")
    if found.hardest:
        print(say("The hardest take {moves}:", moves=count_moves(len(found.counts) - 1)))
        print_scene(sketch(found.hardest[0], ()))
    for puzzle in found.hardest:
        print(one_line(puzzle), flush=True)
