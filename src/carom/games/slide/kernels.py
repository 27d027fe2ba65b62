"""The table of kernels for sliding robots. The first that supports a puzzle searches it."""

from carom.games.slide.rules import Slide
from carom.model.loading import resolve
from carom.search.budget import Budget
from carom.search.kernels import runs
from carom.search.shortest import Found, Kernel

# The tiles and options that the compiled searches know. A puzzle with any other is searched
# plainly.
KNOWN = frozenset(
    {"blocks", "walls", "floor", "holes", "barriers", "teleporters", "one_way"}
    | {"must_turn", "no_rebounds", "no_reversals"}
)
KNOWN_TO_ONE_ROBOT = KNOWN - {"barriers", "no_rebounds", "no_reversals"}
KNOWN_TO_SHAPES = frozenset({"blocks", "walls", "alike", "anywhere"})


def is_one_free_robot(rules: Slide) -> bool:
    """Whether there is one robot and one goal, and must_turn forbids nothing."""
    puzzle = rules.puzzle
    return len(puzzle.robots) == 1 and len(puzzle.goals) == 1 and not rules.robots_held_back()


def _fits_runs(rules: Slide) -> bool:
    return is_one_free_robot(rules) and runs.fits(rules.board.rows, rules.board.cols)


def _has_a_goal_for_each_robot(rules: Slide) -> bool:
    has_enough_goals = len(rules.puzzle.goals) == len(rules.names)
    return has_enough_goals and resolve("carom.games.slide.shapes.arena:fits")(rules)


def by_runs(rules: Slide, budget: Budget) -> Found | None:
    """Search for one robot among blocks, over runs of free cells."""
    board = rules.board
    start, goal = start_and_goal(rules)
    actions = runs.search(board.cells, board.rows, board.cols, start, goal, budget, True)
    return None if actions is None else Found(actions, len(actions))


def start_and_goal(rules: Slide) -> tuple[int, int]:
    """The indexes of the two cells."""
    board = rules.board
    return board.index(rules.start[0].cell), board.index(rules.puzzle.goals[0].cell)


KERNELS = (
    Kernel("carom.games.slide.kernels:by_runs", frozenset({"blocks", "must_turn"}), _fits_runs),
    Kernel("carom.games.slide.one_robot:search", KNOWN_TO_ONE_ROBOT, is_one_free_robot),
    Kernel("carom.games.slide.shapes.search:search", KNOWN_TO_SHAPES, _has_a_goal_for_each_robot),
    Kernel("carom.games.slide.astar:search", KNOWN),
)
