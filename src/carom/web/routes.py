"""What the page can ask. Each route takes a request and returns JSON; none keeps any state."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from importlib.resources import files
from importlib.util import find_spec
from itertools import islice
from typing import Any

from carom import OrderNotMet, Puzzle, PuzzleError, convert
from carom.api import drawing, editing, playing
from carom.api.designing import Order, fill
from carom.api.drawing import check_drawable
from carom.api.reading import entries_in, raised
from carom.api.writing import caveat, formats_holding, to_record
from carom.model import language
from carom.model.messages import Message
from carom.web import link
from carom.web.request import Request

Json = dict[str, Any]

MAX_PUZZLES = 100  # taken from one paste
TRAP_POSITIONS = 400_000  # so that the traps keep up with an editor's clicks
GENERATE_SECONDS = 20


def read(request: Request) -> Json:
    """The puzzles in a pasted text or link, or in a file's bytes as Base64.

    A faulty one among others becomes a warning.
    """
    rules, legend = request.get("rules", "") or None, request.get("legend", "")
    if token := request.get("link", ""):
        return _linked(link.read(token), [])
    if address := link.address_in(text := request.get("text", "")):
        return _linked(link.read(address[0]), address[1])
    if data := request.get("data", ""):
        try:
            content = b64decode(data)
        except ValueError:
            raise PuzzleError(Message("data must be Base64")) from None
        entries = entries_in(content, request.get("name", ""), rules, legend)
    else:
        entries = entries_in(text, rules=rules, legend=legend)
    puzzles, faults = [], []
    for entry in islice(entries, MAX_PUZZLES + 1):
        try:
            check_drawable((puzzle := raised(entry)).board.rows, puzzle.board.cols)
            puzzles.append(puzzle)
        except PuzzleError as error:
            faults.append(error)
    if not puzzles:
        raise faults[0]
    notes = [fault.message for fault in faults]
    if len(faults) > 1:
        note = Message("{count} puzzles could not be opened", count=len(faults))
        notes.insert(0, note)
    if len(puzzles) + len(faults) > MAX_PUZZLES:
        note = Message("only the first {most} puzzles were opened", most=MAX_PUZZLES)
        notes.insert(0, note)
    return _opened(puzzles[:MAX_PUZZLES], notes)


def _linked(puzzle: Puzzle, moves: list[int]) -> Json:
    """With as many of the moves as are legal."""
    check_drawable(puzzle.board.rows, puzzle.board.cols)
    legal = playing.legal_part(puzzle, moves)
    note = Message(
        "move {number} of the link is illegal, so play stops before it", number=len(legal) + 1
    )
    return _opened([puzzle], [note] * (legal != moves)) | {"moves": legal}


def _opened(puzzles: list[Puzzle], notes: Sequence[str]) -> Json:
    warnings = dict.fromkeys([*notes, *(note for puzzle in puzzles for note in puzzle.warnings)])
    printed = editing.with_missing_barriers(puzzles[0]) if len(puzzles) == 1 else None
    return {
        "puzzles": list(map(to_record, puzzles)),
        "warnings": list(warnings)[:3],
        "with_barriers": printed and to_record(printed),
    }


def first(request: Request) -> Json:
    """What the app opens with. `carom play` may have been given a puzzle."""
    return {"puzzles": []}


def examples(request: Request) -> Json:
    lines = files(__package__).joinpath("examples.jsonl").read_text("utf-8")
    return {"puzzles": [json.loads(line) for line in lines.splitlines()]}


def catalogue(request: Request) -> Json:
    extras = {"examples": examples(request)["puzzles"], "has_gif": bool(find_spec("PIL"))}
    return playing.catalogue() | extras


def words(request: Request) -> Json:
    """The translations of what the page says, and of what the rule sets are called."""
    playing.load_rule_sets()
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


def traps(request: Request) -> Json:
    return playing.traps(request.puzzle(), request.budget(), TRAP_POSITIONS)


def distances(request: Request) -> Json:
    found = playing.distances(request.puzzle(), request.budget())
    return {"cells": [[*cell, number] for cell, number in found.items()]}


def generate(request: Request) -> Json:
    """If only some of a pack can be made, a warning says why."""
    switches = ("unique", "trap_free", "ramp", "lean", "catching_goal")
    wishes: Json = {key: request.get(key, False) for key in switches}
    wishes |= {key: request.get(key, "") or None for key in ("size", "moves", "symmetry", "like")}
    order = Order(
        request.get("kind", ""),
        robots=request.get("robots", 1) or None,
        tiles=request.get("tiles", list[str]()),
        options=request.get("options", dict[str, Any]()),
        **wishes,
    )
    check_drawable(order.drafts.rows, order.drafts.cols)
    if not 1 <= (count := request.get("count", 1)) <= MAX_PUZZLES:
        raise PuzzleError(Message("the app makes 1 to {most} puzzles at a time", most=MAX_PUZZLES))
    made = []
    try:
        for puzzle in fill(order, count, None, GENERATE_SECONDS, nullcontext(), request.hung_up):
            made.append(to_record(puzzle))
    except OrderNotMet as miss:
        if not made:
            raise
        return {"puzzles": made, "warnings": [miss.message]}
    return {"puzzles": made, "warnings": order.warnings}


def quarters(request: Request) -> Json:
    pictures = playing.quarter_pictures(request.get("theme", "light"))
    return {"quarters": [{"name": name, "svg": pictures[name]} for name in sorted(pictures)]}


def deal(request: Request) -> Json:
    """A printed board: a first one, or one with another quarter, other robots, or after moves.

    Four `quarters` at once give their board without barriers, as a game ID does.
    """
    if "quarters" in request.body:
        names, count = request.get("quarters", list[Any]()), request.get("robots", 4)
        return {"puzzles": [to_record(editing.bare_deal(names, count))]}
    if "puzzle" in request.body:
        position = request.replay("moves", request.puzzle())[1]
        puzzle = position.puzzle.replace(robots=position.robots, id=None)
    else:
        puzzle = editing.first_deal()
    if quarter := request.get("quarter", ""):
        puzzle = editing.with_quarter(puzzle, quarter, request.get("corner", 0))
    if "robots" in request.body:
        puzzle = editing.with_robot_count(puzzle, request.get("robots", 4))
    return {"puzzle": to_record(puzzle), "quarters": editing.quarter_names(puzzle)}


def formats(request: Request) -> Json:
    return {"formats": formats_holding(request.puzzle())}


def export(request: Request) -> Json:
    """A format's text, or a picture's bytes as Base64."""
    puzzle, to = request.puzzle(), request.get("to", "json")
    if to not in drawing.PICTURE_FORMATS:
        return {"text": convert(puzzle, to), "warning": caveat(puzzle, to)}
    overlays = drawing.Overlays(*(request.get(key, False) for key in drawing.Overlays._fields))
    scene = drawing.scene_for(puzzle, to, overlays, request.budget())
    scene = scene._replace(language=request.get("language", "en"))
    return {"data": b64encode(drawing.render([scene], to, request.get("theme", "light"))).decode()}


Handler = Callable[[Request], Json]
QUICK: dict[str, Handler] = {
    route.__name__: route
    for route in (
        read,
        first,
        examples,
        catalogue,
        words,
        view,
        edit,
        blank,
        quarters,
        deal,
        formats,
    )
}
SEARCHES: dict[str, Handler] = {
    route.__name__: route for route in (solve, traps, distances, generate, export)
}
