"""How many moves each cell would take, if the goal were there."""

from collections.abc import Iterator
from itertools import product

from carom.design.survey import patience_for, runners_rests
from carom.model.board import BLOCK
from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle
from carom.rules import rules_for
from carom.search.budget import Budget
from carom.search.graphs import whole_graph
from carom.search.solver import optimum


def distances(puzzle: Puzzle, budget: Budget) -> Iterator[tuple[Cell, int]]:
    """Each cell to which the first goal could move, with the optimum that it would then have.

    One breadth-first search answers for most cells. The others are solved one by one.
    """
    board, rules = puzzle.board, rules_for(puzzle)
    found: dict[Cell, int] = {}
    finished = False
    if len(puzzle.goals) == 1:
        with budget.scratch():
            graph = whole_graph(rules_for(puzzle.replace(must_turn=False)), budget, endless=True)
            finished = graph.run(patience_for(puzzle))
            rests = runners_rests(rules, graph)
            found = {cell: graph.depth(node) for cell, node in rests.items()}
            del graph
    # A robot has turned by the time it reaches a cell that is off its own row and column.
    starts = [cells[0] for name, cells in puzzle.robots if puzzle.goals[0].accepts(name)]
    rows, cols = map(set, zip(*starts, strict=True)) if puzzle.must_turn else (set(), set())
    settled = {c: moves for c, moves in found.items() if c[0] not in rows and c[1] not in cols}
    yield from settled.items()
    taken = {goal.cell for goal in puzzle.goals[1:]}
    for cell in found if finished else product(range(board.rows), range(board.cols)):
        if cell not in settled and cell not in taken and board.ground(cell) != BLOCK:
            goals = (puzzle.goals[0]._replace(cell=cell), *puzzle.goals[1:])
            if (moves := optimum(puzzle.replace(goals=goals), budget)) >= 0:
                yield cell, moves
