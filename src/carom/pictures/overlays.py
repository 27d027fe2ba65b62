"""Works out what a picture is to show: the route, the distances, the traps or the search."""

from collections.abc import Sequence
from typing import NamedTuple

from carom.design.layers import Layers, layers_of
from carom.model.errors import PuzzleError, printable
from carom.model.messages import Message, joined, labelled
from carom.model.moves import Move, count_moves
from carom.model.puzzle import COLORS
from carom.pictures.compose import check_drawable
from carom.pictures.scene import Scene, initials_of
from carom.ricochet.formats.game_id import is_misnamed
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.budget import Budget
from carom.search.distances import distances_for
from carom.search.explorer import explorer_for
from carom.search.reachability import Reachability
from carom.search.shortest import shortest_route

MAX_MOVES = 20_000


class Overlays(NamedTuple):
    solution: bool = False
    distances: bool = False
    traps: bool = False
    search: bool = False


def scene_with(
    rules: Rules, overlays: Overlays, budget: Budget, known: Sequence[Move] | None = None
) -> Scene:
    """`known` is an optimal route, if one was found before. Raises LimitReached at a limit."""
    puzzle, scene = rules.puzzle, Scene(rules)
    check_drawable(puzzle.board.rows, puzzle.board.cols)
    if overlays.distances and overlays.search:
        raise PuzzleError(
            Message("draw the distances or the search, not both: each numbers the cells")
        )
    notes = [] if puzzle.id is None or is_misnamed(puzzle) else [printable(str(puzzle.id))]
    named = initials_of(rules).items()
    notes.append(", ".join(f"{i}: {printable(name)}" for name, i in named if name not in COLORS))
    if overlays.solution:
        if known is None:
            found = shortest_route(rules, budget)
            known = Route(rules, found.actions) if found else None
        if len(known or ()) > MAX_MOVES:
            raise PuzzleError(
                Message("a route of over {most:,} moves is too long to draw", most=MAX_MOVES)
            )
        scene = scene._replace(moves=tuple(known or ()))
        notes.append(Message("There is no route.") if known is None else _route_caption(scene))
    if overlays.distances:
        scene = scene._replace(distances=dict(distances_for(rules).find(budget)))
        if rules.priced:
            notes.append(Message("Cells show the least cost to stop there."))
        else:
            notes.append(Message("Cells show the fewest moves to stop there."))
    if overlays.search:
        layers = layers_of(rules, budget)
        scene = scene._replace(distances=layers.cells, links=layers.links, layers=layers.sizes)
        notes.append(_search_caption(layers, rules.priced))
    if overlays.traps:
        explorer = explorer_for(rules)
        reachable = explorer.reachability(budget, explorer.position_limit())
        if reachable is None:
            raise PuzzleError(Message("play reaches too many positions to find the traps"))
        scene = scene._replace(traps=reachable.trap_cells())
        notes.append(_traps_caption(scene, reachable))
    return scene._replace(caption=joined(filter(None, notes), "\n"))


def _route_caption(scene: Scene) -> Message:
    moves = count_moves(len(scene.moves))
    if not scene.rules.priced:
        return Message("{moves}, the fewest.", moves=moves)
    cost = sum(move.cost for move in scene.moves)
    return Message("{moves} at a cost of {cost}, the least.", moves=moves, cost=cost)


def _search_caption(layers: Layers, is_priced: bool) -> Message:
    size = Message(
        "{count:,} positions in layers 0 to {last}.",
        count=sum(layers.sizes.values()),
        last=max(layers.sizes),
    )
    caption = labelled(Message("Cheapest first") if is_priced else Message("Breadth-first"), size)
    if layers.is_whole:
        return caption
    return joined([caption, Message("There it grew too large to show.")], " ")


def _traps_caption(scene: Scene, reachable: Reachability) -> Message:
    if scene.traps:
        return Message("A cross: stuck for good.")
    if reachable.traps:
        return Message(
            "No cell is a trap by itself, but {count:,} positions are.", count=reachable.traps
        )
    return Message("Nobody can get stuck.")
