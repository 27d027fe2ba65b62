"""What the page can ask. Each route takes a request and returns JSON; none keeps any state."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import nullcontext
from importlib.resources import files
from itertools import islice
from typing import Any

from carom import PuzzleError, convert
from carom.api import drawing, editing, playing
from carom.api.designing import Order, fill
from carom.api.drawing import check_drawable
from carom.api.reading import entries_in, raised
from carom.api.writing import caveat, to_record
from carom.model import language
from carom.web import link
from carom.web.request import Request

Json = dict[str, Any]

MAX_PUZZLES = 100  # taken from one paste
TRAP_POSITIONS = 400_000  # so that the traps keep up with an editor's clicks
GENERATE_SECONDS = 20


def read(request: Request) -> Json:
    """The puzzles in a link, a pasted text, or a file's bytes as Base64."""
    rules, legend = request.get("rules", "") or None, request.get("legend", "")
    if token := request.get("link", ""):
        entries: Any = [link.read(token)]
    elif data := request.get("data", ""):
        try:
            content = b64decode(data)
        except ValueError:
            raise PuzzleError("data must be Base64") from None
        entries = entries_in(content, request.get("name", ""), rules, legend)
    else:
        entries = entries_in(request.get("text", ""), rules=rules, legend=legend)
    records, warnings = [], list[str]()
    for puzzle in map(raised, islice(entries, MAX_PUZZLES + 1)):
        check_drawable(puzzle.board.rows, puzzle.board.cols)
        records.append(to_record(puzzle))
        warnings += puzzle.warnings
    if len(records) > MAX_PUZZLES:
        note = f"only the first {MAX_PUZZLES} puzzles were opened"
        warnings.insert(0, note)
    return {"puzzles": records[:MAX_PUZZLES], "warnings": list(dict.fromkeys(warnings))[:3]}


def examples(request: Request) -> Json:
    lines = files(__package__).joinpath("examples.jsonl").read_text("utf-8")
    return {"puzzles": [to_record(raised(entry)) for entry in entries_in(lines)]}


def catalogue(request: Request) -> Json:
    return playing.catalogue()


def words(request: Request) -> Json:
    """The translations of what the page says, and of what the rule sets are called."""
    found: dict[str, str] = {}
    for package in playing.packages():
        found = language.catalogue(request.get("language", "en"), package) | found
    return {"words": found}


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
    )
    last = playing.move_to_json(played[-1], request.body["moves"][-1]) if played else None
    return shown | {"link": link.write(puzzle), "last": last, "cost": sum(m.cost for m in played)}


def _numbered(items: list[Any]) -> list[tuple[Any, int]]:
    if not all(
        type(i) is list and len(i) == 3 and type(i[2]) is int and 0 <= i[2] < 10**9 for i in items
    ):
        raise PuzzleError("each of the distances must be [row, col, moves]")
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


def traps(request: Request) -> Json:
    return playing.traps(request.puzzle(), request.budget(), TRAP_POSITIONS)


def distances(request: Request) -> Json:
    found = playing.distances(request.puzzle(), request.budget())
    return {"cells": [[*cell, number] for cell, number in found.items()]}


def generate(request: Request) -> Json:
    order = Order(
        request.get("kind", ""),
        request.get("size", "") or None,
        request.get("moves", "") or None,
        request.get("robots", 0) or None,
        unique=request.get("unique", False),
        trap_free=request.get("trap_free", False),
        options=request.get("options", dict[str, Any]()),
    )
    check_drawable(order.drafts.rows, order.drafts.cols)
    made = fill(order, 1, None, GENERATE_SECONDS, nullcontext(), request.hung_up)
    return {"puzzles": [to_record(next(made))]}


def quarters(request: Request) -> Json:
    pictures = playing.quarter_pictures(request.get("theme", "light"))
    return {"quarters": [{"name": name, "svg": pictures[name]} for name in sorted(pictures)]}


def deal(request: Request) -> Json:
    puzzle = editing.deal(request.get("quarters", list[Any]()), request.get("robots", 4))
    return {"puzzles": [to_record(puzzle)]}


def export(request: Request) -> Json:
    """A format's text, or a picture's bytes as Base64."""
    puzzle, to = request.puzzle(), request.get("to", "json")
    if to not in drawing.PICTURE_FORMATS:
        return {"text": convert(puzzle, to), "warning": caveat(puzzle, to)}
    overlays = drawing.Overlays(*(request.get(key, False) for key in drawing.Overlays._fields))
    scene = drawing.scene_for(puzzle, to, overlays, request.budget())
    return {"data": b64encode(drawing.render(scene, to, request.get("theme", "light"))).decode()}


Handler = Callable[[Request], Json]
QUICK: dict[str, Handler] = {
    route.__name__: route
    for route in (read, examples, catalogue, words, view, edit, blank, quarters, deal)
}
SEARCHES: dict[str, Handler] = {
    route.__name__: route for route in (solve, traps, distances, generate, export)
}
