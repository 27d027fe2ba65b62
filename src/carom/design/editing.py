"""The editor's changes to a puzzle, for any rule set. Each raises PuzzleError if it makes none."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.geometry import LEFT, RIGHT, UP, VECTORS, Cell, add, offset
from carom.model.mark import Mark
from carom.model.messages import Message
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.ricochet.dealing import with_target
from carom.rules import rule_set, rules_for
from carom.rules.tiles import Tile


def marks_on(board: Board) -> list[Mark]:
    return [mark for tile in sorted(board.tiles) for mark in board.marks_of(tile)]


def with_tile(puzzle: Puzzle, tile: Tile, cells: Sequence[Cell], color: str, adds: bool) -> Puzzle:
    """A tile that is there already goes on to its next variant, and after the last it is gone."""
    marks = marks_on(puzzle.board)
    old = next((m for m in marks if m.tile == tile.name and cells[0] in m.cells), None)
    choices: list[tuple[str, ...]] = [(variant,) for variant in tile.variants] or [()]
    if tile.colored:
        choices = [(*words, color) for words in choices]
    following = choices.index(old.words) + 1 if old and old.words in choices else 0
    new = [Mark(tile.name, tuple(cells), words) for words in choices[following:][:1]]
    if not tile.variants and adds != bool(new):  # One stroke only adds, or only takes away.
        return puzzle
    kept = [m for m in marks if not set(m.cells) & set(cells) or _can_share(puzzle, m, tile)]
    if new and tile.most is not None:  # the oldest one moves here
        own = [mark for mark in kept if mark.tile == tile.name]
        kept = [mark for mark in kept if mark not in own[: max(0, len(own) + 1 - tile.most)]]
    return _with_marks(puzzle, kept + new)


def with_edge(puzzle: Puzzle, tile: Tile, cell: Cell, side: int, adds: bool) -> Puzzle:
    """With that side of the cell closed, or opened again. The rim is closed anyway."""
    mark, marks = _edge(tile.name, cell, side), set(marks_on(puzzle.board))
    if not puzzle.board.inside(add(cell, VECTORS[side])):
        return puzzle
    return _with_marks(puzzle, marks | {mark} if adds else marks - {mark})


def with_robot(puzzle: Puzzle, cell: Cell, name: str) -> Puzzle:
    """On its own cell, a long robot turns and any other is removed."""
    rules, robots = rule_set(puzzle.rules), dict(puzzle.robots)
    if len(rules.robot_counts) == 1 and name not in robots:
        name = puzzle.names[0]
    old = robots.get(name, ())
    if cell in old and rules.robot_cells == 1:
        return erased(puzzle, cell)
    robots[name] = _line_from(cell, rules.robot_cells, old)
    return puzzle.replace(robots=robots.items())


def with_goal(puzzle: Puzzle, cell: Cell, robot: str, is_extra: bool = False) -> Puzzle:
    """It takes the place of every goal, unless it is an extra one. A robot has one at most."""
    rules, old = rule_set(puzzle.rules), [goal.cell for goal in puzzle.goals]
    if is_extra:
        others = [goal for goal in puzzle.goals if goal.cell != cell]
        if robot != ANY:
            others = [goal for goal in others if goal.robot != robot]
        return puzzle.replace(goals=[*others, Goal(cell, robot)])
    with suppress(PuzzleError):
        return with_target(puzzle, cell)
    cells = _line_from(cell, rules.goal_cells, old)
    owner = robot if len(puzzle.robots) > 1 else puzzle.names[0]
    return puzzle.replace(goals=[Goal(each, owner) for each in cells])


def dragged(puzzle: Puzzle, start: Cell, end: Cell) -> Puzzle:
    """With the robot on `start`, or else the goal, moved by as much as it is from `end`."""
    shift, goals = offset(start, end), puzzle.goals
    if mover := _robot_on(puzzle, start):
        moved = Robot(mover.name, tuple(add(cell, shift) for cell in mover.cells))
        other = _robot_on(puzzle, end)  # which changes places with it
        robots = [Robot(r.name, mover.cells) if r is other else r for r in puzzle.robots]
        return puzzle.replace(robots=[moved if r.name == mover.name else r for r in robots])
    together = rule_set(puzzle.rules).goal_cells > 1
    if all(goal.cell != start for goal in goals):
        return puzzle
    if len(goals) == 1 and not together and start != end:
        return with_goal(puzzle, end, goals[0].robot)
    return puzzle.replace(
        goals=[
            g._replace(cell=add(g.cell, shift)) if together or g.cell == start else g for g in goals
        ]
    )


def erased(puzzle: Puzzle, cell: Cell) -> Puzzle:
    """Without the topmost thing on the cell."""
    gone, goals_there = _robot_on(puzzle, cell), [g for g in puzzle.goals if g.cell == cell]
    is_the_last = (
        len(puzzle.robots) == 1
        if gone
        else len(goals_there) == len(puzzle.goals) and _needs_goal(puzzle)
    )
    if is_the_last:
        raise PuzzleError(
            Message("a puzzle needs a robot and a goal, so the last can only be moved")
        )
    if gone:
        goals = [goal for goal in puzzle.goals if goal.robot != gone.name]
        robots = [robot for robot in puzzle.robots if robot is not gone]
        alike = [[name for name in group if name != gone.name] for group in puzzle.alike]
        return puzzle.replace(
            robots=robots, alike=alike, goals=goals or [Goal(g.cell) for g in puzzle.goals[:1]]
        )
    if goals_there:
        return puzzle.replace(goals=[goal for goal in puzzle.goals if goal.cell != cell])
    marks = set(marks_on(puzzle.board))
    on_it = {mark for mark in marks if cell in mark.cells and not _is_edge(puzzle, mark)}
    edges = {mark.tile for mark in marks if _is_edge(puzzle, mark)}
    around = {_edge(tile, cell, side) for tile in edges for side in range(4)}
    tiles = {tile.name: tile for tile in rule_set(puzzle.rules).tiles}
    below = {name for mark in on_it for name in tiles[mark.tile].lies_on}
    topmost = {mark for mark in on_it if mark.tile not in below}
    return _with_marks(puzzle, marks - (topmost or around))


def resized(puzzle: Puzzle, rows: int, cols: int) -> Puzzle:
    """What falls off a smaller board is dropped, but robots and goals are pushed onto it."""
    cleared: set[Cell] = set()

    def pushed(cells: Sequence[Cell]) -> tuple[Cell, ...]:
        down = min(0, *(rows - 1 - row for row, _ in cells))
        right = min(0, *(cols - 1 - col for _, col in cells))
        moved = tuple(add(cell, (down, right)) for cell in cells)
        cleared.update(moved if down or right else ())
        return moved

    robots = [Robot(name, pushed(cells)) for name, cells in puzzle.robots]
    size, old = rule_set(puzzle.rules).goal_cells, [goal.cell for goal in puzzle.goals]
    cells = [cell for at in range(0, len(old), size) for cell in pushed(old[at : at + size])]
    goals = [goal._replace(cell=cell) for goal, cell in zip(puzzle.goals, cells, strict=True)]
    marks = [
        mark
        for mark in marks_on(puzzle.board)
        if all(row < rows and col < cols for row, col in mark.cells)
        and (_is_edge(puzzle, mark) or not cleared.intersection(mark.cells))
    ]
    return puzzle.replace(board=Board.of_marks(rows, cols, marks), robots=robots, goals=goals)


def _line_from(cell: Cell, length: int, old: Sequence[Cell]) -> tuple[Cell, ...]:
    """The cells of a long piece.

    It lies as before, but turns if it is put on one of its own cells.
    """
    is_upright = len(old) > 1 and old[0][0] != old[1][0]
    if cell in old:
        is_upright = not is_upright
    return tuple(add(cell, (i, 0) if is_upright else (0, i)) for i in range(length))


def _with_marks(puzzle: Puzzle, marks: Iterable[Mark]) -> Puzzle:
    return puzzle.replace(board=Board.of_marks(puzzle.board.rows, puzzle.board.cols, marks))


def _robot_on(puzzle: Puzzle, cell: Cell) -> Robot | None:
    return next((robot for robot in puzzle.robots if cell in robot.cells), None)


def _needs_goal(puzzle: Puzzle) -> bool:
    try:
        rules_for(puzzle.replace(goals=()))
    except PuzzleError:
        return True
    return False


def _can_share(puzzle: Puzzle, mark: Mark, tile: Tile) -> bool:
    """Whether that mark can stay on a cell that gets this tile."""
    other = next(each for each in rule_set(puzzle.rules).tiles if each.name == mark.tile)
    return other.on_edge or other.name in tile.lies_on or tile.name in other.lies_on


def _is_edge(puzzle: Puzzle, mark: Mark) -> bool:
    return any(tile.on_edge for tile in rule_set(puzzle.rules).tiles if tile.name == mark.tile)


def _edge(tile: str, cell: Cell, side: int) -> Mark:
    """An edge belongs to the cell above it or left of it."""
    owner = add(cell, VECTORS[side]) if side in (UP, LEFT) else cell
    return Mark(tile, (owner,), ("right" if side in (LEFT, RIGHT) else "down",))
