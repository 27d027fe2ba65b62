"""A puzzle: a board, its robots, their goals and the rules in force."""

import re
from bisect import insort
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, NoReturn

from carom.model.board import BLOCK, Board
from carom.model.errors import Doubt, PuzzleError, quote
from carom.model.geometry import Cell, as_cell, as_items, as_text, as_whole, is_listing, show
from carom.model.limits import MAX_ROBOTS, check_robot_count
from carom.model.messages import Message, robot_name
from carom.model.notebook import ShownInNotebooks
from carom.model.pickling import pickled_from_carom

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
# These keys of `extra` describe the puzzle, so they are no longer true once it is changed.
DERIVED_KEYS = ("optimal", "length", "moves", "game_id", "deal")
GAME_ID = r"(?i)[\dA-F]{4}\+[\dA-F]{2}\+[\dA-F]+\+[\dA-F]{2}"
# These options are also attributes of a Puzzle, and keys of every JSON result.
SWITCHES = ("must_turn", "no_rebounds")

# What errors call the parts of a puzzle. They are built once, as every puzzle's checks pass them.
A_NAME_AND_CELLS = Message("a name and cells")
A_ROBOTS_NAME = Message("a robot's name")
A_ROBOTS_PLACE = Message("a robot's place")
A_CELL_AND_A_ROBOT = Message("a cell and a robot")
A_GOAL = Message("a goal")
A_GOALS_ROBOT = Message("a goal's robot")
A_NAME_AND_A_VALUE = Message("a name and a value")
AN_OPTIONS_NAME = Message("an option's name")

Setting = bool | int | str
Options = Mapping[str, Setting | None] | Iterable[tuple[str, Setting | None]]


@pickled_from_carom
class Robot(NamedTuple):
    """A robot and the cells that it covers at the start."""

    name: str
    cells: tuple[Cell, ...]


@pickled_from_carom
class Goal(NamedTuple):
    """A cell on which the named robot, or any robot, must rest."""

    cell: Cell
    robot: str = ANY

    def accepts(self, name: str) -> bool:
        return self.robot in (name, ANY)


