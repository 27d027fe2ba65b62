"""What the page can ask. Each route takes a request and returns JSON; none keeps any state."""

import json
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from importlib.util import find_spec
from typing import Any

from carom import PuzzleError, convert
from carom.api.drawing import scene_for
from carom.contests import problems
from carom.formats.editors.words import Tileset
from carom.formats.json.record import to_record
from carom.formats.table import FORMATS, WRITE_FORMATS
from carom.formats.writing import caveat
from carom.model import language
from carom.model.errors import quote
from carom.model.loading import resolve
from carom.model.messages import Message
from carom.pictures import svg
from carom.pictures.compose import check_drawable
from carom.pictures.overlays import Overlays
from carom.pictures.rendering import PICTURE_FORMATS, render
from carom.pictures.tileset import tileset_drawing
from carom.ricochet import dealing
from carom.rules import rule_sets, rules_for
from carom.search.distances import distances_for
from carom.search.shortest import shortest_route
from carom.search.simplest import simplest_route
from carom.web import editing, link, playing
from carom.web.opening import problems_for, read
from carom.web.request import Request
from carom.web.searching import search_steps

Json = dict[str, Any]

PACKS = {"Thirty ice levels": "ice_pack.jsonl"}

TRAP_POSITIONS = 400_000  # so that the traps keep up with an editor's clicks


def first(request: Request) -> Json:
    """What the app opens with. `carom play` may have been given a puzzle."""
    return {"puzzles": []}


def _shipped_puzzles(name: str) -> list[Json]:
    lines = files(__package__).joinpath(name).read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def catalogue(request: Request) -> Json:
    extras = {"examples": _shipped_puzzles("examples.jsonl"), "has_gif": bool(find_spec("PIL"))}
    return playing.catalogue() | extras | {"packs": list(PACKS)}


def pack(request: Request) -> Json:
    """The levels of an example pack."""
    if (name := request.get("name", "")) not in PACKS:
        raise PuzzleError(Message("{key} cannot be {value}", key="name", value=quote(name)))
    return {"puzzles": _shipped_puzzles(PACKS[name])}


def contest_problems(request: Request) -> Json:
    return {"problems": [{"id": each.id, "title": each.title} for each in problems()]}


def words(request: Request) -> Json:
    """The translations of what the page says, and of what the rule sets are called."""
    rule_sets()  # A plug-in's translations are found only once it is loaded.
    return {"words": language.catalogue(request.get("language", "en"))}


def view(request: Request) -> Json:
    """The picture after some moves, and the moves that are legal there."""
    puzzle = request.puzzle()
    played, position = request.replay("moves", puzzle)
    numbered = _numbered(request.get("distances", list[Any]()))
    shown = playing.view(
        position,
        request.get("theme", "light"),
        request.replay("route", puzzle)[0],
        {request.cell(cell, puzzle): number for cell, number in numbered},
        frozenset(request.cells("traps", puzzle)),
        played[-1] if played else None,
        request.get("is_edited", False),
    )
    last = playing.described(puzzle, request.body["moves"], 1)[0] if played else None
    return shown | {"link": link.write(puzzle), "last": last, "cost": sum(m.cost for m in played)}


def _numbered(items: list[Any]) -> list[tuple[Any, int]]:
    if not all(
        type(i) is list and len(i) == 3 and type(i[2]) is int and 0 <= i[2] < 10**9 for i in items
    ):
        raise PuzzleError(Message("each of the distances must be [row, col, moves]"))
    return [(item[:2], item[2]) for item in items]


def edit(request: Request) -> Json:
    """The puzzle after one use of a tool, a new size, or new options."""
    puzzle = request.puzzle()
    if "options" in request.body:
        puzzle = editing.set_options(puzzle, request.get("options", dict[str, Any]()))
    elif "tool" in request.body:
        tool, cells = request.get("tool", ""), request.cells("cells", puzzle)
        how = request.get("side", 3), request.get("color", ""), request.get("adds", True)
        puzzle = editing.use_tool(puzzle, tool, cells, *how)
    else:
        size = request.get("rows", puzzle.board.rows), request.get("cols", puzzle.board.cols)
        check_drawable(*size)
        puzzle = editing.resize(puzzle, *size)
    return {"puzzle": to_record(puzzle)}


