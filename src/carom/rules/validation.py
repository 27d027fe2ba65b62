"""Checks that a puzzle has nothing that its rule set does not know."""

from collections.abc import Mapping, Sequence

from carom.model.board import Board, is_both, one_of
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, offset, show
from carom.model.mark import Mark
from carom.model.messages import Message, either, joined, robot_name
from carom.model.puzzle import Puzzle, Robot, Setting
from carom.rules.options import Option
from carom.rules.tiles import Tile, tile_term

ONLY_ONE = range(1, 2)
NO_GOAL = Message("there is no goal")


def check_robot_count(rules: str, count: int, allowed: range) -> None:
    if count in allowed:
        return
    if allowed == ONLY_ONE:
        cause = Message("{rules} has one robot only", rules=rules)
    else:
        cause = Message("{rules} has {counts} robots", rules=rules, counts=_counts(allowed))
    raise PuzzleError(cause, field="robots")


def check_goal_count(rules: str, count: int, allowed: range) -> None:
    if count in allowed:
        return
    if count == 0:
        cause = NO_GOAL
    elif allowed == ONLY_ONE:
        cause = Message("{rules} has one goal only", rules=rules)
    else:
        cause = Message("{rules} has {counts} goals", rules=rules, counts=_counts(allowed))
    raise PuzzleError(cause, field="goals")


def check_robot_shape(rules: str, robot: Robot, length: int) -> None:
    """The robot must cover `length` cells in a line."""
    count = len(robot.cells)
    if count == length and (count == 1 or is_line(robot.cells)):
        return
    hint = None
    if count != length:
        hint = Message("{name} covers {count}", name=robot_name(robot.name), count=count)
    if length == 1:
        cause = Message("a {rules} robot covers one cell", rules=rules, hint=hint)
    elif length == 2:
        cause = Message("a {rules} robot covers two adjacent cells", rules=rules, hint=hint)
    else:
        cause = Message(
            "a {rules} robot covers {count} cells in a line", rules=rules, count=length, hint=hint
        )
    raise PuzzleError(cause, field="robots")


def check_tiles(rules: str, puzzle: Puzzle, tiles: Mapping[str, Tile]) -> None:
    board = puzzle.board
    if not board.tiles <= tiles.keys():
        known = list(tiles)
        unknown = sorted(board.tiles.difference(known))
        hint = Message("it has {tiles} only", tiles=joined(map(tile_term, known)))
        cause = Message(
            "a {rules} board has no {tiles}",
            rules=rules,
            tiles=either(map(tile_term, unknown)),
            hint=hint if known else None,
        )
        raise PuzzleError(cause, field="rules")
    if board.marks:
        _check_marks(puzzle, tiles)


def check_has_aim(board: Board, tiles: Mapping[str, Tile]) -> None:
    """For a puzzle that could have a goal, and has none. Some tile must take its place."""
    aims = [name for name, tile in tiles.items() if tile.is_aim]
    if aims and board.tiles.isdisjoint(aims):
        raise PuzzleError(NO_GOAL, field="goals")


def _check_marks(puzzle: Puzzle, tiles: Mapping[str, Tile]) -> None:
    board = puzzle.board
    for mark in board.marks:
        tile = tiles[mark.tile]
        tile.check_shape(mark)
        if tile.is_solid:
            _check_is_clear(mark, puzzle.robots)
    for name in board.tiles:
        most = tiles[name].most
        if most is not None and len(board.marks) > most:
            tiles[name].check_count(board)
    for cell, first, second in board.overlaps:
        if first not in tiles[second].lies_on and second not in tiles[first].lies_on:
            raise PuzzleError(is_both(cell, one_of(first), one_of(second)), field=second)


def _check_is_clear(mark: Mark, robots: Sequence[Robot]) -> None:
    for name, cells in robots:
        if mark.cells[0] in cells:
            cause = Message(
                "{name} starts on {what}, at {cell}",
                name=robot_name(name),
                what=one_of(mark.tile),
                cell=show(mark.cells[0]),
            )
            raise PuzzleError(cause, field="robots")


def check_options(
    rules: str, settings: Mapping[str, Setting], by_name: Mapping[str, Option]
) -> None:
    for name, value in settings.items():
        if name not in by_name:
            raise PuzzleError(_unknown_option(rules, name, ", ".join(by_name)), field=name)
        plain_value = by_name[name].read(value)
        if plain_value != value:
            cause = Message(
                "{option} must be {wanted}, not {value}",
                option=name,
                wanted=repr(plain_value),
                value=quote(value),
            )
            raise PuzzleError(cause, field=name)


def is_line(cells: Sequence[Cell]) -> bool:
    """Whether sorted cells lie side by side in one row or one column."""
    steps = set(map(offset, cells, cells[1:]))
    return steps <= {(0, 1)} or steps <= {(1, 0)}


def _unknown_option(rules: str, name: str, choices: str) -> Message:
    if not choices:
        return Message(
            "{option} is no rule of {rules}, which has no options", option=name, rules=rules
        )
    return Message(
        "{option} is no rule of {rules}, which has {choices}",
        option=name,
        rules=rules,
        choices=choices,
    )


def _counts(counts: range) -> Message:
    if len(counts) > 2:
        return Message("{least} to {most}", least=counts[0], most=counts[-1])
    return either(counts)
