"""Hands a puzzle to the game kernel or the general one, and reads their routes back."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from carom.model.board import BLOCK, WALL_DOWN, WALL_RIGHT
from carom.model.puzzle import ANY, Puzzle
from carom.rules.base import Position, Rules
from carom.search.budget import Budget
from carom.search.kernels import estimates, game, general, lone, motion

if TYPE_CHECKING:
    from carom.search.graphs import Graph

GAME_SIDE, GAME_ROBOTS = 16, 5
ONE_HELPER_CELLS = 1024  # that bound's table grows with the square of the cells,
TWO_HELPER_CELLS = 512  # and this one's with the cube
# The positions that a search files before it pays for the two-helper bound, at 256 cells:
# about as long as building it takes.
PATIENCE = 20_000

_ONLY_WALLS = bytes(b for b in range(256) if not b & ~(BLOCK | WALL_RIGHT | WALL_DOWN))


def is_hopeless(puzzle: Puzzle) -> bool:
    """Whether the goals need more robots than there are, or one robot in two places."""
    named = [goal.robot for goal in puzzle.goals if goal.robot != ANY]
    return len(puzzle.goals) > len(puzzle.robots) or len(set(named)) < len(named)


def turns_anyway(puzzle: Puzzle) -> bool:
    """Whether must_turn forbids nothing, as each goal is off its robots' rows and columns."""
    return all(
        row != goal.cell[0] and col != goal.cell[1]
        for name, ((row, col),) in puzzle.robots
        for goal in puzzle.goals
        if goal.accepts(name)
    )


def fits_game(puzzle: Puzzle) -> bool:
    board = puzzle.board
    return (
        2 <= len(puzzle.robots) <= GAME_ROBOTS
        and len(puzzle.goals) == 1
        and max(board.rows, board.cols) <= GAME_SIDE
        and not (puzzle.no_rebounds or board.barriers or board.cells.translate(None, _ONLY_WALLS))
    )


def game_route(rules: Rules, budget: Budget) -> bytes | None:
    puzzle, board, goal = rules.puzzle, rules.board, rules.puzzle.goals[0]
    cells = board.cells
    if board.cols < GAME_SIDE:
        rows = (cells[at : at + board.cols] for at in range(0, len(cells), board.cols))
        cells = b"".join(row.ljust(GAME_SIDE, bytes([BLOCK])) for row in rows)
    places = [GAME_SIDE * row + col for _, ((row, col),) in puzzle.robots]
    end = GAME_SIDE * goal.cell[0] + goal.cell[1]
    runners = [
        place for place, name in zip(places, puzzle.names, strict=True) if goal.accepts(name)
    ]
    if not any(lone.connects(cells, board.rows, GAME_SIDE, r, end, Budget()) for r in runners):
        return None
    starts = [[runner, *(place for place in places if place != runner)] for runner in runners]
    slides = game.search(
        cells, board.rows, end, starts, puzzle.must_turn, goal.robot == ANY, PATIENCE, budget
    )
    if slides is None:
        return None
    actions = bytearray()
    for began, ended, direction in slides:
        robot = places.index(began)
        actions.append(4 * robot + direction)
        places[robot] = ended
    return bytes(actions)


def general_route(rules: Rules, budget: Budget) -> bytes | None:
    search = guided_search(rules, general.FIRST_WIN, budget)
    return None if search.winner < 0 else actions_of(rules, search, search.route_to(search.winner))


class Setting(NamedTuple):
    """A puzzle as the general kernel takes it, with the robots in the order of `names`."""

    motion: motion.Motion
    names: list[str]
    start: list[int]
    first_alike: int


def _told_apart(puzzle: Puzzle) -> set[str]:
    return {goal.robot for goal in puzzle.goals} | {b.color for b in puzzle.board.barriers}


def kernel_order(puzzle: Puzzle) -> list[str]:
    """The robots that a goal or a barrier names, then those that are alike."""
    distinct = _told_apart(puzzle) if puzzle.rules == "slide" else ()
    return sorted(puzzle.names, key=lambda name: name not in distinct)


