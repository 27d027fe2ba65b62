"""An order for puzzles, checked before any work is done."""

from collections.abc import Iterator, Mapping
from copy import copy
from math import inf, perm
from random import Random
from typing import Any, NamedTuple

from carom.design.board_wishes import BoardWishes
from carom.formats.grids import template
from carom.model.errors import PuzzleError, quote
from carom.model.limits import check_robot_count, check_size
from carom.model.messages import Message, either, joined
from carom.model.moves import measure
from carom.rules import rule_sets
from carom.rules.base import Rules
from carom.rules.drafts import Drafts

MAX_CELLS = 1_000_000
MAX_TRAP_FREE_POSITIONS = 20_000_000
UNBOUNDED = 10**9

Moves = int | tuple[int, int] | range | str  # a number, or a range such as "15-20"


class Kind(NamedTuple):
    """A kind of puzzle that can be ordered."""

    name: str
    rules: type[Rules]
    drafts: type[Drafts]
    is_contest: bool = False  # Its boards must keep to the form of a contest's input.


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
        *,
        ramp: bool = False,
        lean: bool = False,
        catching_goal: bool = False,
        symmetry: str | None = None,
        tiles: Any = (),
        like: Any = None,
        wrong_turns: int = 0,
        difficulty: float = 0,
    ) -> None:
        """Raises PuzzleError for an order that makes no sense, or that no puzzle can meet."""
        self.kind, rules, drafts, is_contest = kind if isinstance(kind, Kind) else kind_named(kind)
        self.hardest, self.unique, self.trap_free = hardest, unique, trap_free
        self.ramp, self.lean = ramp, lean
        self.wrong_turns, self.difficulty = wrong_turns, difficulty
        for name, value in (("wrong_turns", wrong_turns), ("difficulty", difficulty)):
            if type(value) not in (int, float) or not 0 <= value < UNBOUNDED:
                raise PuzzleError(Message("{key} cannot be {value}", key=name, value=quote(value)))
        fixed = None if like is None else template.read(like, rules.name)
        self.warnings = list(fixed.warnings if fixed else ())
        usual = (fixed.board.rows, fixed.board.cols) if fixed else (drafts.usual_side,) * 2
        rows, cols = usual if size is None else _pair(size, "x×X*", Message("the size"), "12x12")
        if fixed and (rows, cols) != usual:
            raise PuzzleError(
                Message(
                    "the template is {own_rows}×{own_cols}, not {rows}×{cols}",
                    own_rows=usual[0],
                    own_cols=usual[1],
                    rows=rows,
                    cols=cols,
                )
            )
        robots = (drafts.usual_robots or rules.robot_counts[0]) if robots is None else robots
        if type(robots) is not int or robots < 1:
            raise PuzzleError(
                Message("robots must be a whole number from 1 up, not {value}", value=quote(robots))
            )
        check_size(rows, cols)
        check_robot_count(robots, rows * cols)
        if rows * cols > MAX_CELLS:
            raise PuzzleError(
                Message(
                    "a {rows}×{cols} board is past the limit of a million cells to generate",
                    rows=rows,
                    cols=cols,
                )
            )
        settings = {**drafts.usual_settings, **rules.read_options(options or {})}
        self.drafts = drafts(rules, rows, cols, robots, settings)
        self.board = BoardWishes(self.drafts, catching_goal, symmetry, tiles, fixed)
        if (lean or not self.board.is_plain) and (drafts.has_own_boards or is_contest):
            raise PuzzleError(
                Message("the boards of {kind} have their own form, which must stay", kind=self.kind)
            )
        self.sample = self.board.first(Random(0))
        self.priced = rules.of(self.sample).priced
        if hardest and (moves is not None or ramp):
            raise PuzzleError(Message("ask for a number of moves or for the hardest, not both"))
        if moves is not None:
            self.least, self.most = moves_of(moves)
        else:
            self.least, self.most = (1, UNBOUNDED) if hardest else self.drafts.usual_moves()
        self._check()

    def wishes(self) -> Message:
        """List what was ordered, as in "15 to 20 moves, one solution"."""
        span = Message("{least} to {most}", least=self.least, most=self.most)
        if self.hardest:
            wishes = [Message("a route")]
        elif self.least == self.most:
            wishes = [measure(self.most, self.priced)]
        elif self.priced:
            wishes = [Message("a cost of {cost}", cost=span)]
        else:
            wishes = [Message("{n} moves", n=span)]
        if self.unique:
            wishes.append(Message("one solution"))
        if self.trap_free:
            wishes.append(Message("no traps"))
        if self.board.tiles:
            wishes.append(Message("a use for each tile"))
        if self.wrong_turns:
            wishes.append(Message("{count} tempting wrong turns", count=self.wrong_turns))
        if self.difficulty:
            wishes.append(Message("a difficulty of {points:g}", points=self.difficulty))
        return joined(wishes)

    def at_least(self, difficulty: float) -> "Order":
        """The same order, for puzzles of that difficulty or more, if that is known."""
        order = copy(self)
        order.difficulty = max(self.difficulty, difficulty if difficulty < inf else 0)
        return order

    def steps_of_ramp(self, count: int) -> Iterator["Order"]:
        """An order for each of so many puzzles, for just its number of moves."""
        for number in range(count):
            rise = number * (self.most - self.least) / max(1, count - 1)
            step = copy(self)
            step.least = step.most = self.least + int(rise + 0.5)
            yield step

    def _check(self) -> None:
        drafts = self.drafts
        size = f"{drafts.rows}×{drafts.cols}"
        # Tiles that change multiply the positions.
        sample = drafts.rules.of(self.sample)
        positions = None if sample.tiles_now(sample.start) else drafts.most_positions()
        needed = self.most if self.ramp else self.least
        if positions is not None and needed >= positions:
            cause = Message(
                "no puzzle on a {size} board takes {amount}: "
                "it has at most {positions:,} positions, and a shortest route repeats none",
                size=size,
                amount=measure(needed, self.priced),
                positions=positions,
            )
            raise PuzzleError(cause)
        if self.wrong_turns > (self.least if self.ramp else self.most) and not self.priced:
            raise PuzzleError(Message("a route has no more wrong turns than it has moves"))
        placements = perm(drafts.rows * drafts.cols, drafts.robots)
        if self.trap_free and placements > MAX_TRAP_FREE_POSITIONS:
            cause = Message(
                "{count} robots on a {size} board have too many positions "
                "to prove that none is a trap",
                count=drafts.robots,
                size=size,
            )
            raise PuzzleError(cause)
        if self.difficulty and placements > MAX_TRAP_FREE_POSITIONS:
            raise PuzzleError(Message("there are too many positions to measure the difficulty"))
        if (self.least if self.ramp else self.most) < drafts.fewest_moves():
            cause = Message(
                "crossing a {size} board takes {count} moves",
                size=size,
                count=drafts.fewest_moves(),
            )
            raise PuzzleError(cause)


def moves_of(value: Any) -> tuple[int, int]:
    least, most = _pair(value, "-–~", Message("the moves"), either(["20", "15-20"]))
    if least > most:
        raise PuzzleError(Message("the moves {least}-{most} run backwards", least=least, most=most))
    return least, most


def kind_named(name: str) -> Kind:
    found = isinstance(name, str) and (kinds(installed=False).get(name) or kinds().get(name))
    if not found:
        raise PuzzleError(
            Message(
                "there is no kind named {name}",
                name=quote(name),
                hint=Message("use {choices}", choices=", ".join(kinds())),
            )
        )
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
        raise PuzzleError(
            Message(
                "{what} must look like {example}, from 1 up, not {value}",
                what=what,
                example=example,
                value=quote(value),
            )
        )
    return parts[0], parts[-1]
