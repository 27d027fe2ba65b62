"""BOJ 1726, for `carom judge` and `--problem`."""

from collections.abc import Iterator
from random import Random
from typing import Any

from carom import Drafts, Mistake, Problem, Puzzle

HEADINGS = ("right", "left", "down", "up")  # 1 to 4 in the input


class FacingDrafts(Drafts):
    def first(self, rng: Random, density: float = 0.17) -> Puzzle:
        return facing(super().first(rng, density), rng.choice(HEADINGS), rng.choice(HEADINGS))

    def across(self, cells: bytearray) -> Puzzle:
        return facing(super().across(cells), "right", "up")


class Robot1726(Problem):
    id = "boj-1726"
    title = "BOJ 1726, robot"
    rules, drafts = "heading", FacingDrafts
    sides, seconds, megabytes = range(1, 101), 2, 128
    has_route = True
    examples = (
        ("5 6\n0 0 0 0 0 0\n0 1 1 0 1 0\n0 1 0 0 0 0\n0 0 1 1 1 0\n1 0 0 0 0 0\n4 2 3\n2 4 1\n", 9),
    )
    corner_cases = ("1 1\n0\n1 1 1\n1 1 1\n", "1 1\n0\n1 1 1\n1 1 2\n")

    def read(self, text: Any) -> Puzzle:
        board = self.board_of(text.rows("01", *text.numbers("M", "N")))
        cells, headings = [], []
        for _ in ("start", "goal"):
            row, col, heading = text.numbers("row", "column", "heading")
            if not 1 <= heading <= 4 or not board.is_free((row - 1, col - 1)):
                raise text.error("this needs an open cell, counted from 1, and a heading of 1 to 4")
            cells.append((row - 1, col - 1))
            headings.append(HEADINGS[heading - 1])
        return facing(self.puzzle_of(board, [cells[:1]], cells[1:]), *headings)

    def write(self, puzzle: Puzzle) -> str:
        lines = [f"{puzzle.board.rows} {puzzle.board.cols}", *map(" ".join, self.rows_of(puzzle))]
        ends = puzzle.robots[0].cells[0], puzzle.goals[0].cell
        for (row, col), option in zip(ends, ("facing", "arrival"), strict=True):
            heading = HEADINGS.index(puzzle.settings.get(option, "up")) + 1
            lines.append(f"{row + 1} {col + 1} {heading}")
        return "\n".join([*lines, ""])

    def mistakes(self) -> Iterator[Mistake]:
        def with_about_turn(node: Any, edges: list[Any], is_seen: Any) -> list[Any]:
            quarter = next(edge for edge in edges if edge.node.cells == node.cells)
            half = next(edge for edge in quarter.node.edges if edge.action == quarter.action)
            return [*edges, half._replace(cost=2)]

        yield from super().mistakes()
        yield Mistake(
            "about_turn_marked",
            "An about-turn is queued at a cost of 2 and marked at once, so the queue is no longer "
            "in order of cost. Turn a quarter at a time.",
            self.in_each_order(moves=with_about_turn),
        )


def facing(puzzle: Puzzle, first: str, last: str) -> Puzzle:
    return puzzle.replace(facing=first, arrival=last)