def setting_of(rules: Rules, budget: Budget, endless: bool = False) -> Setting:
    """In an `endless` setting no position wins."""
    puzzle, board = rules.puzzle, rules.board
    if puzzle.rules == "pivot":
        first, second = puzzle.robots[0].cells
        goal = -1 if endless else board.index(puzzle.goals[0].cell)
        pivoting = motion.Pivoting(board.cells, board.rows, board.cols, goal)
        return Setting(
            pivoting, [*puzzle.names], [2 * board.index(first) + second[0] - first[0]], 1
        )
    names = kernel_order(puzzle)
    barriers = [
        (board.index(cell), slant == "\\", names.index(color) if color in names else -1)
        for cell, slant, color in board.barriers
    ]
    goals = [
        (board.index(goal.cell), sum(goal.accepts(name) << i for i, name in enumerate(names)))
        for goal in puzzle.goals
    ]
    sliding = motion.Sliding(
        board.cells,
        board.rows,
        board.cols,
        len(names),
        barriers,
        [(0, 0)] if endless else goals,  # a goal that accepts nobody
        puzzle.must_turn,
        puzzle.no_rebounds,
        budget,
    )
    low, high = 2 * puzzle.must_turn, 3 * puzzle.no_rebounds
    poses = (rules.start[puzzle.names.index(name)] for name in names)
    start = [(board.index(p.cells[0]) << high | p.heading + 1) << low | p.axes for p in poses]
    return Setting(sliding, names, start, len(_told_apart(puzzle) & set(names)))


def guided_search(rules: Rules, extent: int, budget: Budget) -> general.Search:
    """A finished search for shortest routes, under the best bound that is worth its cost."""
    puzzle, setting = rules.puzzle, setting_of(rules, budget)
    cells, robots = len(puzzle.board.cells), len(puzzle.robots)

    def begin(estimate: estimates.Estimate) -> general.Search:
        keeps_edges = extent == general.ALL_SHORTEST
        return general.Search(
            setting.motion,
            estimate,
            setting.start,
            setting.first_alike,
            extent,
            keeps_edges,
            budget,
        )

    if robots == 1 or not isinstance(setting.motion, motion.Sliding):
        search = begin(estimates.Estimate())
        search.run()
        return search
    free_stops = estimates.FreeStops(setting.motion, budget)
    has_tables = len(puzzle.goals) == 1 and not puzzle.board.barriers
    scale = cells / 256
    can_do_better = has_tables and cells <= ONE_HELPER_CELLS
    search = begin(free_stops)
    if search.run(int(PATIENCE / 40 * scale**2) if can_do_better else -1):
        return search
    search.abandon()
    helpers = estimates.Helpers(setting.motion, puzzle.board.cells, budget)
    can_do_better = robots > 2 and cells <= TWO_HELPER_CELLS
    search = begin(helpers)
    if search.run(int(PATIENCE / 2 * scale**3) if can_do_better else -1):
        return search
    search.abandon()
    helpers.add_second_helper(search.first_bound, budget)
    search = begin(helpers)
    search.run()
    return search


def actions_of(rules: Rules, search: "Graph", steps: Iterable[tuple[int, int]]) -> bytes:
    """The actions of the rules, for the kernel's (node, action) steps from the start."""
    if len(rules.start) == 1 or rules.puzzle.rules != "slide":
        return bytes(action for _, action in steps)
    actions, position = bytearray(), rules.start
    for node, action in steps:
        actions.append(action_of(rules, position, search.cells_of(node), action))
        position = rules.play(position, actions[-1])[1]
    return bytes(actions)


def action_of(rules: Rules, position: Position, cells: list[int], action: int) -> int:
    """The kernel keeps the robots in an order of its own, so the mover is known by its cell."""
    places = [rules.board.index(pose.cells[0]) for pose in position]
    return 4 * places.index(cells[action // 4]) + action % 4
