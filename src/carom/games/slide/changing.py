"""Sliding on a board that changes: with gems, keys, doors, cracked blocks, crates and plates."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from carom.games.slide.rules import Slide, has_shape
from carom.games.slide.tiles import CHANGING, CRACKED, CRATES, PLATES, TELEPORTERS, is_shut
from carom.model.board import BLOCK, FLOOR, HOLE
from carom.model.errors import PuzzleError
from carom.model.geometry import DIRECTION_TERMS, DIRECTIONS, Cell, add, show
from carom.model.mark import Mark
from carom.model.messages import Message, joined, robot_name
from carom.model.moves import Change, Motion, Pose
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import Puzzle
from carom.rules.base import Action, Rules, Step
from carom.rules.parts import Parts
from carom.rules.pickups import Pickups
from carom.rules.tiles import tile_term

NOT_BESIDE = frozenset(("barriers", "must_turn", "no_rebounds", "no_reversals", "by_distance"))


@pickled_from_carom
class World(NamedTuple):
    """`gone` has the cells of the gems and keys taken, the blocks broken and the holes filled."""

    robots: tuple[Cell, ...]
    crates: frozenset[Cell]
    gone: frozenset[Cell] = frozenset()


class Trip(NamedTuple):
    """One slide of a robot or a crate. `end` is not `stop` if it has stopped on a teleporter."""

    stop: Cell
    end: Cell
    gone: frozenset[Cell]
    falls: bool = False


class ChangingSlide(Rules):
    """`Slide.of` gives these rules for a puzzle that has any of the tiles that change."""

    name = Slide.name
    title = Slide.title
    aim = Slide.aim
    tiles = Slide.tiles
    options = Slide.options
    letters = Slide.letters
    robot_counts = Slide.robot_counts
    goal_counts = Slide.goal_counts
    passive_goals = True
    parts = Parts(
        kernels="carom.games.slide.changing_search:KERNELS",
        explorer="carom.games.slide.changing_search:ChangingExplorer",
    )

    @classmethod
    def of(cls, puzzle: Puzzle) -> Rules:
        return Slide.of(puzzle)

    def first_state(self) -> World:
        self.names = self.puzzle.names
        self.actions = Slide.actions_of(self.names)
        self.pickups = Pickups(self.board)
        self.cracked = self._cells_of(CRACKED.name)
        self.holes = self._cells_of("holes")
        self.plates = self._cells_of(PLATES.name)
        # A crate may lie on another tile, and it is not part of the board once play has begun.
        self.fixtures = {c: m for m in self.board.marks if m.tile != CRATES.name for c in m.cells}
        crates = self._cells_of(CRATES.name)
        self._check_features()
        self.goals_are_a_shape = has_shape(self)
        return World(tuple(cells[0] for _, cells in self.puzzle.robots), crates)

    def step(self, state: World, action: Action) -> Step | str:
        name, direction = action.robot, DIRECTIONS.index(action.word)
        robot = self.names.index(name)
        start = state.robots[robot]
        beside = add(start, action.vector)
        if beside in state.crates and not self.board.walled(start, direction):
            return self._push(state, beside, action)

        trip = self._slide(state, start, action, is_robot=True)
        if trip.falls:
            return Message(
                "{name} would fall into the hole at {cell}",
                name=robot_name(name),
                cell=show(trip.end),
            )
        if trip.stop == start:
            return Message(
                "{name} cannot move {direction}: the way is closed",
                name=robot_name(name),
                direction=DIRECTION_TERMS[direction],
            )
        if trip.end in state.robots or trip.end in state.crates:
            return Message("the teleporter's other end, {cell}, is taken", cell=show(trip.end))

        motions = [Motion(name, Pose((start,)), Pose((trip.stop,)))]
        if trip.end != trip.stop:
            motions.append(Motion(name, Pose((trip.stop,)), Pose((trip.end,)), "jump"))
        robots = (*state.robots[:robot], trip.end, *state.robots[robot + 1 :])
        return Step(World(robots, state.crates, trip.gone), motions=tuple(motions))

    def poses(self, state: World) -> Mapping[str, Pose]:
        return {name: Pose((cell,)) for name, cell in zip(self.names, state.robots, strict=True)}

    def tiles_now(self, state: World) -> Mapping[str, Iterable[Any]]:
        tiles: dict[str, Iterable[Any]] = self.pickups.tiles_left(state.gone)._asdict()
        tiles[CRACKED.name] = self.cracked - state.gone
        tiles[CRATES.name] = state.crates
        if CRATES.name in self.features:
            tiles["holes"] = self.holes - state.gone
        return tiles

    def won(self, state: World) -> bool:
        has_all = self.pickups.gems <= state.gone and self.plates <= state.crates
        return has_all and super().won(state)

    def shortfall(self, state: World) -> str:
        sentences = [self.pickups.shortfall(state.gone)]
        if bare := len(self.plates - state.crates):
            sentences.append(Message("Plates without a crate: {count}.", count=bare))
        return joined(filter(None, sentences), " ")

    def _push(self, state: World, crate: Cell, action: Action) -> Step | str:
        trip = self._slide(state, crate, action, is_robot=False)
        if trip.end in state.robots or trip.end in state.crates:
            return Message("the crate at {cell} cannot be pushed that way", cell=show(crate))

        crates = state.crates - {crate}
        before, after = Mark(CRATES.name, (crate,)), Mark(CRATES.name, (trip.end,))
        if trip.falls:
            changes = Change(before, after, leaves=True), Change(Mark("holes", (trip.end,)), None)
            return Step(World(state.robots, crates, state.gone | {trip.end}), changes=changes)
        change = Change(before, after, via=(trip.stop,) if trip.stop != trip.end else ())
        return Step(World(state.robots, crates | {trip.end}, state.gone), changes=(change,))

    def _slide(self, state: World, start: Cell, action: Action, is_robot: bool) -> Trip:
        """Only a robot takes things and breaks blocks."""
        direction = DIRECTIONS.index(action.word)
        cell, gone = start, state.gone
        while not self.board.walled(cell, direction):
            ahead = add(cell, action.vector)
            ground, mark = self.board.ground(ahead), self.fixtures.get(ahead)
            if ground == BLOCK or ahead in state.robots or ahead in state.crates:
                break
            if mark and (is_shut(mark, direction) or self.pickups.is_locked(ahead, gone)):
                break
            if ahead in self.cracked and ahead not in gone:
                if is_robot and cell != start:
                    gone |= {ahead}
                break

            cell = ahead
            if mark and is_robot:
                gone = self.pickups.after_entering(cell, gone)
            if ground == HOLE and cell not in gone:
                return Trip(cell, cell, gone, falls=True)
            if mark and mark.tile == TELEPORTERS.name:
                first, second = mark.cells
                return Trip(cell, second if cell == first else first, gone)
            if ground == FLOOR:
                break
        return Trip(cell, cell, gone)

    def _cells_of(self, tile: str) -> frozenset[Cell]:
        return frozenset(mark.cells[0] for mark in self.board.marks_of(tile))

    def _check_features(self) -> None:
        if others := self.features & NOT_BESIDE:
            cause = Message(
                "a puzzle with {tiles} cannot have {other}",
                tiles=tile_term(min(self.features & CHANGING)),
                other=min(others),
            )
            raise PuzzleError(cause, field=min(others))
