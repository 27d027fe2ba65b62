"""Works out what a picture is to show: the route, the distances, the traps or the search."""

from collections.abc import Sequence
from typing import NamedTuple

from carom.design.layers import layers_of
from carom.formats.game_id import is_misnamed
from carom.model.errors import PuzzleError, printable
from carom.model.moves import Move, count_moves
from carom.model.puzzle import COLORS
from carom.pictures.compose import check_drawable
from carom.pictures.scene import Scene, initials_of
from carom.rules.base import Rules
from carom.rules.route import Route
from carom.search.budget import Budget
from carom.search.engine import engine_for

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
    puzzle, scene, engine = rules.puzzle, Scene(rules), engine_for(rules)
    check_drawable(puzzle.board.rows, puzzle.board.cols)
    if overlays.distances and overlays.search:
        raise PuzzleError("draw the distances or the search, not both: each numbers the cells")
    notes = [] if puzzle.id is None or is_misnamed(puzzle) else [printable(str(puzzle.id))]
    named = initials_of(rules).items()
    notes.append(", ".join(f"{i}: {printable(name)}" for name, i in named if name not in COLORS))
    if overlays.solution:
        if known is None:
            found = engine.route(budget)
            known = Route(rules, found.actions) if found else None
        if len(known or ()) > MAX_MOVES:
            raise PuzzleError(f"a route of over {MAX_MOVES:,} moves is too long to draw")
        scene = scene._replace(moves=tuple(known or ()))
        cost = sum(move.cost for move in scene.moves)
        best = f" at a cost of {cost}, the least." if rules.priced else ", the fewest."
        notes.append("There is no route." if known is None else count_moves(len(known)) + best)
    if overlays.distances:
        scene = scene._replace(distances=dict(engine.distances(budget)))
        notes.append(
            f"Cells show the {'least cost' if rules.priced else 'fewest moves'} to stop there."
        )
    if overlays.search:
        sizes, cells, links, is_whole = layers_of(rules, budget)
        scene = scene._replace(distances=cells, links=links, layers=sizes)
        order = "Cheapest first" if rules.priced else "Breadth-first"
        cut = "" if is_whole else ", where it grew too large to show"
        notes.append(
            f"{order}: {sum(sizes.values()):,} positions in layers 0 to {max(sizes)}{cut}."
        )
    if overlays.traps:
        if not (whole := engine.survey(budget, engine.max_positions())):
            raise PuzzleError("play reaches too many positions to find the traps")
        scene = scene._replace(traps=whole.trap_cells())
        if scene.traps:
            notes.append("A cross: stuck for good.")
        elif whole.traps:
            notes.append(f"No cell is a trap by itself, but {whole.traps:,} positions are.")
        else:
            notes.append("Nobody can get stuck.")
    return scene._replace(caption="\n".join(filter(None, notes)))
