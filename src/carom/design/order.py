"""An order for puzzles, checked before any work is done."""

from dataclasses import dataclass
from math import perm
from typing import Any

from carom.design.survey import states_per_placing
from carom.formats import tiles
from carom.model.errors import PuzzleError, quote
from carom.model.limits import check_robot_count, check_size
from carom.rules.route import count_moves

KINDS = ("slide", "pivot", "game")
DEFAULT_SIDE = 10
MAX_CELLS = 1_000_000
MAX_TRAP_FREE_POSITIONS = 20_000_000
UNBOUNDED = 10**9


@dataclass(frozen=True, kw_only=True)
class Order:
    """The optimum lies from `least` to `most`. With `hardest`, it is as high as time allows."""

    kind: str
    rows: int
    cols: int
    robots: int
    least: int
    most: int
    hardest: bool
    unique: bool
    trap_free: bool
    must_turn: bool
    no_rebounds: bool

    def __str__(self) -> str:
        span = "" if self.least == self.most else f"{self.least} to "
        wishes = ["a route" if self.hardest else span + count_moves(self.most)]
        wishes += ["one solution"] * self.unique + ["no traps"] * self.trap_free
        return " and ".join(wishes)


def order_of(
    kind: str,
    *,
    size: Any = None,
    moves: Any = None,
    robots: int | None = None,
    hardest: bool = False,
    unique: bool = False,
    trap_free: bool = False,
    must_turn: bool | None = None,
    no_rebounds: bool = False,
) -> Order:
    """Raises PuzzleError for an order that makes no sense, or that no puzzle can meet."""
    if kind not in KINDS:
        raise PuzzleError(f"there is no kind named {quote(kind)}; use {', '.join(KINDS)}")
    is_game = kind == "game"
    side = tiles.SIDE if is_game else DEFAULT_SIDE
    rows, cols = (side, side) if size is None else _pair(size, "x×X*", "the size", "12x12")
    robots = (4 if is_game else 1) if robots is None else robots
    if type(robots) is not int or robots < 1:
        raise PuzzleError(f"robots must be a whole number from 1 up, not {quote(robots)}")
    if hardest and moves is not None:
        raise PuzzleError("ask for a number of moves or for the hardest, not both")
    if moves is not None:
        least, most = _pair(moves, "-–~", "the moves", "20 or 15-20")
    else:
        least, most = (1, UNBOUNDED) if hardest else _usual_moves(kind, rows, cols)
    order = Order(
        kind=kind,
        rows=rows,
        cols=cols,
        robots=robots,
        least=least,
        most=most,
        hardest=hardest,
        unique=unique,
        trap_free=trap_free,
        must_turn=is_game if must_turn is None else must_turn,
        no_rebounds=no_rebounds,
    )
    check_size(rows, cols)
    check_robot_count(robots, rows * cols)
    if fault := _fault_of(order):
        raise PuzzleError(fault)
    return order


def _pair(value: Any, separators: str, what: str, example: str) -> tuple[int, int]:
    """Two numbers from 1 up, given as one, as two, as a range, or as text."""
    parts = value
    if isinstance(value, str):
        words = value.translate(dict.fromkeys(map(ord, separators), "\0")).split("\0")
        parts = [int(w) if w.strip().isdecimal() and len(w) < 12 else None for w in words]
    elif isinstance(value, range) and value and value.step == 1:
        parts = [value[0], value[-1]]
    elif not isinstance(value, list | tuple):
        parts = [value]
    if len(parts) not in (1, 2) or not all(type(n) is int and 0 < n < UNBOUNDED for n in parts):
        raise PuzzleError(f"{what} must look like {example}, from 1 up, not {quote(value)}")
    return parts[0], parts[-1]


def _usual_moves(kind: str, rows: int, cols: int) -> tuple[int, int]:
    short = min(rows, cols)
    if kind == "pivot":
        return max(1, rows + cols - 3 + short // 5), rows + cols + short
    return (6, 12) if kind == "game" else (short, 2 * short)


def _fault_of(order: Order) -> str | None:
    rows, cols, robots = order.rows, order.cols, order.robots
    board = f"a {rows}×{cols} board"
    # A shortest route visits no position twice.
    states = states_per_placing(robots, order.must_turn, order.no_rebounds)
    positions = 2 * rows * cols if order.kind == "pivot" else states * perm(rows * cols, robots)
    faults = [
        (order.least > order.most, f"the moves {order.least}-{order.most} run backwards"),
        (rows * cols > MAX_CELLS, f"{board} is past the limit of a million cells to generate"),
        (rows * cols <= robots, f"{board} has no room for the robots and a goal"),
        (
            order.least >= positions,
            f"no puzzle on {board} takes {count_moves(order.least)}: "
            f"it has at most {positions:,} positions, and a shortest route repeats none",
        ),
        (
            order.trap_free and robots > 1 and positions // states > MAX_TRAP_FREE_POSITIONS,
            f"{robots} robots on {board} have too many positions to prove that none is a trap",
        ),
    ]
    if order.kind == "game":
        faults += [
            ((rows, cols) != (tiles.SIDE, tiles.SIDE), "the printed boards are 16×16"),
            (robots > len(tiles.ROBOT_NAMES), "the game has 1 to 5 robots"),
        ]
    if order.kind == "pivot":
        faults += [
            (robots > 1, "pivot has one robot only"),
            (order.must_turn or order.no_rebounds, "pivot has no must-turn or no-rebounds rule"),
            (cols < 2 or rows * cols < 3, f"{board} is too narrow for a pivot robot"),
            (order.most < rows + cols - 3, f"crossing {board} takes {rows + cols - 3} moves"),
        ]
    return next((fault for applies, fault in faults if applies), None)
