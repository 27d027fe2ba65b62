"""The seam between a rule set and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS, VECTORS, Cell, add, offset
from carom.model.messages import Message, either, joined, robot_name
from carom.model.moves import Motion, Move, Pose
from carom.model.puzzle import ROBOT_NAMES, Puzzle, Setting
from carom.rules.options import Option
from carom.rules.tiles import BLOCKS, STANDARD, Tile, tile_term

if TYPE_CHECKING:
    from carom.rules.drafts import Drafts
    from carom.search.engine import Engine

State = Any  # hashable, and can be pickled. Only the rule set looks inside.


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


class Step(NamedTuple):
    """What a legal action leads to. Unless `motions` are given, they follow from the poses."""

    state: State
    cost: int = 1
    motions: tuple[Motion, ...] = ()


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
    # Beside a grid's usual letters. Each is "ice", "robot", "helper", "goal" or a tile.
    letters: ClassVar[Mapping[str, str]] = {}
    robot_counts: ClassVar[range] = range(1, 2)
    robot_names: ClassVar[tuple[str, ...]] = ROBOT_NAMES  # in a grid and in a draft
    robot_cells: ClassVar[int] = 1  # in a line
    goal_counts: ClassVar[range] = range(1, 2)
    goal_cells: ClassVar[int] = 1  # the goals that are placed and moved together, in a line
    # True if a goal changes no move, and is met by covering it. That makes distances much quicker.
    passive_goals: ClassVar[bool] = False

    # For a subclass to build its own from.
    ARROWS: ClassVar = ARROWS
    STANDARD_TILES: ClassVar = STANDARD

    actions: Sequence[Action] = ARROWS  # links and routes keep an action's place in this list
    priced = False  # whether a step may cost more than 1
    resumed = False

    def __init__(self, puzzle: Puzzle) -> None:
        """Raises PuzzleError if the puzzle has something that these rules do not know."""
        self.puzzle, self.board = puzzle, puzzle.board
        self._check_pieces()
        self._check_board()
        if puzzle.options or puzzle.must_turn or puzzle.no_rebounds:
            self._check_settings()
        self.start: State = self.first_state()

    def first_state(self) -> State:
        return tuple([Pose(robot.cells) for robot in self.puzzle.robots])

    @abstractmethod
    def step(self, state: State, action: Action) -> Step | str:
        """Where the action leads, or the reason why it is illegal."""

    def poses(self, state: State) -> Mapping[str, Pose]:
        """Each robot that is on the board."""
        return dict(zip(self.puzzle.names, state, strict=True))

    def won(self, state: State) -> bool:
        poses = self.poses(state).items()
        return all(
            any(goal.cell in pose.cells and goal.accepts(name) for name, pose in poses)
            for goal in self.puzzle.goals
        )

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

    def engine(self) -> "Engine | None":
        """A faster way to the answers of the plain search, if there is one."""
        return None

    @classmethod
    def kinds(cls) -> Mapping[str, type["Drafts"]]:
        """What `generate` can make under these rules."""
        from carom.rules.drafts import Drafts

        return {cls.name: Drafts}

    # The rest follows from what stands above.

    def setting(self, name: str) -> Any:
        """The value of one of the options."""
        option = next(option for option in self.options if option.name == name)
        return self.puzzle.settings.get(name, option.default)

    def steps(self, state: State) -> Iterator[tuple[int, Step]]:
        """Each legal action's number, and its step."""
        for number, action in enumerate(self.actions):
            if not isinstance(step := self.step(state, action), str):
                if not isinstance(step, Step) or step.cost != 1:
                    self._check_step(step)
                yield number, step

    def attempt(self, state: State, number: int) -> tuple[Move, State] | str:
        """The move and the state after it, or the reason why the action is illegal."""
        action = self.actions[number]
        if isinstance(step := self.step(state, action), str):
            return step
        self._check_step(step)
        motions = step.motions or self._motions(state, step.state, action)
        word = self.word(state, action)
        return Move.of(motions[0].robot, word, motions, step.cost), step.state

    def play(self, state: State, number: int) -> tuple[Move, State]:
        """Like `attempt`, for an action that a search has found legal."""
        if isinstance(outcome := self.attempt(state, number), str):
            raise RuntimeError(f"a search returned an illegal move: {outcome}")
        return outcome

    def legal(self, state: State) -> Iterator[tuple[int, Move, State]]:
        for number in range(len(self.actions)):
            if not isinstance(outcome := self.attempt(state, number), str):
                yield number, *outcome

    @property
    def names_robots(self) -> bool:
        """Whether a move has to say which robot makes it."""
        return len(self.puzzle.robots) > 1 and any(action.robot for action in self.actions)

    def resume(self, state: State) -> Self:
        """The same rules, with play starting from that state."""
        if state == self.start:
            return self
        rules = object.__new__(type(self))
        rules.__dict__.update(self.__dict__, start=state, resumed=True)
        return rules

    def vary(self, **changes: Any) -> Self:
        """These rules for a changed puzzle. In the middle of play, the state is kept."""
        rules = type(self)(self.puzzle.replace(**changes))
        return rules.resume(self.start) if self.resumed else rules

    def with_goal_on(self, cell: Cell) -> Self | None:
        """With the first goal moved there, and those that belong to it, if they may lie so."""
        goals = self.puzzle.goals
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
    def declared_names(cls) -> list[str]:
        return [tile.name for tile in cls.tiles] + [option.name for option in cls.options]

    def _motions(self, before: State, after: State, action: Action) -> tuple[Motion, ...]:
        old, new = self.poses(before), self.poses(after)
        motions = []
        for name, pose in old.items():
            if name not in new:
                motions.append(Motion(name, pose, pose, "leave"))
            elif new[name] != pose:
                motions.append(Motion.between(name, pose, new[name]))
        motions += [Motion(name, new[name], new[name], "jump") for name in new if name not in old]
        if not motions:  # such as waiting, or pulling a lever
            name = action.robot or next(iter(old))
            motions.append(Motion(name, old[name], old[name], "jump"))
        return tuple(sorted(motions, key=lambda motion: motion.robot != action.robot))

    def _check_step(self, step: object) -> None:
        if not isinstance(step, Step):
            cause = Message(
                "a step of {rules} is {value}, not a Step or a sentence",
                rules=self.name,
                value=quote(step),
            )
            raise PuzzleError(cause)
        if (cost := step.cost) != 1 and (type(cost) is not int or cost < 1 or not self.priced):
            if self.priced:
                hint = Message("a cost is a whole number from 1 up")
            else:
                hint = Message("it must set `priced`")
            cause = Message(
                "a step of {rules} costs {cost}", rules=self.name, cost=quote(cost), hint=hint
            )
            raise PuzzleError(cause)

    def _check_board(self) -> None:
        if self.board.only_blocks_and_ice and self.tiles and self.tiles[0] is BLOCKS:
            return
        known = [tile.name for tile in self.tiles]
        if unknown := sorted(self.board.tiles.difference(known)):
            hint = Message("it has {tiles} only", tiles=joined(map(tile_term, known)))
            cause = Message(
                "a {rules} board has no {tiles}",
                rules=self.name,
                tiles=either(map(tile_term, unknown)),
                hint=hint if known else None,
            )
            raise PuzzleError(cause, field="rules")
        for tile in self.tiles if self.board.marks else ():
            tile.check(self.board)

    @classmethod
    def check_robot_count(cls, count: int) -> None:
        if count in cls.robot_counts:
            return
        if cls.robot_counts == range(1, 2):
            cause = Message("{rules} has one robot only", rules=cls.name)
        else:
            cause = Message(
                "{rules} has {counts} robots", rules=cls.name, counts=_counts(cls.robot_counts)
            )
        raise PuzzleError(cause, field="robots")

    def _check_pieces(self) -> None:
        self.check_robot_count(len(self.puzzle.robots))
        if len(self.puzzle.goals) not in self.goal_counts:
            if self.goal_counts == range(1, 2):
                cause = Message("{rules} has one goal only", rules=self.name)
            else:
                cause = Message(
                    "{rules} has {counts} goals", rules=self.name, counts=_counts(self.goal_counts)
                )
            raise PuzzleError(cause, field="goals")
        for name, cells in self.puzzle.robots:
            if len(cells) != self.robot_cells or (len(cells) > 1 and not is_line(cells)):
                raise PuzzleError(self._wrong_shape(name, len(cells)), field="robots")

    def _wrong_shape(self, name: str, count: int) -> Message:
        found = Message("{name} covers {count}", name=robot_name(name), count=count)
        hint = None if count == self.robot_cells else found
        if self.robot_cells == 1:
            return Message("a {rules} robot covers one cell", rules=self.name, hint=hint)
        if self.robot_cells == 2:
            return Message("a {rules} robot covers two adjacent cells", rules=self.name, hint=hint)
        return Message(
            "a {rules} robot covers {count} cells in a line",
            rules=self.name,
            count=self.robot_cells,
            hint=hint,
        )

    def _check_settings(self) -> None:
        settings: dict[str, Setting] = self.puzzle.settings
        for name, value in settings.items():
            option = next((option for option in self.options if option.name == name), None)
            if option is None:
                known = ", ".join(option.name for option in self.options)
                if not known:
                    cause = Message(
                        "{option} is no rule of {rules}, which has no options",
                        option=name,
                        rules=self.name,
                    )
                else:
                    cause = Message(
                        "{option} is no rule of {rules}, which has {choices}",
                        option=name,
                        rules=self.name,
                        choices=known,
                    )
                raise PuzzleError(cause, field=name)
            if (read := option.read(value)) != value:
                raise PuzzleError(
                    Message(
                        "{option} must be {wanted}, not {value}",
                        option=name,
                        wanted=repr(read),
                        value=quote(value),
                    ),
                    field=name,
                )


def is_line(cells: Sequence[Cell]) -> bool:
    """Whether sorted cells lie side by side in one row or one column."""
    return set(map(offset, cells, cells[1:])) in (set(), {(0, 1)}, {(1, 0)})


def _counts(counts: range) -> Message:
    if len(counts) > 2:
        return Message("{least} to {most}", least=counts[0], most=counts[-1])
    return either(counts)
