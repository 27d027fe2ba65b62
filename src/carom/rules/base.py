"""`Rules`: what a rule set declares, and all that the rest of Carom knows about it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self, cast

from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS, VECTORS, Cell, add, offset
from carom.model.loading import resolve
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.moves import Change, Motion, Move, Pose, changes_between
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import ROBOT_NAMES, Goal, Puzzle
from carom.rules import validation
from carom.rules.options import Option
from carom.rules.parts import Parts
from carom.rules.tiles import BLOCKS, STANDARD, Tile

State = Any  # It can be hashed and pickled. Only the rule set looks inside.


@pickled_from_carom
class Action(NamedTuple):
    """Something that a player may try, and its button.

    `robot` is the one that the player must choose first, if any. `key` is a letter, or a direction
    for that arrow key and swipe. `vector` is for the rule set's own use.
    """

    word: str
    glyph: str = ""
    key: str = ""
    robot: str = ""
    vector: Cell = (0, 0)
    label: str = ""  # by default, the word


ARROWS = tuple(
    Action(word, glyph, key=word, vector=vector)
    for word, glyph, vector in zip(DIRECTIONS, "↑↓←→", VECTORS, strict=True)
)


@pickled_from_carom
class Step(NamedTuple):
    """What a legal action leads to.

    Unless they are given, `motions` follow from the poses, and `changes` from `Rules.tiles_now`.
    """

    state: State
    cost: int = 1
    motions: tuple[Motion, ...] = ()
    changes: tuple[Change, ...] = ()


class Rules(ABC):
    """A rule set. An instance is those rules applied to one puzzle.

    A subclass needs a `name`, its `actions` and `step`. By default a state is a tuple with a Pose
    for each robot, and is won when each goal is covered by a robot that it accepts.
    """

    name: ClassVar[str]
    title: ClassVar[str] = ""  # in the app
    aim: ClassVar[str] = "Bring {robot} to the goal in the fewest moves."  # for a player
    tiles: ClassVar[tuple[Tile, ...]] = (BLOCKS,)
    options: ClassVar[tuple[Option, ...]] = ()
    # More letters for grids. Each stands for "ice", "robot", "helper", "goal" or a tile's name.
    letters: ClassVar[Mapping[str, str]] = {}
    robot_counts: ClassVar[range] = range(1, 2)
    robot_names: ClassVar[tuple[str, ...]] = ROBOT_NAMES  # in a grid and in a draft
    robot_cells: ClassVar[int] = 1  # in a line
    goal_counts: ClassVar[range] = range(1, 2)
    goal_cells: ClassVar[int] = 1  # the goals that are placed and moved together, in a line
    one_goal_suffices: ClassVar[bool] = False  # True if the goals mean "any of these".
    # True if a goal changes no move, and is met by covering it. That makes distances much quicker.
    passive_goals = False

    parts: ClassVar[Parts] = Parts()

    # A subclass can build its own actions and tiles from these.
    ARROWS: ClassVar = ARROWS
    STANDARD_TILES: ClassVar = STANDARD

    actions: Sequence[Action] = ARROWS  # links and routes keep an action's place in this list
    priced = False  # whether a step may have another cost than 1
    goals_are_a_shape = False  # whether they may be met anywhere, all shifted by one offset
    resumed = False  # whether `start` is a state in the middle of play

    _tiles_by_name: ClassVar[Mapping[str, Tile]]
    _options_by_name: ClassVar[Mapping[str, Option]]

    def __init_subclass__(cls) -> None:
        cls._tiles_by_name = {tile.name: tile for tile in cls.tiles}
        cls._options_by_name = {option.name: option for option in cls.options}
        # A subclass may change the steps, so it does not inherit any compiled parts.
        if "parts" not in vars(cls):
            cls.parts = Parts()

    def __init__(self, puzzle: Puzzle) -> None:
        """Raises PuzzleError if the puzzle has something that these rules do not know."""
        self.puzzle = puzzle
        self.board = puzzle.board
        validation.check_robot_count(self.name, len(puzzle.robots), self.robot_counts)
        validation.check_goal_count(self.name, len(puzzle.goals), self.goal_counts)
        for robot in puzzle.robots:
            validation.check_robot_shape(self.name, robot, self.robot_cells)
        validation.check_tiles(self.name, puzzle, self._tiles_by_name)
        if not puzzle.goals and self.needs_goal(puzzle.settings):
            validation.check_has_aim(self.board, self._tiles_by_name)
        self.features = self.board.tiles  # the names of the tiles and options that the puzzle uses
        if settings := puzzle.settings:
            validation.check_options(self.name, settings, self._options_by_name)
            self.features = self.features.union(settings)
        if puzzle.alike:
            self.features |= {"alike"}
        self.start: State = self.first_state()

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Rules":
        """The rules for that puzzle. A rule set may have another class for some of its puzzles."""
        return cls(puzzle)

    def first_state(self) -> State:
        return tuple([Pose(robot.cells) for robot in self.puzzle.robots])

    @abstractmethod
    def step(self, state: State, action: Action) -> Step | str:
        """Where the action leads, or the reason why it is illegal."""

    def poses(self, state: State) -> Mapping[str, Pose]:
        """Each robot that is on the board. In the default state, one that has left is None."""
        return {name: pose for name, pose in zip(self.puzzle.names, state, strict=True) if pose}

    def tiles_now(self, state: State) -> Mapping[str, Iterable[Any]]:
        """Where each tile that can change is in that state, by its name and listed as in JSON.

        Name the same tiles in every state.
        """
        return {}

    def won(self, state: State) -> bool:
        if self.goals_are_a_shape:
            return self._forms_shape(state)
        goal_at, met = self._goal_at, set()
        for name, pose in self.poses(state).items():
            for cell in pose.cells:
                if cell in goal_at and self.puzzle.accepts(goal_at[cell], name):
                    if self.one_goal_suffices:
                        return True
                    met.add(cell)
        return len(met) == len(goal_at)

    def word(self, state: State, action: Action) -> str:
        """The action as it is written when it is tried there."""
        return action.word

    def button(self, state: State, action: Action) -> Action:
        """The action with the glyph and the label that suit that state."""
        return action

    def shortfall(self, state: State) -> str:
        """A sentence on what a state that is not won lacks, beyond robots on their goals."""
        return ""

    def goal_facing(self) -> str | None:
        """The direction in which a robot must face on its goal, for pictures."""
        return None

    def summary(self) -> list[str]:
        """The options in force, for a heading."""
        return [
            name.replace("_", " ") + ("" if value is True else f" {value}")
            for name, value in self.puzzle.settings.items()
        ]

    @classmethod
    def kinds(cls) -> Mapping[str, Any]:
        """The subclass of `Drafts` for each kind of puzzle that `generate` can make."""
        targets = cls.parts.drafts or {cls.name: "carom.rules.drafts:Drafts"}
        return {kind: resolve(target) for kind, target in targets.items()}

    # A rule set does not override the methods below, which are built on those above.

    def setting(self, name: str) -> Any:
        """The value of one of the options."""
        return self.puzzle.settings.get(name, self._options_by_name[name].default)

    def steps(self, state: State) -> Iterator[tuple[int, Step]]:
        """Each legal action's number, and its step."""
        for number, action in enumerate(self.actions):
            step = self.step(state, action)
            if not isinstance(step, str):
                if not isinstance(step, Step) or step.cost != 1:
                    self.check_step(step)
                yield number, step

    def attempt(self, state: State, number: int) -> tuple[Move, State] | str:
        """The move and the state after it, or the reason why the action is illegal."""
        action = self.actions[number]
        step = self.step(state, action)
        if isinstance(step, str):
            return step
        self.check_step(step)
        motions = step.motions or self._motions(state, step.state, action)
        changes = step.changes or self._changes(state, step.state)
        if changes and motions[0].before == motions[0].after:
            motions = (motions[0]._replace(kind="stay"), *motions[1:])
        word = self.word(state, action)
        return Move.of(motions[0].robot, word, motions, step.cost, changes), step.state

    def play(self, state: State, number: int) -> tuple[Move, State]:
        """Like `attempt`, for an action that a search has found legal."""
        outcome = self.attempt(state, number)
        if isinstance(outcome, str):
            raise RuntimeError(f"a search returned an illegal move: {outcome}")
        return outcome

    def legal(self, state: State) -> Iterator[tuple[int, Move, State]]:
        """Each legal action's number, its move, and the state after it."""
        for number in range(len(self.actions)):
            outcome = self.attempt(state, number)
            if not isinstance(outcome, str):
                yield number, *outcome

    def marks_now(self, state: State) -> dict[str, set[Mark]]:
        """What `tiles_now` says, as marks."""
        return {
            tile: {item if isinstance(item, Mark) else Mark.of(tile, item) for item in items}
            for tile, items in self.tiles_now(state).items()
        }

    def board_now(self, state: State) -> Board:
        marks = self.marks_now(state)
        return self.board.with_tiles(marks) if marks else self.board

    @property
    def names_robots(self) -> bool:
        """Whether a move has to say which robot makes it."""
        return len(self.puzzle.robots) > 1 and any(action.robot for action in self.actions)

    @property
    def runners(self) -> list[str]:
        """The robots that the first goal accepts, or all of them if there is no goal."""
        names, goals = self.puzzle.names, self.puzzle.goals
        return [name for name in names if not goals or self.puzzle.accepts(goals[0], name)]

    def resume(self, state: State) -> Self:
        """The same rules, with play starting from that state."""
        if state == self.start:
            return self
        rules = object.__new__(type(self))
        rules.__dict__.update(self.__dict__, start=state, resumed=True)
        return rules

    def vary(self, **changes: Any) -> Self:
        """These rules for a changed puzzle. In the middle of play, the state is kept."""
        rules = cast(Self, self.of(self.puzzle.replace(**changes)))
        return rules.resume(self.start) if self.resumed else rules

    def with_goal_on(self, cell: Cell) -> Self | None:
        """Move the first goal there, with any that belong to it.

        None means that they do not fit, or have no place of their own.
        """
        goals = self.puzzle.goals
        if not goals or self.goals_are_a_shape:
            return None
        shift = offset(goals[0].cell, cell)
        moved = (goal._replace(cell=add(goal.cell, shift)) for goal in goals[: self.goal_cells])
        try:
            return self.vary(goals=(*moved, *goals[self.goal_cells :]))
        except PuzzleError:
            return None

    @classmethod
    def read_options(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Values as they were typed, made ready for a Puzzle. None stands for no value."""
        own = {option.name: option.read for option in cls.options}
        values = {name: value for name, value in given.items() if value is not None}
        return {name: own[name](value) if name in own else value for name, value in values.items()}

    @classmethod
    def needs_goal(cls, settings: Mapping[str, Any]) -> bool:
        """Whether a puzzle with those options needs a goal, or a tile in place of one."""
        has_other_aim = any(o.is_aim and settings.get(o.name) for o in cls.options)
        return cls.goal_counts[-1] > 0 and not has_other_aim

    @classmethod
    def declared_names(cls) -> list[str]:
        return [tile.name for tile in cls.tiles] + [option.name for option in cls.options]

    @cached_property
    def _goal_at(self) -> dict[Cell, Goal]:
        return {goal.cell: goal for goal in self.puzzle.goals}

    def _forms_shape(self, state: State) -> bool:
        puzzle = self.puzzle
        name_at = {cell: name for name, pose in self.poses(state).items() for cell in pose.cells}

        def is_met(goal: Goal, shift: Cell) -> bool:
            name = name_at.get(add(goal.cell, shift))
            return name is not None and puzzle.accepts(goal, name)

        shifts = (offset(puzzle.goals[0].cell, cell) for cell in name_at)
        return any(all(is_met(goal, shift) for goal in puzzle.goals) for shift in shifts)

    def _motions(self, before: State, after: State, action: Action) -> tuple[Motion, ...]:
        old, new = self.poses(before), self.poses(after)
        motions = []
        for name, pose in old.items():
            if name not in new:
                way_out = Pose(tuple(add(cell, action.vector) for cell in pose.cells))
                is_off_the_edge = not all(map(self.board.inside, way_out.cells))
                motions.append(Motion(name, pose, way_out if is_off_the_edge else pose, "leave"))
            elif new[name] != pose:
                motions.append(Motion.between(name, pose, new[name]))
        motions += [Motion(name, new[name], new[name], "jump") for name in new if name not in old]
        if not motions:  # such as waiting, or pulling a lever
            name = action.robot or next(iter(old))
            motions.append(Motion(name, old[name], old[name], "jump"))
        return tuple(sorted(motions, key=lambda motion: motion.robot != action.robot))

    def _changes(self, before: State, after: State) -> tuple[Change, ...]:
        if self.tiles_now(before) == self.tiles_now(after):
            return ()
        old, new = self.marks_now(before), self.marks_now(after)
        return tuple(change for tile in old for change in changes_between(old[tile], new[tile]))

    def check_step(self, step: object) -> None:
        if not isinstance(step, Step):
            cause = Message(
                "a step of {rules} is {value}, not a Step or a sentence",
                rules=self.name,
                value=quote(step),
            )
            raise PuzzleError(cause)
        cost = step.cost
        is_valid_price = self.priced and type(cost) is int and cost >= 0
        if cost != 1 and not is_valid_price:
            if self.priced:
                hint = Message("a cost is a whole number from 0 up")
            else:
                hint = Message("it must set `priced`")
            cause = Message(
                "a step of {rules} costs {cost}", rules=self.name, cost=quote(cost), hint=hint
            )
            raise PuzzleError(cause)
