"""Each slide on a contest board, as the rules make it, for a search that changes what it does."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from carom.games.slide.rules import Slide, Slider
from carom.judge.contestant import search
from carom.model.geometry import Cell, add
from carom.model.puzzle import Puzzle


class Slides(dict[Cell, list[list[Cell]]]):
    """For a cell and each direction: the cells of that slide, from its first to its last."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.rules = Slide(puzzle)
        self.start, self.goal = puzzle.robots[0].cells[0], puzzle.goals[0].cell

    def __missing__(self, cell: Cell) -> list[list[Cell]]:
        self[cell] = paths = []
        for action in self.rules.actions:
            step, path = self.rules.step((Slider(cell),), action), [cell]
            while not isinstance(step, str) and path[-1] != step.state[0].cell:
                path.append(add(path[-1], action.vector))
            paths.append(path)
        return paths

    def distance(
        self, stops: Callable[[int, list[Cell]], Iterable[Cell]], start: Cell | None = None
    ) -> int:
        """The fewest moves or -1, if `stops` says where a slide in each direction may end."""

        def successors(cell: Cell, seen: object) -> Iterable[Cell]:
            return [stop for each in enumerate(self[cell]) for stop in stops(*each)]

        return search(start or self.start, successors, self.goal.__eq__)


slides_of = lru_cache(1024)(Slides)