def blank(request: Request) -> Json:
    return {"puzzle": to_record(editing.blank(request.get("rules", "")))}


def solve(request: Request) -> Json:
    """An optimal route from where the moves lead."""
    return playing.route_from(request.replay("moves", request.puzzle())[1], request.budget())


def simplest(request: Request) -> Json:
    rules, budget = rules_for(request.puzzle()), request.budget()
    found = shortest_route(rules, budget)
    actions = simplest_route(rules, budget) if found and found.actions else []
    return {"moves": playing.described(rules.puzzle, actions)}


def steps(request: Request) -> Json:
    return search_steps(rules_for(request.puzzle()))


def judge(request: Request) -> Json:
    """The static site downloads the judge only when it is first used."""
    report: Json = resolve("carom.web.judging:judged")(request)
    return report


def harness(request: Request) -> Json:
    texts: Json = resolve("carom.web.judging:harness")(request)
    return texts


def traps(request: Request) -> Json:
    return playing.traps(request.puzzle(), request.budget(), TRAP_POSITIONS)


def distances(request: Request) -> Json:
    found = distances_for(rules_for(request.puzzle())).find(request.budget())
    return {"cells": [[*cell, number] for cell, number in found]}


def generate(request: Request) -> Json:
    """The generator is imported when it is first used, so that the static site starts sooner."""
    outcome: Json = resolve("carom.web.ordering:generated")(request)
    return outcome


def quarters(request: Request) -> Json:
    pictures = playing.quarter_pictures(request.get("theme", "light"))
    return {"quarters": [{"name": name, "svg": pictures[name]} for name in sorted(pictures)]}


def deal(request: Request) -> Json:
    """A printed board: a first one, or one with another quarter, other robots, or after moves."""
    if "puzzle" in request.body:
        position = request.replay("moves", request.puzzle())[1]
        puzzle = position.puzzle.replace(robots=position.robots, id=None)
    else:
        puzzle = dealing.first_deal()
    if quarter := request.get("quarter", ""):
        puzzle = dealing.with_quarter(puzzle, quarter, request.get("corner", 0))
    if "robots" in request.body:
        puzzle = dealing.with_robot_count(puzzle, request.get("robots", 4))
    return {"puzzle": to_record(puzzle), "quarters": dealing.quarter_names(puzzle)}


def formats(request: Request) -> Json:
    """The formats that can hold the puzzle."""
    puzzle = request.puzzle()
    extra = dict(puzzle.extra) | {"length": "1"}  # Without a length, ASP would search for one.
    puzzle = puzzle.replace(extra=extra.items())
    holding = []
    for name in WRITE_FORMATS:
        with suppress(PuzzleError):
            convert(puzzle, name)
            holding.append(name)
    return {"formats": holding}


def export(request: Request) -> Json:
    """A format's text, or a picture's bytes as Base64."""
    puzzle, to = request.puzzle(), request.get("to", "json")
    if to not in PICTURE_FORMATS:
        written: Json = {"text": convert(puzzle, to), "warning": caveat(puzzle, to)}
        if FORMATS[to].has_tileset:
            tileset = Tileset([puzzle.rules])
            written["image"] = {
                "name": tileset.image_name,
                "svg": svg.write(tileset_drawing(tileset)),
            }
        return written
    overlays = Overlays(*(request.get(key, False) for key in Overlays._fields))
    scene = scene_for(puzzle, to, overlays, request.budget())
    scene = scene._replace(language=request.get("language", "en"))
    return {"data": b64encode(render([scene], to, request.get("theme", "light"))).decode()}


Handler = Callable[[Request], Json]
QUICK: dict[str, Handler] = {
    route.__name__: route
    for route in (
        read,
        first,
        catalogue,
        pack,
        words,
        view,
        edit,
        blank,
        quarters,
        deal,
        formats,
        contest_problems,
        problems_for,
        harness,
    )
}
SEARCHES: dict[str, Handler] = {
    route.__name__: route
    for route in (solve, simplest, steps, traps, distances, generate, export, judge)
}
