"""A quick stand-in for a `Space`, where the pieces are fixed and a block only forbids moves.

All boards of one size then share their nodes, and a move is legal if it needs no blocked cell.
"""

from functools import cache
from itertools import islice
from random import Random

from carom.contests.search import Node, Search, Space
from carom.judge import boards
from carom.model.errors import PuzzleError


class MaskedNode(Node):
    @property
    def edges(self):
        if self.mask != self.space.mask:
            self.mask = mask = self.space.mask
            self.legal = [edge for edge, needs in self.needs if not needs & mask]
        return self.legal

    def clearing(self, cells):
        mask, board = self.space.mask, self.space.board
        for cell in filter(board.inside, cells):
            mask &= ~(1 << 8 * board.index(cell))
        if mask == self.space.mask:
            return self.edges
        return [edge for edge, needs in self.needs if not needs & mask]


@cache
def shared_space(problem, rows, cols):
    space = Space(problem.drafts_for(rows, cols).blank())
    for node in (nodes := [space.start]):
        nodes += {edge.node: None for edge in node.edges if edge.node not in nodes}
    needs = {node: dict.fromkeys(node.edges, 0) for node in nodes}
    for at in range(rows * cols):
        try:
            rules = space.rules.vary(board=space.board.flipped(divmod(at, cols), 1))
        except PuzzleError:  # a piece is there
            continue
        for node in nodes:
            legal = dict(rules.steps(node.state))
            for edge in node.edges:
                needs[node][edge] |= (edge.action not in legal) << 8 * at
    for node in nodes:
        node.__class__, node.needs, node.mask = MaskedNode, list(needs[node].items()), None
    return space


def masked_space(problem, puzzle):
    """It is good until the next call."""
    space = shared_space(problem, puzzle.board.rows, puzzle.board.cols)
    space.board, space.mask = puzzle.board, int.from_bytes(puzzle.board.cells, "little")
    return space


def suits(problem):
    def visits(space):
        return [(node.state, cost) for node, cost in Search().visits(space.start)]

    samples = islice(boards.random_boards(Random(0), problem, 6, 6), 30)
    try:
        return all(visits(masked_space(problem, p)) == visits(Space(p)) for p in samples)
    except (AttributeError, IndexError):  # a node that the open board does not have
        return False
