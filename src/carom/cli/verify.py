"""Replay moves, and say which is illegal, or that the goal is missed, or how good they are.

examples:
  carom verify board.txt down left up
  carom verify game.json 'red:down blue:left'
  carom solve board.txt | carom verify board.txt -"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from carom.api.verifying import verify
from carom.cli import arguments
from carom.cli.inputs import looks_like_path, read_whole
from carom.cli.output import FAULT, print_json, translated
from carom.model.errors import STANDARD_INPUT, PuzzleError, origin, printable, warnings_of
from carom.model.messages import Message

TYPED_MOVES = Message("the moves")  # what an error calls them if they are in no file


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser, nargs=None)
    parser.add_argument(
        "moves", nargs="+", metavar="MOVES", help=Message("the moves, a file of them, or -")
    )
    arguments.add_limits(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help=Message("only the exit code"))
    form.add_argument("--json", action="store_true", help=Message("one JSON object"))


def run(options: Namespace) -> Iterator[int]:
    if options.input == "-" and options.moves == ["-"]:
        raise PuzzleError(Message("the puzzle and the moves cannot both come from standard input"))
    puzzle = arguments.one_puzzle(options)
    puzzle.check_is_certain()
    name, moves = _moves(" ".join(options.moves))
    try:
        verdict = verify(
            puzzle, moves, time_limit=options.time_limit, memory_limit=options.memory_limit
        )
    except PuzzleError as error:
        error.source = name
        if name is TYPED_MOVES and "." in options.moves[0] and looks_like_path(options.moves[0]):
            raise PuzzleError(
                Message("there is no such file"), source=printable(options.moves[0])
            ) from None
        raise
    yield 0 if verdict.ok else FAULT
    if options.json:
        print_json(origin(puzzle) | verdict.to_json() | warnings_of(puzzle))
    elif not options.quiet:
        print(translated(verdict.message))


def _moves(source: str) -> tuple[str, bytes]:
    if source == "-":
        return STANDARD_INPUT, read_whole(sys.stdin.buffer)
    if os.path.exists(source) and not os.path.isdir(source):
        with open(source, "rb") as file:
            return printable(source), read_whole(file)
    return TYPED_MOVES, os.fsencode(source)
