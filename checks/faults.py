"""A wide family of faulty searches for any problem, made from its rule set's own moves.

Many are harmless, or harmless on small boards. `search_boards.py` finds boards for the others.
"""

from functools import partial
from itertools import islice, permutations, product
from random import Random

from carom.contests.search import STEP, ignoring, leaving_out, space_of
from carom.judge.random_boards import random_boards
from carom.model.geometry import VECTORS, add, offset

ORDERS = 12  # for each fault that is not listed
ELSEWHERE = ("no_visited", "key_collision", "small_infinity")  # need a hang, or a larger board
VECTOR_OF = dict(zip(("up", "down", "left", "right"), VECTORS, strict=True))


def family(problem):
    """Each fault's models, by a name."""
    rng, nodes = Random(0), sample_nodes(problem)
    listed = (
        m for m in problem.mistakes() if m.models and not m.boards and m.name not in ELSEWHERE
    )
    found = {("listed", mistake.name): mistake.models for mistake in listed}
    for number, moves in enumerate([*missing_moves(problem, nodes), *wrong_checks(nodes)]):
        found["moves", number] = [problem.model(moves=moves)]
    for number, changes in enumerate([*marking(nodes), *timing(problem), *dependence(nodes)]):
        orders = rng.sample(problem.orders, min(ORDERS, len(problem.orders)))
        found["search", number] = [problem.model(order=order, **changes) for order in orders]
    return found


def sample_nodes(problem):
    nodes = []
    for puzzle in islice(random_boards(Random(0), problem, 6, 8), 25):
        reached = [space_of(puzzle).start]
        for node in reached:
            reached += [e.node for e in node.edges if not e.node.won and e.node not in reached]
        nodes += reached[:60]
    return nodes


def kind_of(node, edge):
    return node.lie, node.facing or "", edge.action


def kinds_in(nodes):
    return sorted({kind_of(node, edge) for node in nodes for edge in node.edges})


def is_kind(kind, node, edge):
    return kind_of(node, edge) == kind


def missing_moves(problem, nodes):
    """One kind of move is left out: always, or only in some circumstance."""

    def beyond(node, edge):
        return add(edge.node.cells[0], VECTOR_OF.get(edge.toward, (0, 0)))

    def length(node, edge):
        return len(node.path_to(edge.node))

    def passed(node, edge):
        return [] if edge.node.won else node.path_to(edge.node)

    def on_line(axis, end, node, edge):
        last = (node.space.board.rows, node.space.board.cols)[axis] - 1
        return any(cell[axis] == end * last for cell in edge.node.cells)

    circumstances = [
        lambda node, edge: True,
        lambda node, edge: node is node.space.start,
        lambda node, edge: edge.node.won,
        lambda node, edge: node.space.board.inside(beyond(node, edge)),
        lambda node, edge: not node.space.board.inside(beyond(node, edge)),
        lambda node, edge: length(node, edge) == 1,
        lambda node, edge: length(node, edge) > 3,
        lambda node, edge: node.cells[0] == edge.node.cells[0],
        lambda node, edge: node.cells[-1] == edge.node.cells[-1],
        lambda node, edge: node.cells[0] in edge.node.cells[1:],
        lambda node, edge: node.cells[-1] in edge.node.cells[:-1],
        *(partial(on_line, axis, end) for axis, end in product((0, 1), repeat=2)),
        lambda node, edge: edge.about != STEP,
        lambda node, edge: not all(map(node.space.board.is_free, edge.node.cells)),
        lambda node, edge: node.space.goal in passed(node, edge),
        lambda node, edge: node.space.start.cells[0] in passed(node, edge),
    ]
    for kind, holds in product(kinds_in(nodes), circumstances):
        holds = partial(holds_on_board, holds)
        moves = [(node, edge) for node in nodes for edge in node.edges if is_kind(kind, node, edge)]
        share = sum(bool(holds(*move)) for move in moves)
        if 0 < share < len(moves) or holds.args[0] is circumstances[0]:
            yield leaving_out(
                lambda n, e, kind=kind, holds=holds: is_kind(kind, n, e) and holds(n, e)
            )


def holds_on_board(holds, node, edge):
    """A move off the board ends on no cell that a circumstance could speak of."""
    return holds(node, edge if edge.node.cells else edge._replace(node=node))


