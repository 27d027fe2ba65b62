"""A* for several robots: it chooses the bound, and the kernel that can hold the positions."""

from collections.abc import Sequence
from contextlib import suppress

from carom.games.slide.bounds import bound_for
from carom.games.slide.graph import GameRoutes, guided_graph
from carom.games.slide.kernel_board import can_retrace_slides, kernel_board
from carom.games.slide.kernel_input import KernelInput, input_for_routes
from carom.games.slide.rules import Slide
from carom.model.puzzle import ANY
from carom.search.budget import Budget
from carom.search.graph import ShortestRoutes
from carom.search.kernels import game, heuristics, packing, slider
from carom.search.kernels.layout import TABLE_CELLS
from carom.search.shortest import Found, shortest_route
from carom.search.threads import Team

# The table for one helper grows with the square of the cells, and that for two with the cube.
MAX_CELLS_FOR_ONE_HELPER = TABLE_CELLS
MAX_CELLS_FOR_TWO_HELPERS = 512
# These two are indexed by the number of helpers in the current bound.
POSITIONS_BEFORE_NEXT_TABLE = (2000, 20_000)  # on a board of 256 cells
FIRST_SLOT_BITS = (12, 12, 18)  # The closed set begins with two to this power of slots.


class TooManyPositions(Exception):
    """A search has reached its limit, and a better bound is now worth building."""


def search(rules: Slide, budget: Budget) -> Found | None:
    if _has_too_many_goals(rules):
        return None
    if rules.no_reversals:
        # That rule is slow to search under, and seldom matters. It only forbids moves, so a
        # shortest route that obeys it anyway is a shortest route under it.
        found = shortest_route(rules.with_reversals(), budget)
        if found is None or _is_legal(rules, found.actions):
            return found
    routes = shortest_routes(rules, budget, finds_all=False)
    if routes is None:
        return None
    actions = routes.one_route()
    return Found(actions, len(actions))


def shortest_routes(rules: Slide, budget: Budget, finds_all: bool) -> ShortestRoutes | None:
    """Search under a cheap bound, and start again under a better one if the search grows large.

    So an easy deal pays for no table. The course does not depend on which tables are cached, so a
    puzzle always gets the same route.
    """
    given = input_for_routes(rules, rules.names, budget)
    # The tables rely on slides that can be retraced.
    if len(given.names) == 1 or not can_retrace_slides(rules.board):
        return _attempt(rules, given, 0, finds_all, None, budget)

    cells = len(rules.board.cells)
    most_helpers = _most_helpers(cells)
    relative_size = min(max(cells, 128), TABLE_CELLS) / 256
    limited_attempts = max(1, min(most_helpers, len(given.names) - 1))
    for helpers in range(limited_attempts):
        limit = int(POSITIONS_BEFORE_NEXT_TABLE[helpers] * relative_size ** (2 + helpers))
        try:
            return _attempt(rules, given, helpers, finds_all, limit, budget)
        except TooManyPositions:
            continue

    given = input_for_routes(rules, _robots_that_matter(rules, budget), budget)
    helpers = min(most_helpers, len(given.names) - 1)
    return _attempt(rules, given, helpers, finds_all, None, budget)


def _most_helpers(cells: int) -> int:
    if cells <= MAX_CELLS_FOR_TWO_HELPERS:
        return 2
    return 1 if cells <= MAX_CELLS_FOR_ONE_HELPER else 0


def _attempt(
    rules: Slide,
    given: KernelInput,
    helpers: int,
    finds_all: bool,
    limit: int | None,
    budget: Budget,
) -> ShortestRoutes | None:
    """Search under the bound with so many helpers. Raises TooManyPositions past the limit."""
    with budget.scratch() as memory:
        bound = bound_for(rules, given, helpers, budget)
        words = packing.Packing(given.motion, given.first_alike, given.tracked)
        if bound and words.fits and can_retrace_slides(rules.board):
            with suppress(game.TooDeep):  # The general kernel takes routes of any length.
                routes = _in_game_kernel(
                    rules, given, words, bound, helpers, finds_all, limit, budget
                )
                memory.keep()
                return routes

        graph = guided_graph(rules, given, bound, finds_all, budget)
        if not graph.run(limit and limit // graph.cost_beside_game_kernel):
            raise TooManyPositions
        memory.keep()
        return graph if graph.winner >= 0 else None


def _in_game_kernel(
    rules: Slide,
    given: KernelInput,
    words: packing.Packing,
    bound: heuristics.Heuristic,
    helpers: int,
    finds_all: bool,
    limit: int | None,
    budget: Budget,
) -> ShortestRoutes | None:
    slot_bits = FIRST_SLOT_BITS[helpers]
    team = Team(budget, None if limit is None else 1)  # An attempt with a limit is a short one.
    bounds = [bound, *(bound_for(rules, given, helpers, budget) for _ in range(team.size - 1))]
    kernel = game.Game(given.motion, words, bounds, given.start, finds_all, slot_bits, team, budget)
    if not kernel.run(-1 if limit is None else limit):
        raise TooManyPositions
    return GameRoutes(rules, kernel, budget) if kernel.wins else None


def _robots_that_matter(rules: Slide, budget: Budget) -> Sequence[str]:
    """A robot that could not even walk to a goal never meets one that could, so no route needs it.

    Under no_reversals its moves do matter, since they let another robot turn back.
    """
    if rules.no_reversals:
        return rules.names
    board = rules.board
    walkable = kernel_board(board)
    goals = [board.index(goal.cell) for goal in rules.puzzle.goals]
    return [
        name
        for name, robot in zip(rules.names, rules.start, strict=True)
        if any(slider.connects(walkable, board.index(robot.cell), goal, budget) for goal in goals)
    ]


def _has_too_many_goals(rules: Slide) -> bool:
    """Whether the goals need more robots than there are, or one robot in two places."""
    goals = rules.puzzle.goals
    if len(goals) == 1:
        return False
    named = [goal.robot for goal in goals if goal.robot != ANY]
    return len(goals) > len(rules.names) or len(set(named)) < len(named)


def _is_legal(rules: Slide, actions: Sequence[int]) -> bool:
    state = rules.start
    for action in actions:
        step = rules.step(state, rules.actions[action])
        if isinstance(step, str):
            return False
        state = step.state
    return True
