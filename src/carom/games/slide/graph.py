"""Slide puzzles in the general kernel."""

from carom.games.slide.rules import Slide, State
from carom.games.slide.setting import Setting, action_from, for_positions
from carom.search.budget import Budget
from carom.search.kernel_graph import KernelGraph
from carom.search.kernels import general, heuristics


class SlideGraph(KernelGraph):
    rules: Slide
    lag = 3  # the time that one position takes, beside the game kernel's

    def action(self, node: int, label: int, state: State) -> int:
        return action_from(self.rules, state, self.search.cells_of(node)[label // 4], label % 4)


def guided_graph(
    rules: Slide,
    setting: Setting,
    bound: heuristics.Heuristic | None,
    finds_all: bool,
    budget: Budget,
) -> SlideGraph:
    extent = general.ALL_SHORTEST if finds_all else general.FIRST_WIN
    search = general.Search(
        setting.motion, bound, setting.start, setting.first_alike, extent, finds_all, budget
    )
    return SlideGraph(rules, search, budget, setting.names)


def whole_graph(rules: Slide, endless: bool, budget: Budget) -> SlideGraph:
    setting = for_positions(rules, endless, budget)
    return SlideGraph.whole(rules, setting.motion, setting.start, budget, endless)
