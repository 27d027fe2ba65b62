"""What the page can ask. Each route takes a request and returns JSON; none keeps any state."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from importlib.resources import files
from io import BytesIO
from itertools import islice
from typing import Any

from carom.api.designing import fresh_seed
from carom.api.drawing import overlays_for
from carom.design.distances import distances
from carom.design.generation import puzzles_to_order
from carom.design.order import order_of
from carom.design.survey import survey
from carom.formats import reading, tiles
from carom.formats.json_form import to_record
from carom.formats.writing import caveat, convert
from carom.model.errors import PuzzleError
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.pictures import files as picture_files
from carom.pictures import ground, svg
from carom.pictures.compose import Composer, check_drawable
from carom.pictures.palette import palette_of
from carom.pictures.scene import Scene
from carom.pictures.shapes import Box, Drawing, centre
from carom.pictures.staging import MAX_MOVES, Overlays, stage
from carom.rules import rules_for
from carom.rules.route import Route
from carom.search.resuming import shortest_route_from
from carom.web import link
from carom.web.request import Request

Json = dict[str, Any]

MAX_PUZZLES = 100  # taken from one paste
TRAP_POSITIONS = 400_000  # so that the traps keep up with an editor's clicks
GENERATE_SECONDS = 20


def read(request: Request) -> Json:
    """The puzzles in a link, a pasted text, or a file's bytes as Base64."""
    if token := request.get("link", ""):
        entries: Any = [link.read(token)]
    elif data := request.get("data", ""):
        try:
            stream = BytesIO(b64decode(data))
        except ValueError:
            raise PuzzleError("data must be Base64") from None
        entries = reading.entries_of_stream(stream, request.get("name", ""), None)
    else:
        entries = reading.entries_of_text(request.get("text", ""))
    records, warnings = [], list[str]()
    for puzzle in map(reading.raised, islice(entries, MAX_PUZZLES + 1)):
        check_drawable(puzzle.board.rows, puzzle.board.cols)
        records.append(to_record(puzzle))
        warnings += puzzle.warnings
    if len(records) > MAX_PUZZLES:
        warnings.insert(0, f"only the first {MAX_PUZZLES} puzzles were opened")
    return {"puzzles": records[:MAX_PUZZLES], "warnings": list(dict.fromkeys(warnings))[:3]}


def examples(request: Request) -> Json:
    lines = files(__package__).joinpath("examples.jsonl").read_text("utf-8")
    return {"puzzles": [to_record(reading.raised(e)) for e in reading.entries_of_text(lines)]}


def view(request: Request) -> Json:
    """The picture after some moves, and the moves that are legal there."""
    rules = rules_for(puzzle := request.puzzle())
    played, position = request.replay("moves", rules)
    scene = Scene(
        puzzle,
        request.replay("route", rules)[0],
        {request.cell(c, puzzle): n for c, n in _numbered(request.get("distances", list[Any]()))},
        frozenset(request.cell(cell, puzzle) for cell in request.get("traps", list[Any]())),
    )
    zoom = 1 if max(puzzle.board.rows, puzzle.board.cols) < 12 else 1.25  # it must fit a screen
    composer = Composer(scene, palette_of(request.get("theme", "light")), least_zoom=zoom)
    cells = {name: pose.cells for name, pose in zip(puzzle.names, position, strict=True)}
    places = {name: list(map(centre, covered)) for name, covered in cells.items()}
    numbers, won = tiles.tiles_of(puzzle.board), rules.won(position)
    return {
        "svg": svg.write(composer.drawing(places=places)),
        "link": link.write(puzzle),
        "robots": [
            {"name": n, "cells": c, "color": composer.colors[n], "letter": composer.initials[n]}
            for n, c in cells.items()
        ],
        "legal": [
            {"action": a, **move.to_json()} for a, move, _ in rules.legal(position) if not won
        ],
        "last": played[-1].to_json() if played else None,
        "won": won,
        "colors": composer.palette.robots,
        "targets": [target._asdict() for target in tiles.targets_of(numbers or ())],
    }


def _numbered(items: list[Any]) -> list[tuple[Any, int]]:
    if not all(
        type(i) is list and len(i) == 3 and type(i[2]) is int and 0 <= i[2] < 10**9 for i in items
    ):
        raise PuzzleError("each of the distances must be [row, col, moves]")
    return [(item[:2], item[2]) for item in items]


