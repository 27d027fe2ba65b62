"""`solve --json` for the contests' small boards, where the way by a Result takes far longer.

A test holds each line to the one that the long way gives.
"""

import json
from collections.abc import Iterator
from functools import lru_cache
from time import perf_counter

from carom.api.contest import SMALL
from carom.model.board import BLOCK, Board
from carom.model.geometry import DIRECTIONS, Cell
from carom.model.moves import Move
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.rules import IMPLIED, rules_for
from carom.search.budget import Unmetered
from carom.search.kernels import pivot, runs

_UNMETERED = Unmetered()
_MOVES_KEPT = 4096
_quoted = lru_cache(1)(json.dumps)


def json_line(puzzle: Puzzle) -> str | None:
    """The line for a puzzle that a reader has checked, or None if it is of another kind."""
    began, board, (name, cells) = perf_counter(), puzzle.board, puzzle.robots[0]
    if (
        not (board.only_blocks_and_ice and len(puzzle.robots) == len(puzzle.goals) == 1)
        or puzzle.rules != IMPLIED.get(len(cells))
        or len(board.cells) > SMALL
        or puzzle.settings
        or puzzle.goals[0].cell in cells
    ):
        return None
    shape = board.cells, board.rows, board.cols
    start, goal = board.index(cells[-1]), board.index(puzzle.goals[0].cell)
    if len(cells) == 1:
        actions = runs.search(*shape, start, goal, _UNMETERED, True)
        moves = _slides(board, name, start, actions or b"")
    else:
        actions = pivot.search(*shape, start, cells[1][0] - cells[0][0], goal, _UNMETERED, True)
        moves = _pivots(name, cells, actions or b"")
    status, length = ("solved", len(actions)) if actions else ("unsolvable", -1)
    source = f'"source": {_quoted(puzzle.source)}, ' if puzzle.source else ""
    return (
        f'{{"id": {"null" if puzzle.id is None else json.dumps(puzzle.id)}, "status": "{status}", '
        f'"length": {length}, "cost": {length}, "lower_bound": {length if actions else "null"}, '
        f'"seconds": {perf_counter() - began:.6f}, "moves": [{", ".join(moves)}], '
        f'{source}"rules": "{puzzle.rules}", "must_turn": false, "no_rebounds": false}}'
    )


def _slides(board: Board, name: str, at: int, actions: bytes) -> Iterator[str]:
    cells, cols = board.cells, board.cols
    for direction in actions:
        step, before = (-cols, cols, -1, 1)[direction], divmod(at, cols)
        room = (before[0], board.rows - 1 - before[0], before[1], cols - 1 - before[1])[direction]
        while room and cells[at + step] != BLOCK:
            at, room = at + step, room - 1
        yield _slide(name, direction, before, divmod(at, cols))


@lru_cache(_MOVES_KEPT)
def _slide(name: str, direction: int, before: Cell, after: Cell) -> str:
    return json.dumps(Move(name, DIRECTIONS[direction], (before,), (after,)).to_json())


def _pivots(name: str, cells: tuple[Cell, ...], actions: bytes) -> Iterator[str]:
    for action in actions:
        text, cells = _pivot(name, cells, action)
        yield text


@lru_cache(_MOVES_KEPT)
def _pivot(name: str, cells: tuple[Cell, ...], action: int) -> tuple[str, tuple[Cell, ...]]:
    """A legal move is the same on any board, so the rules make it on an empty one."""
    board = Board.of(cells[1][0] + 2, cells[1][1] + 2)
    rules = rules_for(Puzzle(board, (Robot(name, cells),), (Goal(cells[0]),), rules=IMPLIED[2]))
    move, _ = rules.play(rules.start, action)
    return json.dumps(move.to_json()), move.after
