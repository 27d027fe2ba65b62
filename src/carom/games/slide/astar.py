"""Hands a slide puzzle to the game kernel or the general one, and reads their routes back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from carom.games.slide.rules import TURNED, Slide, State
from carom.model.board import BLOCK
from carom.model.puzzle import ANY, Puzzle
from carom.search.budget import Budget
from carom.search.kernel_graph import KernelGraph
from carom.search.kernels import bounds, fanout, game, general, heuristics, motion, slider
from carom.search.kernels.layout import GAME_CELLS, GAME_ROBOTS, GAME_SIDE

ONE_HELPER_CELLS = 1024  # that bound's table grows with the square of the cells,
TWO_HELPER_CELLS = 512  # and this one's with the cube
# The positions that the game kernel closes in the time that the two-helper table takes to build.
TABLE_COST = 20_000
GAME_TILES = frozenset(("blocks", "walls"))


def route(rules: Slide, must_turn: bool, budget: Budget) -> bytes | None:
    """`must_turn` is false where that rule is on but forbids nothing."""
    if fits_game(rules.puzzle):
        return game_route(rules, must_turn, budget)
    return general_route(rules, must_turn, budget)


def with_rising_bounds(
    begin: Callable[[bounds.Bounds | None], Any],
    build: Callable[[], bounds.Bounds],
    limits: dict[int, int],
    budget: Budget,
) -> Any:
    """A finished search, which starts afresh with a better heuristic each time that it grows.

    `limits` has the positions to close with each number of helpers, and -1 for the last.
    """
    tables, start_h = None, 0
    for helpers, max_positions in limits.items():
        if helpers:
            tables = tables or build()
            if helpers == 2:
                tables.add_second_helper(start_h, budget)
        in_use = budget.bytes
        search = begin(tables)
        if search.run(max_positions):
            return search
        start_h, budget.bytes = search.start_h, in_use
        del search
    raise AssertionError("the last search has no limit")


def fits_game(puzzle: Puzzle) -> bool:
    board = puzzle.board
    return (
        2 <= len(puzzle.robots) <= GAME_ROBOTS
        and len(puzzle.goals) == 1
        and max(board.rows, board.cols) <= GAME_SIDE
        and board.tiles <= GAME_TILES
        and not puzzle.no_rebounds
    )


def game_route(rules: Slide, must_turn: bool, budget: Budget) -> bytes | None:
    board, goal = rules.board, rules.puzzle.goals[0]
    cells = board.cells
    if board.cols < GAME_SIDE:
        rows = (cells[at : at + board.cols] for at in range(0, len(cells), board.cols))
        cells = b"".join(row.ljust(GAME_SIDE, bytes([BLOCK])) for row in rows)
    places = [GAME_SIDE * row + col for (row, col), _, _ in rules.start]
    end = GAME_SIDE * goal.cell[0] + goal.cell[1]
    starts = [
        (place, robot.axes if must_turn else TURNED, [other for other in places if other != place])
        for place, robot, name in zip(places, rules.start, rules.names, strict=True)
        if goal.accepts(name)
    ]
    if not any(slider.connects(cells, board.rows, GAME_SIDE, s[0], end, Budget()) for s in starts):
        return None
    tables = bounds.Bounds(cells, board.rows, GAME_SIDE, end, budget)
    moves = fanout.Fanout(tables, len(places), must_turn, goal.robot == ANY, budget)
    slides = with_rising_bounds(
        lambda _: game.Game(tables, moves, starts, budget),
        lambda: tables,
        {1: TABLE_COST, 2: -1} if len(places) > 2 else {1: -1},
        budget,
    ).trace_back()
    if slides is None:
        return None
    actions = bytearray()
    for began, ended, direction in slides:
        robot = places.index(began)
        actions.append(4 * robot + direction)
        places[robot] = ended
    return bytes(actions)


class Setting(NamedTuple):
    """A puzzle as the general kernel takes it, with the robots in the order of `names`."""

    motion: motion.Sliding
    names: list[str]
    start: list[int]
    first_alike: int


class SlideGraph(KernelGraph):
    def action(self, node: int, label: int, state: State) -> int:
        """The kernel keeps the robots in an order of its own, so the mover is known by its cell."""
        places = [self.rules.board.index(robot.cell) for robot in state]
        return 4 * places.index(self.search.cells_of(node)[label // 4]) + label % 4


def general_route(rules: Slide, must_turn: bool, budget: Budget) -> bytes | None:
    graph = _guided(rules, setting_of(rules, must_turn, budget), general.FIRST_WIN, budget)
    return None if graph.winner < 0 else bytes(graph.route_to(graph.winner))


def optimal_graph(rules: Slide, budget: Budget) -> KernelGraph:
    setting = setting_of(rules, rules.puzzle.must_turn, budget)
    return _guided(rules, setting, general.ALL_SHORTEST, budget)


def whole_graph(rules: Slide, budget: Budget, endless: bool) -> KernelGraph:
    sliding, names, start, _ = setting_of(rules, rules.puzzle.must_turn, budget, endless)
    return SlideGraph.whole(rules, sliding, start, budget, endless, names)


def setting_of(rules: Slide, must_turn: bool, budget: Budget, endless: bool = False) -> Setting:
    """In an `endless` setting no position wins."""
    puzzle, board = rules.puzzle, rules.board
    # The robots that a goal or a barrier names come first, and then those that are alike.
    distinct = {goal.robot for goal in puzzle.goals} | {b.color for b in board.barriers}
    names = sorted(rules.names, key=lambda name: name not in distinct)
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
        must_turn,
        puzzle.no_rebounds,
        budget,
    )
    robots = (rules.start[rules.names.index(name)] for name in names)
    start = [sliding.pose(board.index(cell), axes, heading) for cell, axes, heading in robots]
    return Setting(sliding, names, start, len(distinct.intersection(names)))


def _guided(rules: Slide, setting: Setting, extent: int, budget: Budget) -> KernelGraph:
    """A finished search for shortest routes, under the best heuristic that is worth its cost."""
    puzzle, board, sliding = rules.puzzle, rules.board, setting.motion
    cells, robots = len(board.cells), len(puzzle.robots)

    def begin(tables: bounds.Bounds | None) -> general.Search:
        if tables:
            heuristic: heuristics.Heuristic = heuristics.Helpers(sliding, tables)
        else:
            heuristic = (
                heuristics.FreeStops(sliding, budget) if robots > 1 else heuristics.Heuristic()
            )
        keeps_edges = extent == general.ALL_SHORTEST
        return general.Search(
            sliding, heuristic, setting.start, setting.first_alike, extent, keeps_edges, budget
        )

    def build() -> bounds.Bounds:
        goal = board.index(puzzle.goals[0].cell)
        return bounds.Bounds(board.cells, board.rows, board.cols, goal, budget)

    limits, scale = {0: -1}, cells / GAME_CELLS
    if robots > 1 and len(puzzle.goals) == 1 and not board.barriers and cells <= ONE_HELPER_CELLS:
        limits = {0: int(TABLE_COST / 40 * scale**2), 1: -1}
        if robots > 2 and cells <= TWO_HELPER_CELLS:
            limits |= {1: int(TABLE_COST / 2 * scale**3), 2: -1}
    search = with_rising_bounds(begin, build, limits, budget)
    return SlideGraph(rules, search, budget, setting.names)
