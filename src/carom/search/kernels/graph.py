"""Working backwards through a graph of positions, given as `general`'s edges."""

from typing import Any

from carom.search.budget import Budget

try:
    import cython
except ImportError:
    from carom.search.kernels import _cython as cython  # type: ignore[no-redef]

if not cython.compiled:
    from carom.search.kernels._c import (
        PAUSE,
        after32,
        as_f64,
        as_u8,
        as_u32,
        as_u64,
        f64,
        f64p,
        nothing,
        size,
        u8p,
        u32p,
        u64,
        u64p,
    )
    from carom.search.kernels.layout import action_of, child_of, parent_of

# It is added to every chance, because a processor is slow with numbers that are much smaller.
NEGLIGIBLE = cython.declare(cython.const[f64], 1e-300)


def distances_to_win(
    edges_buffer: Any, edge_count: size, wins: Any, nodes: size, budget: Budget
) -> Any:
    """A word for each node: 1 more than its distance from a won node, or 0 if it reaches none."""
    edges: u64p = as_u64(edges_buffer)
    won: u8p = as_u8(wins)
    result = budget.allocate(4 * nodes)
    scratch = budget.allocate(4 * (2 * nodes + 2 * edge_count))
    distance: u32p = as_u32(result)
    # The edges into each node form a chain of links, each a parent and the next link plus 1.
    first_link: u32p = as_u32(scratch)
    queue: u32p = after32(first_link, nodes)
    links: u32p = after32(queue, nodes)
    links_needed: u64 = edge_count
    if links_needed >> 32:
        raise MemoryError
    i: size
    for i in range(edge_count):
        if i & (PAUSE - 1) == PAUSE - 1:
            budget.poll()
        child: size = child_of(edges[i])
        links[2 * i] = parent_of(edges[i])
        links[2 * i + 1] = first_link[child]
        first_link[child] = i + 1
    tail: size = 0
    for i in range(nodes):
        if won[i]:
            distance[i] = 1
            queue[tail] = i
            tail += 1
    head: size = 0
    while head < tail:
        if head & (PAUSE // 32 - 1) == PAUSE // 32 - 1:
            budget.poll()
        child = queue[head]
        head += 1
        link: size = first_link[child]
        while link:
            parent: size = links[2 * link - 2]
            link = links[2 * link - 1]
            if distance[parent] == 0:
                distance[parent] = distance[child] + 1
                queue[tail] = parent
                tail += 1
    budget.release(scratch)
    return result


def shortest_edges(
    edges_buffer: Any, edge_count: size, distances: Any, nodes: size, budget: Budget
) -> Any:
    """The edges on shortest routes from node 0, as `ShortestRoutes.optimal_edges` gives them.

    The search lists edges by level and not by depth, so each node's edges are chained first.
    """
    edges: u64p = as_u64(edges_buffer)
    distance: u32p = as_u32(distances)
    scratch = budget.allocate(4 * (2 * nodes + edge_count))
    first_link: u32p = as_u32(scratch)
    queue: u32p = after32(first_link, nodes)
    next_link: u32p = after32(queue, nodes)
    count: size = 0
    i: size
    for i in range(edge_count):
        if i & (PAUSE - 1) == PAUSE - 1:
            budget.poll()
        parent: size = parent_of(edges[i])
        child: size = child_of(edges[i])
        if distance[child] and distance[child] + 1 == distance[parent]:
            next_link[i] = first_link[parent]
            first_link[parent] = i + 1
            count += 1
    marks = budget.allocate(nodes)
    queued: u8p = as_u8(marks)
    result = budget.allocate(12 * count + 4)
    found: u32p = as_u32(result)
    count = 0
    head: size = 0
    tail: size = 1
    while head < tail:
        if head & 1023 == 1023:
            budget.poll()
        link: size = first_link[queue[head]]
        head += 1
        while link:
            edge: u64 = edges[link - 1]
            child = child_of(edge)
            found[count], found[count + 1], found[count + 2] = (
                parent_of(edge),
                action_of(edge),
                child,
            )
            count += 3
            link = next_link[link - 1]
            if not queued[child]:
                queued[child] = 1
                queue[tail] = child
                tail += 1
    budget.release(scratch)
    budget.release(marks)
    return memoryview(result).cast("B").cast("I")[:count]


def win_chance(
    edges_buffer: Any, edge_count: size, wins: Any, nodes: size, moves: size, budget: Budget
) -> float:
    """The chance of getting from node 0 to a won node in so many moves, each picked evenly."""
    edges: u64p = as_u64(edges_buffer)
    won: u8p = as_u8(wins)
    buffers = [budget.allocate(8 * nodes + 8) for _ in range(3)]
    choices: f64p = as_f64(buffers[0])
    chance: f64p = as_f64(buffers[1])  # of a win within the moves so far, from each node
    longer: f64p = as_f64(buffers[2])  # with one move more
    i: size
    most: f64 = 0
    for i in range(edge_count):
        choices[parent_of(edges[i])] += 1
        most = max(most, choices[parent_of(edges[i])])

    # Each node gets a row of children, padded with a last node that never wins.
    width: size = max(4, (int(most) + 3) // 4 * 4)
    buffers += [budget.allocate(4 * width * nodes + 4), budget.allocate(4 * nodes)]
    children: u32p = as_u32(buffers[3])
    listed: u32p = as_u32(buffers[4])
    for i in range(width * nodes):
        children[i] = nodes
    for i in range(edge_count):
        parent: size = parent_of(edges[i])
        children[parent * width + listed[parent]] = child_of(edges[i])
        listed[parent] += 1
    for i in range(nodes):
        chance[i] = won[i]
        if won[i]:  # Play ends there, so the player stays.
            children[i * width] = i
        choices[i] = 1.0 / max(1, listed[i])  # From here on, it is each one's share.

    # A chance matters only if the moves that are left can lead from node 0 to its node.
    reach = _reach(children, width, nodes)
    left: size
    first: size
    for left in range(moves - 1, -1, -1):
        end: size = reach[min(left, len(reach) - 1)]
        for first in range(0, end, PAUSE):
            budget.poll()
            last: size = min(end, first + PAUSE)
            if width == 4:  # With a constant width, the compiler drops the inner loop.
                _add_move(children, 4, choices, chance, longer, first, last)
            else:
                _add_move(children, width, choices, chance, longer, first, last)
        chance, longer = longer, chance
    answer: f64 = chance[0]
    for buffer in buffers:
        budget.release(buffer)
    return float(answer) if answer > 2 * moves * NEGLIGIBLE else 0.0


@cython.cfunc
def _reach(children: u32p, width: size, nodes: size) -> Any:
    """For each number of moves, a bound on the nodes to which they lead.

    The last holds for more.
    """
    bounds: Any = []
    done: size = 0
    end: size = 1
    i: size
    while done < end:
        bounds.append(end)
        first: size = done
        done = end
        for i in range(first * width, done * width):
            child: size = children[i]
            end = max(end, child + 1 if child < nodes else 0)
    return bounds


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.callspec("CAROM_INLINE")
def _add_move(
    children: u32p, width: size, shares: f64p, chance: f64p, longer: f64p, first: size, end: size
) -> nothing:
    node: size
    group: size
    for node in range(first, end):
        total: f64 = 0
        for group in range(width // 4):
            at: size = node * width + 4 * group
            one_pair: f64 = chance[children[at]] + chance[children[at + 1]]
            total += one_pair + (chance[children[at + 2]] + chance[children[at + 3]])
        longer[node] = total * shares[node] + NEGLIGIBLE


def zeros(words: Any, count: size) -> tuple[int, int]:
    """How many of the first words are 0, and the first that is, or -1."""
    values: u32p = as_u32(words)
    found: size = 0
    first: size = -1
    i: size
    for i in range(count - 1, -1, -1):
        if values[i] == 0:
            found += 1
            first = i
    return found, first
