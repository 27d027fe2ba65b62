"""An order for puzzles, checked before any work is done."""

from collections.abc import Iterator, Mapping
from copy import copy
from math import perm
from random import Random
from typing import Any, NamedTuple

from carom.design.layout import Layout
from carom.formats import template
from carom.model.errors import PuzzleError, quote
from carom.model.limits import check_robot_count, check_size
from carom.model.moves import measure
from carom.rules import rule_sets
from carom.rules.base import Rules
from carom.rules.drafts import Drafts

MAX_CELLS = 1_000_000
MAX_TRAP_FREE_POSITIONS = 20_000_000
UNBOUNDED = 10**9


class Kind(NamedTuple):
    """One that is not ordered by its name."""

    name: str
    rules: type[Rules]
    drafts: type[Drafts]


def kinds(installed: bool = True) -> dict[str, tuple[type[Rules], type[Drafts]]]:
    """What can be ordered. A plug-in cannot take a built-in kind's name."""
    found: dict[str, tuple[type[Rules], type[Drafts]]] = {}
    for rules in rule_sets(installed):
        for name, drafts in rules.kinds().items():
            found.setdefault(name, (rules, drafts))
    return found


class Order:
    """The optimum lies from `least` to `most`. With `hardest`, it is as high as time allows."""

    def __init__(
        self,
        kind: str | Kind,
        size: Any = None,
        moves: Any = None,
        robots: int | None = None,
        hardest: bool = False,
        unique: bool = False,
        trap_free: bool = False,
        options: Mapping[str, Any] | None = None,
        barriers: bool = False,
        *,
        ramp: bool = False,
        lean: bool = False,
        catching_goal: bool = False,
        symmetry: str | None = None,
        tiles: Any = (),
        like: Any = None,
    ) -> None:
        """Raises PuzzleError for an order that makes no sense, or that no puzzle can meet."""
        self.kind, rules, drafts = kind if isinstance(kind, Kind) else _kind_named(kind)
        self.hardest, self.unique, self.trap_free = hardest, unique, trap_free
        self.ramp, self.lean = ramp, lean
        fixed = None if like is None else template.read(like, rules.name)
        self.warnings = list(fixed.warnings if fixed else ())
        usual = (fixed.board.rows, fixed.board.cols) if fixed else (drafts.usual_side,) * 2
        rows, cols = usual if size is None else _pair(size, "x×X*", "the size", "12x12")
        if fixed and (rows, cols) != usual:
            raise PuzzleError(f"the template is {usual[0]}×{usual[1]}, not {rows}×{cols}")
        robots = (drafts.usual_robots or rules.robot_counts[0]) if robots is None else robots
        if type(robots) is not int or robots < 1:
            raise PuzzleError(f"robots must be a whole number from 1 up, not {quote(robots)}")
        check_size(rows, cols)
        check_robot_count(robots, rows * cols)
        if rows * cols > MAX_CELLS:
            raise PuzzleError(
                f"a {rows}×{cols} board is past the limit of a million cells to generate"
            )
        settings = {**drafts.usual_settings, **rules.read_options(options or {})}
        self.drafts = drafts(rules, rows, cols, robots, settings)
        if barriers:
            self.drafts.with_barriers()
        self.layout = Layout(self.drafts, catching_goal, symmetry, tiles, fixed)
        if (lean or not self.layout.is_plain) and (drafts.has_own_boards or isinstance(kind, Kind)):
            raise PuzzleError(f"the boards of {self.kind} have their own form, which must stay")
        self.sample = self.layout.first(Random(0))
        self.priced = rules(self.sample).priced
        if hardest and (moves is not None or ramp):
            raise PuzzleError("ask for a number of moves or for the hardest, not both")
        if moves is not None:
            self.least, self.most = moves_of(moves)
        else:
            self.least, self.most = (1, UNBOUNDED) if hardest else self.drafts.usual_moves()
        self._check()

    def __str__(self) -> str:
        most = measure(self.most, self.priced)
        if self.least != self.most:
            most = most.replace(str(self.most), f"{self.least} to {self.most}")
        wishes = ["a route" if self.hardest else most]
        wishes += ["one solution"] * self.unique + ["no traps"] * self.trap_free
        return " and ".join(wishes + ["a use for each tile"] * bool(self.layout.tiles))

    def steps_of_ramp(self, count: int) -> Iterator["Order"]:
        """An order for each of so many puzzles, for just its number of moves."""
        for number in range(count):
            step, rise = copy(self), number * (self.most - self.least) / max(1, count - 1)
            step.least = step.most = self.least + int(rise + 0.5)
            yield step

    def _check(self) -> None:
        drafts, board = self.drafts, f"a {self.drafts.rows}×{self.drafts.cols} board"
        positions = drafts.most_positions()
        placings = perm(drafts.rows * drafts.cols, drafts.robots)
        needed = self.most if self.ramp else self.least
        if positions is not None and needed >= positions:
            raise PuzzleError(
                f"no puzzle on {board} takes {measure(needed, self.priced)}: "
                f"it has at most {positions:,} positions, and a shortest route repeats none"
            )
        if self.trap_free and placings > MAX_TRAP_FREE_POSITIONS:
            cause = "have too many positions to prove that none is a trap"
            raise PuzzleError(f"{drafts.robots} robots on {board} {cause}")
        if (self.least if self.ramp else self.most) < drafts.fewest_moves():
            raise PuzzleError(f"crossing {board} takes {drafts.fewest_moves()} moves")


def moves_of(value: Any) -> tuple[int, int]:
    least, most = _pair(value, "-–~", "the moves", "20 or 15-20")
    if least > most:
        raise PuzzleError(f"the moves {least}-{most} run backwards")
    return least, most


def _kind_named(name: str) -> Kind:
    if not isinstance(name, str) or not (found := kinds(False).get(name) or kinds().get(name)):
        raise PuzzleError(f"there is no kind named {quote(name)}; use {', '.join(kinds())}")
    return Kind(name, *found)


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