@pickled_from_carom
@dataclass(frozen=True, init=False, repr=False)
class Puzzle(ShownInNotebooks):
    """A board, its robots, their goals, and the rules in force.

    Two puzzles are equal when they play alike, so the fields from `id` on are not compared.
    `extra` holds the unknown keys of the JSON form, each with its value as JSON text. `warnings`
    holds the reader's remarks, and `source` names the file that it read. `doubts` are those of the
    remarks that could make it another puzzle, and no search takes a puzzle that has any.

    Every value is checked and made a plain Python one, because the kernels trust them. Whether the
    rule set allows the puzzle is checked when it is played.
    """

    board: Board
    robots: tuple[Robot, ...]
    goals: tuple[Goal, ...]
    rules: str = "slide"
    _settings: tuple[tuple[str, Setting], ...] = ()  # every option that is on, sorted by name
    alike: tuple[tuple[str, ...], ...] = ()  # groups of robots that can stand in for each other
    id: str | int | None = field(default=None, compare=False)
    extra: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    source: str | None = field(default=None, compare=False)
    doubts: tuple[Doubt, ...] = field(default=(), compare=False)
    _is_from_editor = False

    def __init__(
        self,
        board: Board,
        robots: Iterable[Robot],
        goals: Iterable[Goal],
        *,
        rules: str = "slide",
        must_turn: bool = False,
        no_rebounds: bool = False,
        options: Options = (),
        alike: Iterable[Iterable[str]] = (),
        id: str | int | None = None,
        extra: Iterable[tuple[str, str]] = (),
        warnings: Iterable[str] = (),
        source: str | None = None,
    ) -> None:
        """`options` sets the rule set's options, as in `{"breaks": 1}`."""
        self.__dict__.update(
            board=board,
            robots=robots,
            goals=goals,
            rules=rules,
            alike=alike,
            id=id,
            extra=extra,
            warnings=warnings,
            source=source,
        )
        self._set_options({"must_turn": must_turn, "no_rebounds": no_rebounds}, options)
        self._check(_FIELDS)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "must_turn" in state:  # Older pickles hold the constructor's arguments.
            state = vars(Puzzle(**state))
        self.__dict__.update(state)

    def __repr__(self) -> str:
        shown = {"board": self.board, "robots": self.robots, "goals": self.goals}
        labels = {"rules": self.rules, "options": self.settings, "alike": self.alike, "id": self.id}
        parts = [f"{name}={value!r}" for name, value in shown.items()]
        parts += [
            f"{name}={value!r}" for name, value in labels.items() if value not in (None, {}, ())
        ]
        return f"Puzzle({', '.join(parts)})"

    @classmethod
    def _of_checked_cells(
        cls, board: Board, robot: tuple[Cell, ...], goal: Cell, rules: str, id: str | int | None
    ) -> "Puzzle":
        """Skip the checks, for a caller that knows that the robot's and goal's cells are free."""
        puzzle = object.__new__(cls)
        name = ROBOT_NAMES[0]
        robots, goals = (Robot(name, robot),), (Goal(goal, name),)
        puzzle.__dict__.update(board=board, robots=robots, goals=goals, rules=rules, id=id)
        return puzzle

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([robot.name for robot in self.robots])

    @property
    def settings(self) -> dict[str, Setting]:
        """Every option that is on."""
        return dict(self._settings)

    @property
    def must_turn(self) -> bool:
        return ("must_turn", True) in self._settings

    @property
    def no_rebounds(self) -> bool:
        return ("no_rebounds", True) in self._settings

    @property
    def options(self) -> tuple[tuple[str, Setting], ...]:
        """The options that are on, apart from `must_turn` and `no_rebounds`."""
        return tuple((name, value) for name, value in self._settings if name not in SWITCHES)

    def accepts(self, goal: Goal, name: str) -> bool:
        """Whether that robot meets the goal: it is named there, or is like the one that is."""
        if goal.accepts(name):
            return True
        return any(name in group and goal.robot in group for group in self.alike)

    def _roles(self) -> list[tuple[bool, ...]]:
        """For each robot, which of the goals accept it."""
        return [tuple(self.accepts(goal, name) for goal in self.goals) for name in self.names]

    def in_reading_order(self) -> "Puzzle":
        """Robots that the same goals accept get their names in reading order, as in a grid."""
        roles = self._roles()
        places: dict[tuple[bool, ...], list[tuple[Cell, ...]]] = {role: [] for role in roles}
        for role, robot in zip(roles, self.robots, strict=True):
            insort(places[role], robot.cells)
        cells = [places[role].pop(0) for role in roles]
        return self.replace(robots=tuple(map(Robot, self.names, cells)))

    def replace(self, **changes: Any) -> "Puzzle":
        """A copy with some fields or options changed, as in `puzzle.replace(must_turn=True)`.

        If it plays differently, it loses what was only true before: a game ID, and an "optimal".
        """
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        if not changes.keys() <= _FIELDS:
            switches = {name: getattr(self, name) for name in SWITCHES}
            options = changes.pop("options", self.options)
            by_name = {name: changes.pop(name) for name in changes.keys() - _FIELDS}
            other._set_options(switches, options, by_name)
        other.__dict__.update(changes)
        other._check(changes)

        if (self.extra or self.id) and other != self:
            if "extra" not in changes:
                kept = [(key, text) for key, text in self.extra if key not in DERIVED_KEYS]
                other.__dict__["extra"] = tuple(kept)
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

    def _from_editor(self) -> "Puzzle":
        """A copy that remembers that its legend held a map's names, and not letters."""
        other = self.replace()
        other.__dict__["_is_from_editor"] = True
        return other

    def check_is_certain(self) -> None:
        """Raise PuzzleError if this may not be the puzzle that its author meant."""
        if self.doubts:
            error = self.doubts[0].error(self.source)
            error.id = self.id
            raise error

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
        if self.id is not None or self.extra != () or self.warnings != ():
            self._check_labels()
        check_robot_count(len(self.robots), len(self.board.cells))
        if "robots" in changed:
            self._check_robots()
        if "robots" in changed or "goals" in changed:
            self._check_goals()
        self._check_places()
        if self.alike != ():
            self._check_alike()

    def _set_options(self, *sources: Options) -> None:
        """A later source overrides an earlier one. Options that are off are dropped."""
        settings: dict[str, Setting] = {}
        for source in sources:
            pairs = source.items() if isinstance(source, Mapping) else source
            settings.update(_each(_as_option, pairs, "options"))
        switched_on = [(name, value) for name, value in settings.items() if value]
        self.__dict__["_settings"] = tuple(sorted(switched_on))

    def _check_labels(self) -> None:
        values = self.__dict__
        if self.id is not None and type(self.id) not in (str, int):
            values["id"] = int(self.id) if hasattr(self.id, "__index__") else str(self.id)
        values["extra"] = _each(_as_extra, self.extra, "extra")
        values["warnings"] = _each(_as_warning, self.warnings, "warnings")

    def _check_robots(self) -> None:
        if not self.robots:
            raise PuzzleError(Message("there is no robot"), field="robots")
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
        names = self.names
        taken: set[Cell] = set()
        for cell, name in self.goals:
            if name != ANY and name not in names:
                raise PuzzleError(
                    Message(
                        "the goal at {cell} is for {name}, but the robots are {choices}",
                        cell=show(cell),
                        name=quote(name),
                        choices=", ".join(self.names),
                    ),
                    field="goals",
                )
            if cell in taken:
                raise PuzzleError(Message("two goals share {cell}", cell=show(cell)), field="goals")
            taken.add(cell)

    def _check_places(self) -> None:
        """The robots and the goals must suit the board."""
        board = self.board
        for name, cells in self.robots:
            for cell in cells:
                if not board.inside(cell) or board.obstacle_to_rest(cell):
                    self._refuse_start(cell, name)
        for cell, _ in self.goals:
            board.check_inside(cell, A_GOAL, "goals")
            if board.ground(cell) == BLOCK and ("anywhere", True) not in self._settings:
                cause = Message("the goal at {cell} is on a block", cell=show(cell))
                raise PuzzleError(cause, field="goals")

    def _check_alike(self) -> None:
        groups = [
            as_items(group, "alike", "alike") for group in as_items(self.alike, "alike", "alike")
        ]
        listed = [name for group in groups for name in group]
        for name in listed:
            if name not in self.names or listed.count(name) > 1:
                cause = Message(
                    "{name} must be one of the robots, and in one group only", name=quote(name)
                )
                raise PuzzleError(cause, field="alike")
        in_order = [tuple(name for name in self.names if name in group) for group in groups]
        self.__dict__["alike"] = tuple(sorted(group for group in in_order if len(group) > 1))

    def _refuse_start(self, cell: Cell, name: str) -> NoReturn:
        self.board.check_inside(cell, robot_name(name), "robots")
        cause = Message(
            "{name} starts on {what}, at {cell}",
            name=robot_name(name),
            what=self.board.obstacle_to_rest(cell),
            cell=show(cell),
        )
        raise PuzzleError(cause, field="robots")