def wrong_checks(nodes):
    """One kind of move does not look at a cell that it needs, or needs one that it should not."""
    ignored, needless = set(), set()
    for node in nodes[::3]:
        near = {add(cell, step) for cell in node.cells for step in product((-1, 0, 1), repeat=2)}
        near |= {
            add(node.cells[0], (n * r, n * c)) for r, c in VECTORS for n in (2, 3) if node.facing
        }
        for cell in near:
            place = offset(node.cells[0], cell)
            ignored |= {
                (kind_of(node, e), place) for e in node.clearing([cell]) if e not in node.edges
            }
            if node.lie and not node.space.board.is_free(cell):
                needless |= {(kind_of(node, edge), place) for edge in node.edges}
    for kind, place in sorted(ignored):
        yield ignoring(
            lambda node, place=place: [add(node.cells[0], place)], partial(is_kind, kind)
        )
    for kind, place in sorted(needless):
        yield leaving_out(
            lambda n, e, kind=kind, place=place: (
                is_kind(kind, n, e)
                and n.space.board.inside(cell := add(n.cells[0], place))
                and not n.space.board.is_free(cell)
            )
        )


def marking(nodes):
    """What is marked: a part of the state, or several parts that are each marked by themselves."""

    def axis(node):
        return node.lie, node.facing in ("up", "down")

    def fields(node):
        state = node.state
        return tuple(state[1:]) if hasattr(state, "_fields") else ()

    places = [lambda node, i=i: node.cells[i : i + 1] for i in range(len(nodes[0].cells))]
    places += [
        lambda node: node.cells,
        lambda node: [node.cells],
        lambda node: [frozenset(node.cells)],
        lambda node: [(*node.cells[:1], *(cell[0] for cell in node.cells[1:]))],
        lambda node: [(*node.cells[:1], *(cell[1] for cell in node.cells[1:]))],
        lambda node: [tuple(map(sum, zip(*node.cells, strict=True)))],
        lambda node: [tuple(r * (node.space.board.cols - 1) + c for r, c in node.cells)],
        lambda node: [tuple(r * node.space.board.rows + c for r, c in node.cells)],
    ]
    extras = [lambda node: None, axis, lambda node: (axis(node), node.facing, fields(node))]
    seen = set()
    for place, extra, any_mark in product(places, extras, (False, True)):

        def marks(node, place=place, extra=extra):
            return [(mark, extra(node)) for mark in place(node)] or [node]

        first = {}  # faults that mark alike on the samples are one
        pattern = tuple(
            first.setdefault((n.space.board, *marks(n)), i) for i, n in enumerate(nodes)
        )
        if (
            key := (pattern, len(marks(nodes[0])), any_mark and len(marks(nodes[0])) > 1)
        ) not in seen:
            seen.add(key)
            yield {"marks": marks, "any_mark": any_mark}


def timing(problem):
    """When it is marked, and which arrival counts."""
    yield {"revisits": "overwrite"}
    yield {"revisits": "none", "wins_early": True}
    for frontier in (
        ("queue", "stack", "recursion", "heap") if problem.settings.get("bend_price") else ()
    ):
        yield {"frontier": frontier, "marks": lambda node: [(node.cells, node.state.axis == 1)]}


def dependence(nodes):
    """What a move is made to depend on: another move, or the marks along its way."""

    def stop_at_seen(node, edges, is_seen):
        for edge in edges:
            if is_seen(edge.node):
                return
            yield edge

    def first_new_only(node, edges, is_seen):
        return [edge for edge in edges if not is_seen(edge.node)][:1]

    def gated(kind, gate, needs_new, node, edges, is_seen):
        is_open = any(e.action == gate and not (needs_new and is_seen(e.node)) for e in edges)
        return [edge for edge in edges if is_open or edge.action != kind]

    def gated_on_side(only, node, edges, is_seen):
        stale = {e.toward for e in edges if e.about == STEP and is_seen(e.node)}
        return [
            e
            for e in edges
            if e.about == STEP or e.toward not in stale or only not in (e.toward, e.about, node.lie)
        ]

    def stops_going_on(node, edges, is_seen):
        """A `break` for a `continue`, among the moves in one direction."""
        stale = [e for e in edges if is_seen(e.node)]
        return [
            e
            for e in edges
            if not any((s.toward, s.about) == e[2:4] and s.action < e.action for s in stale)
        ]

    def crosses_no_mark(node, edges, is_seen):
        marked = {other.cells[:1] for other in list(node.space.values()) if is_seen(other)}
        return [
            e
            for e in edges
            if e.node.won or not any((c,) in marked for c in node.path_to(e.node)[:-1])
        ]

    actions = sorted({edge.action for node in nodes for edge in node.edges})
    yield from ({"moves": moves} for moves in (stop_at_seen, first_new_only))
    for (kind, gate), needs_new in product(permutations(actions, 2), (False, True)):
        yield {"moves": partial(gated, kind, gate, needs_new)}
    for only in (*VECTOR_OF, 0, 1, "horizontal", "vertical") if nodes[0].lie else ():
        yield {"moves": partial(gated_on_side, only)}
    if nodes[0].facing:
        yield {"moves": stops_going_on}
    if any(len(node.path_to(edge.node)) > 1 for node in nodes for edge in node.edges):
        yield {"moves": crosses_no_mark}
