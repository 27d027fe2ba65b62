"""The compiled searches for sliding on a board that changes."""

from carom.games.slide.changing import ChangingSlide, World
from carom.games.slide.kernel_board import kernel_board
from carom.games.slide.tiles import CHANGING
from carom.model.board import HOLE
from carom.search import changing
from carom.search.budget import Budget
from carom.search.explorer import Explorer
from carom.search.graph import Graph
from carom.search.shortest import Found, Kernel

KNOWN = CHANGING | {"blocks", "walls", "floor", "holes", "teleporters", "one_way", "alike"}
KERNELS = (Kernel("carom.games.slide.changing_search:search", KNOWN, changing.fits),)


def search(rules: ChangingSlide, budget: Budget) -> Found | None:
    return changing.search(kernel_input(rules), budget)


class ChangingExplorer(Explorer):
    rules: ChangingSlide
    knows = KNOWN

    def __init__(self, rules: ChangingSlide) -> None:
        super().__init__(rules)
        self.is_compiled = changing.fits(rules)

    def graph(self, budget: Budget, endless: bool = False) -> Graph:
        if not self.is_compiled:
            return super().graph(budget, endless)
        return changing.whole_graph(self.rules, kernel_input(self.rules), endless, budget)

    def position_limit(self) -> int | None:
        return changing.POSITION_LIMIT if self.is_compiled else super().position_limit()


def kernel_input(rules: ChangingSlide) -> changing.WorldInput:
    world: World = rules.start
    board, index = rules.board, rules.board.index
    for cell in world.gone:
        if board.ground(cell) == HOLE:
            board = board.flipped(cell, HOLE)
    given = changing.world_input(rules, kernel_board(board), False, rules.pickups, world.gone)
    return given._replace(
        cracked=[index(cell) for cell in rules.cracked - world.gone],
        crates=[index(cell) for cell in world.crates],
        plates=[index(cell) for cell in rules.plates],
    )
