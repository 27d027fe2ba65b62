"""Programmers 67259: the cheapest road from corner to corner, where each bend costs extra."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from carom.contests.base import Problem
from carom.contests.mistakes import Mistake, first_arrival
from carom.contests.search import Edge, Node, Seen
from carom.rules.drafts import CornerDrafts

UNIT, BEND = 100, 5  # won for a step, and steps for a bend


class RaceTrack(Problem):
    id = "programmers-67259"
    title = "Programmers 67259, race track"
    names = ("경주로 건설", "race track", "raceway")
    rules, settings, drafts = "walk", {"bend_price": BEND}, CornerDrafts
    takes = list[list[int]]
    sides = range(3, 26)
    is_square = has_route = True
    examples = tuple(
        ([list(map(int, row)) for row in rows.split()], answer)
        for rows, answer in (
            ("000 000 000", 900),
            ("00000001 00000000 00000100 00001000 00010001 00100010 01000100 10000000", 3800),
            ("0010 0000 0101 1000", 2100),
            ("000000 011110 001000 100101 010001 000000", 3200),
        )
    )
    clues = (r"\b[56]00\b", r"\b100\b")

    def answer(self, cost: int) -> int:
        return cost * UNIT if cost >= 0 else -1

    def taxing_inputs(self) -> Iterator[list[list[int]]]:
        """A chain of diamonds. Each has two ways round it with the same bends, which tie."""
        band = [
            "0000100010001000100010001",
            "0010001000100010001000100",
            "1000100010001000100010000",
        ]
        rows = [*band, "1" * 24 + "0", *(row[::-1] for row in band), "0" + "1" * 24] * 3
        yield [list(map(int, row)) for row in [*rows, "0" * 25]]

    def mistakes(self) -> Iterator[Mistake]:
        def charging(ways: tuple[str, ...], node: Node, edges: list[Edge], _: Seen) -> list[Edge]:
            is_first = node is node.space.start
            return [e._replace(cost=e.cost + BEND * (is_first and e.toward in ways)) for e in edges]

        frontiers, ties = ("queue", "heap", "stack", "recursion"), ("cheaper", "as cheap")
        yield from super().mistakes()
        yield Mistake(
            "one_cost_per_cell",
            "It keeps one best cost for each cell, whatever the heading. A dearer arrival may "
            "save a bend later, so keep one for each heading.",
            [
                model
                for frontier, revisits in product(frontiers, ties)
                for model in self.in_each_order(
                    marks=lambda node: node.cells, frontier=frontier, revisits=revisits
                )
            ],
        )
        yield Mistake(
            "first_step_bends",
            "The first step can be charged as a bend, but the car has no heading before it.",
            [
                self.model(moves=partial(charging, ways))
                for ways in (("down", "right"), ("down",), ("right",))
            ],
        )
        mistake = first_arrival(self)
        by_cell = self.in_each_order(revisits="none", marks=lambda node: node.cells)
        yield mistake._replace(models=[*mistake.models, *by_cell])
