"""Works out what a picture is to show: the route, the distances, the traps or the search."""

from collections.abc import Sequence
from typing import NamedTuple

from carom.design.distances import distances
from carom.design.layers import layers_of
from carom.design.survey import patience_for, survey
from carom.model.errors import PuzzleError, printable
from carom.model.puzzle import COLORS, Puzzle
from carom.model.result import Move
from carom.pictures.compose import check_drawable
from carom.pictures.scene import Scene, initials_of
from carom.rules import rules_for
from carom.rules.route import Route, count_moves
from carom.search.budget import Budget
from carom.search.solver import shortest_route

MAX_MOVES = 20_000


class Overlays(NamedTuple):
    solution: bool = False
    distances: bool = False
    traps: bool = False
    search: bool = False


def stage(
    puzzle: Puzzle, overlays: Overlays, budget: Budget, known: Sequence[Move] | None = None
) -> Scene:
    """`known` is an optimal route, if one was found before. Raises LimitReached at a limit."""
    check_drawable(puzzle.board.rows, puzzle.board.cols)
    if overlays.distances and overlays.search:
        raise PuzzleError("draw the distances or the search, not both: each numbers the cells")
    rules, scene = rules_for(puzzle), Scene(puzzle)
    notes = [] if puzzle.id is None else [printable(str(puzzle.id))]
    named = initials_of(puzzle).items()
    notes.append(", ".join(f"{i}: {printable(name)}" for name, i in named if name not in COLORS))
    if overlays.solution:
        if known is None:
            actions = shortest_route(rules, budget)
            known = None if actions is None else Route(puzzle, actions)
        if len(known or ()) > MAX_MOVES:
            raise PuzzleError(f"a route of over {MAX_MOVES:,} moves is too long to draw")
        scene = scene._replace(moves=tuple(known or ()))
        notes.append(
            "There is no route." if known is None else f"{count_moves(len(known))}, the fewest."
        )
    if overlays.distances:
        scene = scene._replace(distances=dict(distances(puzzle, budget)))
        notes.append("Cells show the fewest moves to stop there.")
    if overlays.search:
        sizes, cells, links, is_whole = layers_of(rules, budget)
        scene = scene._replace(distances=cells, links=links, layers=sizes)
        cut = "" if is_whole else ", where it grew too large to show"
        notes.append(
            f"Breadth-first: {sum(sizes):,} positions in layers 0 to {len(sizes) - 1}{cut}."
        )
    if overlays.traps:
        if not (whole := survey(rules, budget, patience_for(puzzle))):
            raise PuzzleError("play reaches too many positions to find the traps")
        scene = scene._replace(traps=whole.trap_cells())
        notes.append(
            "A cross: stuck for good."
            if scene.traps
            else f"No cell is a trap by itself, but {whole.traps:,} positions are."
            if whole.traps
            else "Nobody can get stuck."
        )
    return scene._replace(caption="\n".join(filter(None, notes)))
