"""What a mistake is, and those that can be made in any problem."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import permutations, product
from typing import Any, ClassVar, NamedTuple, Protocol

from carom.contests.search import STEP, Edge, MoveOrder, Node, Seen, leaving_out, space_of
from carom.model.geometry import DIRECTIONS
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import Puzzle

Model = Callable[[Puzzle], int | str | None]
NEVER_ENDS, CRASHES = "never ends", "crashes"


@pickled_from_carom
class Mistake(NamedTuple):
    """Each of its `models` gives the answer of some programs that make it, or None if they differ.

    There are several where the answer depends on details, such as the order of the moves.
    A mistake that costs only time has none, and is recognised by watching the program.
    `details` fill the fields of its `text`. `boards` is how many can show it, if very few.
    """

    name: str
    text: str
    models: Sequence[Model] = ()
    details: Mapping[str, str] = {}
    boards: int | None = None


class Contest(Protocol):
    """What the common mistakes need to know about a problem."""

    has_route: ClassVar[bool]

    def optimum(self, puzzle: Puzzle) -> int: ...

    def answer(self, cost: int) -> int | str: ...

    def answer_for(self, puzzle: Puzzle, cost: int) -> int | str: ...

    def expected(self, puzzle: Puzzle) -> int | str: ...

    def model(self, **changes: Any) -> Model: ...

    def in_each_order(self, **changes: Any) -> list[Model]: ...


def common(problem: Contest) -> Iterator[Mistake]:
    """The mistakes that can be made in any problem."""

    def miscounted(by: int) -> list[Model]:
        def model(puzzle: Puzzle) -> int | str:
            cost = problem.optimum(puzzle)
            return problem.answer_for(puzzle, cost + by if cost > 0 else cost)

        def after_any_cap(puzzle: Puzzle) -> int | str:
            right = problem.expected(puzzle)
            return right if right == problem.answer(-1) or isinstance(right, str) else right + by

        return [model, after_any_cap]

    def without_route(*values: int | str) -> list[Model]:
        def model(value: int | str) -> Model:
            no_route = problem.answer(-1)
            return lambda puzzle: (
                right if (right := problem.expected(puzzle)) != no_route else value
            )

        return list(map(model, values))

    def unmarked(puzzle: Puzzle) -> int | str | None:
        """Its queue grows severalfold with each move, so it may or may not finish a long route."""
        cost = problem.optimum(puzzle)
        if cost >= 0:
            return problem.answer(cost) if cost <= 7 else None
        return NEVER_ENDS if space_of(puzzle).start.edges else None

    if problem.answer(1) != problem.answer(2):  # Otherwise the length of a route does not show.
        yield Mistake(
            "one_too_many",
            "Every route is counted one move too long, as if the start were a move.",
            miscounted(1),
        )
        yield Mistake("one_too_few", "Every route is counted one move too short.", miscounted(-1))
        yield Mistake(
            "dfs_first_hit",
            "It searches depth-first and returns the first route, not the shortest. Use a queue.",
            [
                *problem.in_each_order(frontier="stack", revisits="none"),
                *problem.in_each_order(frontier="stack", revisits="none", wins_early=True),
                *problem.in_each_order(frontier="recursion", revisits="none"),
            ],
        )
    yield Mistake(
        "late_mark",
        "A position is queued once for each of its best routes. Mark it as it enters the queue, "
        "and queue it again only if the new route is strictly cheaper.",
    )
    yield Mistake(
        "tries_every_route",
        "Its recursion comes to the same position by route after route. Keep the best cost of each "
        "position, and turn back unless that improves.",
    )
    yield Mistake(
        "list_for_visited",
        "It looks for positions in a list, which is read from end to end each time. Use a set.",
    )
    if problem.has_route:
        return
    if problem.answer(-1) == -1:
        text = "It returns 0 when there is no route, where -1 is wanted."
        yield Mistake("zero_for_unreachable", text, without_route(0))
    elif problem.answer(-1) == 0:
        text = "It gives -1 when there is no route, but this problem wants 0."
        yield Mistake("minus_one_for_unreachable", text, without_route(-1))
    yield Mistake(
        "none_for_unreachable",
        "When there is no route, it runs off the end of the search and gives no answer.",
        without_route("None", "undefined", ""),
    )
    yield Mistake(
        "no_visited",
        "A position that was already visited is searched again, so with no route it never ends.",
        [unmarked],
    )


def first_arrival(problem: Contest) -> Mistake:
    return Mistake(
        "first_arrival",
        "It keeps the first arrival in a queue, which has the fewest steps but need not be "
        "the cheapest.",
        problem.in_each_order(revisits="none"),
    )


def right_and_down_only(problem: Contest) -> Mistake:
    return Mistake(
        "right_down_only",
        "It goes only right and down, but the cheapest route may lead up or left.",
        [problem.model(moves=leaving_out(lambda node, edge: edge.toward in ("up", "left")))],
    )


def danger_comes_late(problem: Contest) -> Mistake:
    def moves(node: Node, edges: list[Edge], is_seen: Seen) -> list[Edge]:
        """The fire's clock is held back for the first move."""
        if node is not node.space.start:
            return edges
        early = node.space[node.state._replace(minute=-1)]
        return early.edges

    return Mistake(
        "danger_comes_late",
        "The walker may step onto a cell that the danger reaches in the same minute. Spread the "
        "danger first.",
        [problem.model(moves=moves)],
    )


def wrong_caps(problem: Contest, printed: Callable[[int], int] = int) -> Iterator[Mistake]:
    """For a problem that allows ten moves at most. `printed` gives the answer for a cost."""

    def capped(cap: int, puzzle: Puzzle) -> int:
        cost = problem.optimum(puzzle)
        return printed(cost if cost <= cap else -1)

    text = "It gives up after nine moves, but ten are allowed."
    yield Mistake("cap_of_9", text, [partial(capped, 9)])
    text = "It allows an eleventh move, but ten are the most."
    yield Mistake("cap_of_11", text, [partial(capped, 11)])
    text = "It allows any number of moves, but ten are the most."
    yield Mistake("no_cap", text, [partial(capped, 10**6)])


def usual_orders(edges: Sequence[Edge]) -> list[MoveOrder]:
    """The orders that come of writing such moves as loops."""
    ends = sorted({edge.about for edge in edges} - {STEP})
    orders: dict[tuple[Edge, ...], MoveOrder] = {}

    def add(order: MoveOrder) -> None:
        orders.setdefault(tuple(sorted(edges, key=order)), order)

    for directions, by_end in product(permutations(DIRECTIONS), (1, -1)):
        add(_order(directions, directions, by_end, 0, 1))
        if ends:
            for turning, nesting in product((DIRECTIONS, DIRECTIONS[::-1]), (1, -1)):
                add(_order(directions, turning, by_end, 1, nesting))
                add(_order(directions, turning, 1, -1, nesting))
    add(lambda edge: edge.action)
    add(lambda edge: -edge.action)
    return list(orders.values())


def _order(
    stepping: Sequence[str], turning: Sequence[str], by_end: int, turns: int, nesting: int
) -> MoveOrder:
    """`turns` is 1 if they come after the steps, -1 if before, and 0 if among them."""
    ranks = {(toward, STEP): (0, at, -9) for at, toward in enumerate((*stepping, ""))}
    for (at, toward), about in product(enumerate((*turning, "")), range(3)):
        first, second = (at, by_end * about)[::nesting]
        ranks[toward, about] = turns, first, second
    return lambda edge: ranks.get((edge.toward, edge.about), (turns, 9, 9))
