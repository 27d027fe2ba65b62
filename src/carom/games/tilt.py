"""Marbles in a box that is tilted: BOJ 13460."""

from collections.abc import Mapping

from carom.model.board import HOLE
from carom.model.errors import PuzzleError
from carom.model.geometry import DIRECTION_TERMS, DIRECTIONS, Cell, add, show
from carom.model.limits import MAX_ROBOTS
from carom.model.messages import Message, robot_name
from carom.model.moves import Motion, Pose
from carom.model.puzzle import ROBOT_NAMES
from carom.rules.base import Action, Rules, Step
from carom.rules.drafts import Drafts
from carom.rules.options import Option
from carom.rules.tiles import BLOCKS, HOLES, WALLS

State = tuple[Cell | None, ...]  # None for a marble that has fallen into the goal


class TiltDrafts(Drafts):
    usual_robots = 2


class Tilt(Rules):
    """All marbles roll until none can go on.

    The goal is a hole. One marble that it accepts must fall into it, or under `all_fall` each of
    them. No other marble may fall, and none may fall into another hole.
    """

    name = "tilt"
    title = "Tilting marbles"
    aim = "Tilt the board until {robot} falls into the goal. No other marble may fall."
    tiles = (BLOCKS, WALLS, HOLES)
    options = (Option("all_fall", "All fall", "every marble that the goal accepts must fall"),)
    letters = {"R": "robot", "B": "helper", "O": "goal", "#": "blocks"}  # noqa: RUF012
    robot_counts = range(1, MAX_ROBOTS + 1)
    robot_names = ("red", "blue", "green", *ROBOT_NAMES[3:])

    def first_state(self) -> State:
        self.goal = self.puzzle.goals[0]
        self.all_fall: bool = self.setting("all_fall")
        self.is_accepted = [self.puzzle.accepts(self.goal, name) for name in self.puzzle.names]
        for name, (cell,) in self.puzzle.robots:
            if cell == self.goal.cell:
                raise PuzzleError(
                    Message(
                        "{name} starts in the hole, at {cell}",
                        name=robot_name(name),
                        cell=show(cell),
                    ),
                    field="robots",
                )
        return tuple(robot.cells[0] for robot in self.puzzle.robots)

    def step(self, state: State, action: Action) -> Step | str:
        if self.won(state):
            return Message("the game is over")
        (down, right), names = action.vector, self.puzzle.names
        after, motions = list(state), {}
        marbles = [(cell, number) for number, cell in enumerate(state) if cell]
        # The one in front rolls first, so that the one behind stops beside it.
        marbles.sort(key=lambda marble: down * marble[0][0] + right * marble[0][1], reverse=True)
        for start, number in marbles:
            name, end = names[number], self._roll(start, action, after)
            falls = end != start and self._is_hole(end)
            has_room = self.all_fall or None not in after
            may_fall = end == self.goal.cell and self.is_accepted[number] and has_room
            if falls and not may_fall:
                return Message(
                    "{name} would fall into the hole at {cell}",
                    name=robot_name(name),
                    cell=show(end),
                )
            after[number] = None if falls else end
            if end != start:
                poses = Pose((start,)), Pose((end,))
                motions[number] = Motion(name, *poses, "leave" if falls else "glide")
        if not motions:
            return Message(
                "no marble can roll {direction}",
                direction=DIRECTION_TERMS[DIRECTIONS.index(action.word)],
            )
        return Step(tuple(after), motions=tuple(motions[number] for number in sorted(motions)))

    def poses(self, state: State) -> Mapping[str, Pose]:
        return {
            name: Pose((cell,)) for name, cell in zip(self.puzzle.names, state, strict=True) if cell
        }

    def won(self, state: State) -> bool:
        if not self.all_fall:
            return None in state
        return state.count(None) == sum(self.is_accepted)

    @classmethod
    def kinds(cls) -> Mapping[str, type[Drafts]]:
        return {cls.name: TiltDrafts}

    def _roll(self, cell: Cell, action: Action, marbles: list[Cell | None]) -> Cell:
        direction = DIRECTIONS.index(action.word)
        while not self.board.walled(cell, direction):
            ahead = add(cell, action.vector)
            if not self.board.is_free(ahead) or ahead in marbles:
                break
            cell = ahead
            if self._is_hole(cell):
                break
        return cell

    def _is_hole(self, cell: Cell) -> bool:
        return cell == self.goal.cell or self.board.ground(cell) == HOLE
