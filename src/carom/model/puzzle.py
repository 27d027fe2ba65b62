"""A puzzle: a board, its robots, their goals and the rules in force."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, NamedTuple

from carom.model import notebook
from carom.model.board import BLOCK, GROUND_NAMES, HOLE, Board
from carom.model.errors import Doubt, PuzzleError, quote
from carom.model.geometry import Cell, as_cell, as_items, as_text, as_whole, is_listing, show
from carom.model.limits import MAX_ROBOTS, check_robot_count
from carom.model.messages import Message, robot_name

ANY = "any"
COLORS = ("red", "green", "blue", "yellow", "silver", "purple", "orange", "pink")
# Pictures show initials, so each name past the colours takes one of the letters that are left.
ROBOT_NAMES = (
    *COLORS,
    *("alpha", "charlie", "delta", "echo", "foxtrot", "hotel", "juliett", "kilo", "lima"),
    *("mike", "november", "quebec", "tango", "uniform", "victor", "whiskey", "xray", "zulu"),
    *(f"robot{number}" for number in range(1, 7)),
)
assert len(ROBOT_NAMES) == MAX_ROBOTS
DERIVED_KEYS = ("optimal", "length", "moves", "game_id", "deal")  # extras that a change undoes
GAME_ID = r"(?i)[\dA-F]{4}\+[\dA-F]{2}\+[\dA-F]+\+[\dA-F]{2}"
SWITCHES = ("must_turn", "no_rebounds")  # the options that have a field of their own

Setting = bool | int | str


class Robot(NamedTuple):
    """A robot and the cells that it covers at the start."""

    name: str
    cells: tuple[Cell, ...]


class Goal(NamedTuple):
    """A cell on which the named robot, or any robot, must rest."""

    cell: Cell
    robot: str = ANY

    def accepts(self, name: str) -> bool:
        return self.robot in (name, ANY)


@dataclass(frozen=True)
class Puzzle:
    """Two puzzles are equal when they play alike: the fields from `id` on do not count.

    `options` sets the rule set's options, as in `{"breaks": 1}`; those that are off are dropped.
    `extra` holds the unknown keys of the JSON form, each with its value as JSON text.
    `warnings` holds the reader's remarks, and `source` the file that it read. `doubts` are those of
    the remarks that could make it another puzzle, so that no search takes it.

    Every value is checked and made a plain Python one, as the kernels trust them. Whether the rule
    set allows the puzzle is checked when it is played.
    """

    board: Board
    robots: tuple[Robot, ...]
    goals: tuple[Goal, ...]
    _: KW_ONLY
    rules: str = "slide"
    must_turn: bool = False
    no_rebounds: bool = False
    options: Any = ()
    id: str | int | None = field(default=None, compare=False)
    extra: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    source: str | None = field(default=None, compare=False, repr=False)
    doubts: tuple[Doubt, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        self._check(_FIELDS)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "options" not in state:  # pickled in format version 1, when less was checked
            state = vars(Puzzle(**state))
        self.__dict__.update(state)

    @classmethod
    def _of_checked_cells(
        cls, board: Board, robot: tuple[Cell, ...], goal: Cell, rules: str, id: str | int | None
    ) -> "Puzzle":
        """One robot and its goal, for a caller that has made sure that their cells are free."""
        puzzle, name = object.__new__(cls), ROBOT_NAMES[0]
        robots, goals = (Robot(name, robot),), (Goal(goal, name),)
        puzzle.__dict__.update(
            _DEFAULTS, board=board, robots=robots, goals=goals, rules=rules, id=id
        )
        return puzzle

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([robot.name for robot in self.robots])

    @property
    def settings(self) -> dict[str, Setting]:
        """Every option that is on, the two switches included."""
        if not (self.must_turn or self.no_rebounds):
            return dict(self.options)
        return {name: True for name in SWITCHES if getattr(self, name)} | dict(self.options)

    def replace(self, **changes: Any) -> "Puzzle":
        """A copy with some fields or options changed, as in `puzzle.replace(must_turn=True)`.

        If it plays differently, it loses what was only true before: a game ID, and an "optimal".
        """
        if options := {name: changes.pop(name) for name in changes.keys() - _FIELDS}:
            given = changes.get("options", self.options)
            changes["options"] = (*_each(_as_option, _items(given), "options"), *options.items())
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__, **changes)
        other._check(changes)
        if (self.extra or self.id) and other != self:
            if "extra" not in changes:
                other.__dict__["extra"] = tuple(e for e in self.extra if e[0] not in DERIVED_KEYS)
            if "id" not in changes and re.fullmatch(GAME_ID, str(self.id)):
                other.__dict__["id"] = None
        if self.doubts and "extra" in changes and "doubts" not in changes:
            gone = dict(self.extra).keys() - dict(other.extra).keys()
            return other.in_doubt([doubt for doubt in self.doubts if doubt.field not in gone])
        return other

    def in_doubt(self, doubts: Sequence[Doubt]) -> "Puzzle":
        """A copy with those doubts in place of its own. Each is among its warnings too."""
        earlier = {doubt.message for doubt in self.doubts}
        warnings = [warning for warning in self.warnings if warning not in earlier]
        return self.replace(doubts=tuple(doubts), warnings=warnings + [d.message for d in doubts])

    def check_is_certain(self) -> None:
        """Raise PuzzleError if this may not be the puzzle that its author meant."""
        for doubt in self.doubts:
            error = doubt.error(self.source)
            error.id = self.id
            raise error

    def _repr_svg_(self) -> str | None:
        return notebook.picture_of(self)

    def _check(self, changed: Container[str]) -> None:
        if not isinstance(self.board, Board):
            raise PuzzleError(
                Message("a puzzle needs a Board, not {value}", value=quote(self.board)),
                field="board",
            )
        values = self.__dict__
        if "robots" in changed:
            values["robots"] = _each(_as_robot, self.robots, "robots")
        if "goals" in changed:
            values["goals"] = _each(_as_goal, self.goals, "goals")
        if type(self.rules) is not str:
            values["rules"] = as_text(self.rules, Message("the rules"), "rules")
        if "options" in changed and self.options != ():
            self._check_options()
        if not type(self.must_turn) is type(self.no_rebounds) is bool:
            values.update({name: as_switch(values[name], name) for name in SWITCHES})
        if self.id is not None or self.extra != () or self.warnings != ():
            self._check_labels()
        self._check_robots()
        self._check_goals()

    def _check_options(self) -> None:
        options = {name: getattr(self, name) for name in SWITCHES}
        options |= _each(_as_option, _items(self.options), "options")
        for name in SWITCHES:
            self.__dict__[name] = as_switch(options.pop(name), name)
        self.__dict__["options"] = tuple(sorted(item for item in options.items() if item[1]))

    def _check_labels(self) -> None:
        values = self.__dict__
        if self.id is not None and type(self.id) not in (str, int):
            values["id"] = int(self.id) if hasattr(self.id, "__index__") else str(self.id)
        values["extra"] = _each(_as_extra, self.extra, "extra")
        values["warnings"] = _each(_as_warning, self.warnings, "warnings")

    def _check_robots(self) -> None:
        if not self.robots:
            raise PuzzleError(Message("there is no robot"), field="robots")
        check_robot_count(len(self.robots), len(self.board.cells))
        taken: dict[Cell, str] = {}
        for name, cells in self.robots:
            if not cells:
                raise PuzzleError(
                    Message("{name} covers no cell", name=quote(name)), field="robots"
                )
            if not name or name != name.strip() or not name.isprintable() or name == ANY:
                raise PuzzleError(
                    Message("{name} cannot name a robot", name=quote(name)), field="robots"
                )
            if name in taken.values():
                raise PuzzleError(Message("two robots are named {name}", name=name), field="robots")
            for cell in cells:
                self._check_resting_place(cell, name, "robots")
                if cell in taken:
                    cause = Message(
                        "{other} and {name} share a cell, {cell}",
                        other=robot_name(taken[cell]),
                        name=robot_name(name),
                        cell=show(cell),
                    )
                    raise PuzzleError(cause, field="robots")
                taken[cell] = name

    def _check_goals(self) -> None:
        if not self.goals:
            raise PuzzleError(Message("there is no goal"), field="goals")
        taken: set[Cell] = set()
        for cell, name in self.goals:
            self.board.check_inside(cell, Message("a goal"), "goals")
            if name != ANY and name not in self.names:
                raise PuzzleError(
                    Message(
                        "the goal at {cell} is for {name}, but the robots are {choices}",
                        cell=show(cell),
                        name=quote(name),
                        choices=", ".join(self.names),
                    ),
                    field="goals",
                )
            if self.board.ground(cell) == BLOCK:
                raise PuzzleError(
                    Message("the goal at {cell} is on a block", cell=show(cell)), field="goals"
                )
            if cell in taken:
                raise PuzzleError(Message("two goals share {cell}", cell=show(cell)), field="goals")
            taken.add(cell)

    def _check_resting_place(self, cell: Cell, name: str, key: str) -> None:
        self.board.check_inside(cell, robot_name(name), key)
        ground = self.board.ground(cell)
        if ground in (BLOCK, HOLE) or (self.board.barriers and cell in self.board.barrier_at):
            what = GROUND_NAMES.get(ground) or Message("a barrier")
            raise PuzzleError(
                Message(
                    "{name} starts on {what}, at {cell}",
                    name=robot_name(name),
                    what=what,
                    cell=show(cell),
                ),
                field=key,
            )


_FIELDS = frozenset(each.name for each in fields(Puzzle))
_DEFAULTS = {each.name: each.default for each in fields(Puzzle)}


def as_switch(value: Any, name: str) -> bool:
    if isinstance(value, str):
        value = {"true": True, "false": False}.get(value.strip().lower(), value)
    if is_listing(value) or value not in (None, False, True):
        raise PuzzleError(
            Message("{what} must be true or false, not {value}", what=name, value=quote(value)),
            field=name,
        )
    return bool(value)


def _items(options: Any) -> Any:
    return options.items() if isinstance(options, Mapping) else options


def _each(convert: Any, values: Any, key: str) -> tuple[Any, ...]:
    return tuple(map(convert, values if type(values) is tuple else as_items(values, key, key)))


def _pair(value: Any, what: str, key: str) -> Any:
    if not is_listing(value) or len(value) != 2:
        raise PuzzleError(
            Message(
                "each of the {key} must be {what}, not {value}",
                key=key,
                what=what,
                value=quote(value),
            ),
            field=key,
        )
    return value


def _as_robot(value: Any) -> Robot:
    name, cells = (
        value if type(value) is Robot else _pair(value, Message("a name and cells"), "robots")
    )
    name = as_text(name, Message("a robot's name"), "robots")
    cells = cells if type(cells) is tuple else as_items(cells, Message("a robot's cells"), "robots")
    return Robot(
        name, tuple(sorted([as_cell(c, Message("a robot's place"), "robots") for c in cells]))
    )


def _as_goal(value: Any) -> Goal:
    cell, robot = (
        value if type(value) is Goal else _pair(value, Message("a cell and a robot"), "goals")
    )
    return Goal(
        as_cell(cell, Message("a goal"), "goals"),
        as_text(robot, Message("a goal's robot"), "goals"),
    )


def _as_option(item: Any) -> tuple[str, Setting]:
    name, value = _pair(item, Message("a name and a value"), "options")
    name = as_text(name, Message("an option's name"), "options")
    value = value.item() if getattr(value, "ndim", None) == 0 else value
    if value is None or type(value) in (bool, str):
        return name, value or False
    return name, as_whole(value, name, name)


def _as_extra(item: Any) -> tuple[str, str]:
    key, text = _pair(item, Message("a key and JSON text"), "extra")
    return as_text(key, Message("a key"), "extra"), as_text(
        text, Message("the JSON text of {key}", key=key), "extra"
    )


def _as_warning(value: Any) -> str:
    return value if isinstance(value, Message) else str(value)