def solve(request: Request) -> Json:
    """A shortest route from where the moves lead, or a length of -1."""
    rules = rules_for(request.puzzle())
    _, position = request.replay("moves", rules)
    played = bytes(request.get("moves", list[int]()))
    actions = shortest_route_from(rules, position, request.budget())
    if actions is None or len(actions) > MAX_MOVES:
        return {"length": -1 if actions is None else len(actions), "moves": []}
    moves = Route(rules.puzzle, played + actions)[len(played) :]
    return {
        "length": len(actions),
        "moves": [{"action": a, **move.to_json()} for a, move in zip(actions, moves, strict=True)],
    }


def traps(request: Request) -> Json:
    """`count` is null where there are too many positions."""
    whole = survey(rules_for(request.puzzle()), request.budget(), TRAP_POSITIONS)
    return {"count": whole and whole.traps, "cells": sorted(whole.trap_cells() if whole else ())}


def distances_to_cells(request: Request) -> Json:
    return {"cells": [[*cell, n] for cell, n in distances(request.puzzle(), request.budget())]}


def generate(request: Request) -> Json:
    order = order_of(
        request.get("kind", ""),
        size=request.get("size", "") or None,
        moves=request.get("moves", "") or None,
        robots=request.get("robots", 1),
        unique=request.get("unique", False),
        trap_free=request.get("trap_free", False),
    )
    check_drawable(order.rows, order.cols)
    made = puzzles_to_order(order, 1, fresh_seed(), GENERATE_SECONDS, None, request.hung_up)
    return {"puzzles": [to_record(next(made))]}


def quarters(request: Request) -> Json:
    """Each printed quarter's name and picture, as it lies in the north-west."""
    palette, half = palette_of(request.get("theme", "light")), tiles.SIDE / 2
    pictures = []
    for number, tile in enumerate(tiles.all_tiles()):
        board = tiles.board_of((number,) * 4)
        shapes = [*ground.ground(board, palette), *ground.printed(board, palette, 0, 1.7)]
        layers = {"ground": [*shapes, *ground.walls(board, palette, 1.8)]}
        sheet = Box((-0.1, -0.1), (half + 0.2, half + 0.2), palette.ice)
        pictures.append({"name": tile.name, "svg": svg.write(Drawing(sheet, layers, 16))})
    return {"quarters": sorted(pictures, key=lambda picture: picture["name"])}


def deal(request: Request) -> Json:
    """Four quarters, clockwise from the north-west, with the robots in the corners."""
    numbers = tuple(tiles.number_of(name) for name in request.get("quarters", list[Any]()))
    count = request.get("robots", 4)
    if len(numbers) != 4 or not 1 <= count <= len(tiles.ROBOT_NAMES):
        raise PuzzleError("a game has four quarters, and 1 to 5 robots")
    corners = ((0, 0), (0, 15), (15, 15), (15, 0), (0, 7))
    robots = tuple(map(Robot, tiles.ROBOT_NAMES[:count], zip(corners)))
    target = next(target for target in tiles.targets_of(numbers) if target.color == "red")
    puzzle = Puzzle(tiles.board_of(numbers), robots, (Goal(target.cell, "red"),), must_turn=True)
    return {"puzzles": [to_record(puzzle)]}


def export(request: Request) -> Json:
    """A format's text, or a picture's bytes as Base64."""
    puzzle, to = request.puzzle(), request.get("to", "json")
    if to not in picture_files.PICTURE_FORMATS:
        return {"text": convert(puzzle, to), "warning": caveat(puzzle, to)}
    asked = Overlays(*(request.get(key, False) for key in Overlays._fields))
    scene = stage(puzzle, overlays_for(to, asked), request.budget())
    data = picture_files.render(scene, to, request.get("theme", "light"))
    return {"data": b64encode(data).decode()}


Handler = Callable[[Request], Json]
QUICK: dict[str, Handler] = {f.__name__: f for f in (read, examples, view, quarters, deal)}
SEARCHES: dict[str, Handler] = {
    **{f.__name__: f for f in (solve, traps, generate, export)},
    "distances": distances_to_cells,
}
