"""Replay moves, and say which is illegal, or that the goal is missed, or how good they are.

examples:
  carom verify board.txt down left up
  carom verify game.json 'red:down blue:left'
  carom solve board.txt | carom verify board.txt -"""

import os
import sys
from argparse import ArgumentParser, Namespace

from carom.api.reading import looks_like_path, read_whole
from carom.api.verifying import verify
from carom.cli import arguments
from carom.cli.output import FAULT, print_json
from carom.model.errors import STANDARD_INPUT, PuzzleError, origin, printable


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser, nargs=None)
    parser.add_argument("moves", nargs="+", metavar="MOVES", help="the moves, a file of them, or -")
    arguments.add_limits(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help="only the exit code")
    form.add_argument("--json", action="store_true", help="one JSON object")


def run(options: Namespace) -> int:
    if options.input == "-" and options.moves == ["-"]:
        raise PuzzleError("the puzzle and the moves cannot both come from standard input")
    puzzle = arguments.one_puzzle(options)
    name, moves = _moves(" ".join(options.moves))
    try:
        verdict = verify(
            puzzle, moves, time_limit=options.time_limit, memory_limit=options.memory_limit
        )
    except PuzzleError as error:
        error.source = name
        if name == "the moves" and "." in options.moves[0] and looks_like_path(options.moves[0]):
            raise PuzzleError("there is no such file", source=printable(options.moves[0])) from None
        raise
    if options.json:
        print_json(origin(puzzle) | verdict.to_json())
    elif not options.quiet:
        print(verdict.message)
    return 0 if verdict.ok else FAULT


def _moves(source: str) -> tuple[str, bytes]:
    if source == "-":
        return STANDARD_INPUT, read_whole(sys.stdin.buffer)
    if os.path.exists(source) and not os.path.isdir(source):
        with open(source, "rb") as file:
            return printable(source), read_whole(file)
    return "the moves", os.fsencode(source)
