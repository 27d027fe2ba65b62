"""Programmers 169199: a robot slides until it hits something."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from carom.contests.base import Problem
from carom.contests.mistakes import CRASHES, Mistake
from carom.contests.search import Edge, Node, Search, Seen, space_of
from carom.model.geometry import Cell
from carom.model.puzzle import Puzzle

CAPS = (100, 101, 200, 201, 255, 256, 500, 501, 1000, 1001)


class RicochetRobot(Problem):
    id = "programmers-169199"
    title = "Programmers 169199, slide"
    names = ("리코쳇 로봇", "ricochet robot")
    tag = rules = "slide"
    takes = list[str]
    letters = {".": "ice", "D": "blocks", "R": "robot", "G": "goal"}
    sides = range(3, 101)
    examples = (
        (["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."], 7),
        ([".D.R", "....", ".G..", "...D"], -1),
    )
    clues = (r"""["'`/][.DR\[\]|]*G[.DR\[\]|]*["'`/]|\b71\b""", r"\bsolution")

    def mistakes(self) -> Iterator[Mistake]:
        def stopping_before(is_obstacle: Callable[[Node, Cell], bool]) -> Any:
            return _stopping(
                lambda node, path, _: takewhile(lambda c: not is_obstacle(node, c), path)
            )

        def on_goal(node: Node, path: list[Cell], is_seen: Seen) -> list[Cell]:
            return [node.space.goal] if node.space.goal in path else path

        def unvisited(node: Node, path: list[Cell], is_seen: Seen) -> Iterable[Cell]:
            return takewhile(lambda cell: not is_seen(_on(node, cell)), path)

        yield from super().mistakes()
        yield Mistake(
            "walks",
            "The robot moves one cell at a time, but it must slide until something stops it.",
            [self.model(moves=_stopping(lambda node, path, _: path[:1]))],
        )
        yield Mistake(
            "goal_in_passing",
            "Sliding across G counts as arriving, but the robot must stop on it.",
            [self.model(moves=_stopping(on_goal))],
        )
        yield Mistake(
            "start_is_wall",
            "The cell marked R acts as an obstacle, but it is free once the robot has left.",
            [self.model(moves=stopping_before(lambda node, c: c in node.space.start.cells))],
        )
        yield Mistake(
            "goal_is_wall",
            "The robot cannot enter the cell marked G. Only D is an obstacle, so test for that.",
            [self.model(moves=stopping_before(lambda node, c: c == node.space.goal))],
        )
        yield Mistake(
            "start_hardcoded",
            "The search starts in the top right corner, as in the examples, and not at R.",
            [_from_top_right],
        )
        yield Mistake(
            "assumes_square",
            "The number of rows bounds the columns too, but a board need not be square.",
            [partial(self._as_square, past_edge) for past_edge in (CRASHES, None)],
        )
        yield Mistake(
            "small_infinity",
            "Its 'infinity' is too small, so a long route comes back as -1.",
            [partial(self._capped, cap) for cap in CAPS],
        )
        yield Mistake(
            "visited_stops_slide",
            "A slide stops in front of a visited cell. Check `visited` only where the slide ends.",
            self.in_each_order(moves=_stopping(unvisited)),
        )
        yield Mistake(
            "key_collision",
            "The visited key joins row and column with no separator, so (1,11) equals (11,1).",
            self.in_each_order(marks=lambda node: ["{}{}".format(*node.cells[0])])
            + self.in_each_order(marks=lambda node: ["{1}{0}".format(*node.cells[0])]),
        )

    def _capped(self, cap: int, puzzle: Puzzle) -> int:
        return right if (right := self.optimum(puzzle)) < cap else -1

    def _as_square(self, past_edge: str | None, puzzle: Puzzle) -> int | str | None:
        """`past_edge` is what comes of reading beyond a row's end in its language."""
        space, side, cols = space_of(puzzle), puzzle.board.rows, puzzle.board.cols
        if side > cols:
            ends = [space.start, *(edge.node for edge in space.start.edges)]
            reaches_edge = any(node.cells[0][1] == cols - 1 for node in ends)
            return past_edge if reaches_edge and self.optimum(puzzle) != 1 else None
        if max(space.start.cells[0][1], space.goal[1]) >= side:
            return None
        return self.optimum(self.parse([row[:side] for row in self.rows_of(puzzle)]))


def _on(node: Node, cell: Cell) -> Node:
    return node.space[(node.state[0]._replace(cell=cell),)]


def _stopping(part: Callable[[Node, list[Cell], Seen], Iterable[Cell]]) -> Any:
    """`moves` for a robot that goes only a part of each slide."""

    def moves(node: Node, edges: list[Edge], is_seen: Seen) -> Iterator[Edge]:
        for edge in edges:
            for end in list(part(node, node.path_to(edge.node), is_seen))[-1:]:
                yield edge._replace(node=_on(node, end))

    return moves


def _from_top_right(puzzle: Puzzle) -> int | None:
    space, corner = space_of(puzzle), (0, puzzle.board.cols - 1)
    return None if space.goal == corner else Search().cost(_on(space.start, corner))
