"""Random puzzles of each kind, and the small changes by which a climb improves them."""

from contextlib import suppress
from random import Random

from carom.design.order import Order
from carom.formats import tiles
from carom.model.board import BLOCK, Board
from carom.model.errors import PuzzleError
from carom.model.geometry import VECTORS, Cell, add
from carom.model.puzzle import COLORS, Goal, Puzzle, Robot
from carom.search.budget import Budget
from carom.search.kernels import lone

DENSITY = 0.17  # of blocks. Where they make no difference, changes drift toward it.
_BLOCKS = bytes(byte < 256 * DENSITY for byte in range(256))


def random_puzzle(order: Order, rng: Random) -> Puzzle:
    rows, cols = order.rows, order.cols
    if order.kind == "game":
        numbers = tuple(card + 4 * rng.randrange(4) for card in rng.sample(range(4), 4))
        board, goal = tiles.board_of(numbers), _printed_goal(numbers, order, rng)
        free = [divmod(at, cols) for at in range(256) if divmod(at, cols) not in tiles.CENTRE]
        places = [(cell,) for cell in rng.sample(free, order.robots)]
        robots = tuple(map(Robot, COLORS, places))
    else:
        cells = bytearray(rng.randbytes(rows * cols).translate(_BLOCKS))
        is_pivot = order.kind == "pivot"
        spots = (
            [0, 1, len(cells) - 1] if is_pivot else rng.sample(range(len(cells)), order.robots + 1)
        )
        for spot in spots:
            cells[spot] = 0
        *starts, end = (divmod(spot, cols) for spot in spots)
        robots = tuple(map(Robot, COLORS, [tuple(starts)] if is_pivot else zip(starts)))
        board, goal = Board(rows, cols, bytes(cells)), Goal(end, COLORS[0])
    return Puzzle(
        board,
        robots,
        (goal,),
        rules="pivot" if order.kind == "pivot" else "slide",
        must_turn=order.must_turn,
        no_rebounds=order.no_rebounds,
    )


def _printed_goal(numbers: tuple[int, ...], order: Order, rng: Random) -> Goal:
    """Never the target for any robot, which not every format can hold."""
    target = rng.choice([t for t in tiles.targets_of(numbers) if t.color in COLORS[: order.robots]])
    return Goal(target.cell, target.color)


def changed(puzzle: Puzzle, order: Order, rng: Random, budget: Budget) -> Puzzle:
    """A puzzle that differs a little, or the same one where the change does not fit."""
    with suppress(PuzzleError):  # such as a block on a robot
        if order.kind == "game":
            return _changed_deal(puzzle, order, rng)
        if order.kind == "slide" and rng.random() < 0.15:
            return _with_piece_moved(puzzle, rng, budget)
        return puzzle.replace(board=_changed_blocks(puzzle.board, rng))
    return puzzle


def _any_cell(board: Board, rng: Random) -> Cell:
    return divmod(rng.randrange(len(board.cells)), board.cols)


def _changed_blocks(board: Board, rng: Random) -> Board:
    """A block is added, removed or pushed aside."""
    cell = _any_cell(board, rng)
    while not board.ground(cell) and rng.random() > DENSITY / 2:
        cell = _any_cell(board, rng)
    beside = add(cell, rng.choice(VECTORS))
    if board.ground(cell) and rng.random() < 0.5 and board.inside(beside):
        board = board.flipped(beside, BLOCK)
    return board.flipped(cell, BLOCK)


def _with_piece_moved(puzzle: Puzzle, rng: Random, budget: Budget) -> Puzzle:
    board, luck = puzzle.board, rng.random()
    if luck < 0.4:
        return _with_robot_on(_any_cell(board, rng), puzzle, rng)
    cell = _any_cell(board, rng)
    if luck < 0.7:
        start = board.index(puzzle.robots[0].cells[0])
        with budget.scratch():
            farthest = lone.farthest(board.cells, board.rows, board.cols, start, budget)
        cell = divmod(farthest, board.cols)
    return puzzle.replace(goals=(puzzle.goals[0]._replace(cell=cell),))


def _with_robot_on(cell: Cell, puzzle: Puzzle, rng: Random) -> Puzzle:
    mover = rng.choice(puzzle.names)
    robots = [Robot(name, (cell,) if name == mover else cells) for name, cells in puzzle.robots]
    return puzzle.replace(robots=robots)


def _changed_deal(puzzle: Puzzle, order: Order, rng: Random) -> Puzzle:
    if rng.random() < 0.7:
        cell = _any_cell(puzzle.board, rng)
        return puzzle if cell in tiles.CENTRE else _with_robot_on(cell, puzzle, rng)
    numbers = list(tiles.tiles_of(puzzle.board) or ())
    corner = rng.randrange(4)
    numbers[corner] = numbers[corner] % 4 + 4 * rng.randrange(4)
    goal = puzzle.goals[0]
    if rng.random() < 0.3 or goal not in (target[:2] for target in tiles.targets_of(numbers)):
        goal = _printed_goal(tuple(numbers), order, rng)
    return puzzle.replace(board=tiles.board_of(tuple(numbers)), goals=(goal,))
