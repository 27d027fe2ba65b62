"""The two contest problems: which boards they allow, and the right answers."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from carom.formats.grid_writer import rows_of
from carom.formats.reading import parse
from carom.formats.writing import convert
from carom.model.board import BLOCK
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.search import engine
from carom.search.budget import Budget

MAX_SIDE = 100


class Contest(NamedTuple):
    title: str
    min_side: int
    is_square: bool
    has_route: bool  # whether the problem promises one
    examples: tuple[str, ...]


CONTESTS = {  # by their rules
    "slide": Contest(
        "Programmers 169199, slide",
        3,
        is_square=False,
        has_route=False,
        examples=("...D..R .D.G... ....D.D D....D. ..D....", ".D.R .... .G.. ...D"),
    ),
    "pivot": Contest(
        "Programmers 60063, pivot",
        5,
        is_square=True,
        has_route=True,
        examples=("00011 00010 01011 11001 00000",),
    ),
}


def as_argument(puzzle: Puzzle) -> list[Any]:
    """The board as `solution` receives it."""
    rows: list[Any] = json.loads(convert(puzzle, "python"))
    return rows


@lru_cache(4096)
def optimum(puzzle: Puzzle) -> int:
    return engine.optimum(rules_for(puzzle), Budget())


def is_legal(puzzle: Puzzle, rules: str) -> bool:
    """Whether the problem allows this board. A right program may do anything on another."""
    contest, board = CONTESTS[rules], puzzle.board
    return (
        puzzle.rules == rules
        and board.only_blocks_and_ice
        and all(contest.min_side <= side <= MAX_SIDE for side in (board.rows, board.cols))
        and (board.rows == board.cols or not contest.is_square)
        and puzzle.goals[0].cell not in puzzle.robots[0].cells
        and (not contest.has_route or optimum(puzzle) > 0)
    )


def legal_board(rows: Any, rules: str) -> Puzzle | None:
    """The puzzle of those rows, if they are a board that the problem allows, in its own form."""
    with suppress(PuzzleError):
        puzzle = parse(rows)
        is_own_form = rows_of(puzzle)[0][0].isdigit() == CONTESTS[rules].examples[0][0].isdigit()
        return puzzle if is_legal(puzzle, rules) and is_own_form else None
    return None


def size_of(puzzle: Puzzle) -> tuple[int, int]:
    """The cells and the blocks, by which one board is smaller than another."""
    return len(puzzle.board.cells), puzzle.board.cells.count(BLOCK)


def transposed(rows: list[str]) -> list[str]:
    return list(map("".join, zip(*rows, strict=True)))