_FIELDS = frozenset(each.name for each in fields(Puzzle))


def as_switch(value: Any, name: str) -> bool:
    if isinstance(value, str):
        value = {"true": True, "false": False}.get(value.strip().lower(), value)
    if is_listing(value) or value not in (None, False, True):
        raise PuzzleError(
            Message("{what} must be true or false, not {value}", what=name, value=quote(value)),
            field=name,
        )
    return bool(value)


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
    name, cells = _pair(value, A_NAME_AND_CELLS, "robots")
    name = as_text(name, A_ROBOTS_NAME, "robots")
    if type(cells) is not tuple:
        cells = as_items(cells, Message("a robot's cells"), "robots")
    return Robot(name, tuple(sorted([as_cell(cell, A_ROBOTS_PLACE, "robots") for cell in cells])))


def _as_goal(value: Any) -> Goal:
    cell, robot = _pair(value, A_CELL_AND_A_ROBOT, "goals")
    return Goal(as_cell(cell, A_GOAL, "goals"), as_text(robot, A_GOALS_ROBOT, "goals"))


def _as_option(item: Any) -> tuple[str, Setting]:
    name, value = _pair(item, A_NAME_AND_A_VALUE, "options")
    name = as_text(name, AN_OPTIONS_NAME, "options")
    if type(value) is bool:
        return name, value
    if name in SWITCHES:
        return name, as_switch(value, name)
    if getattr(value, "ndim", None) == 0:  # a NumPy scalar
        value = value.item()
    if value is None or type(value) in (bool, str):
        return name, value or False
    return name, as_whole(value, name, name)


def _as_extra(item: Any) -> tuple[str, str]:
    key, text = _pair(item, Message("a key and JSON text"), "extra")
    key = as_text(key, Message("a key"), "extra")
    return key, as_text(text, Message("the JSON text of {key}", key=key), "extra")


def _as_warning(value: Any) -> str:
    return value if isinstance(value, Message) else str(value)
