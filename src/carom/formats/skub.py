"""Skub's levels: Markdown with front matter, and a board whose walls are partly combining marks."""

import json
import re
from collections.abc import Iterator

from carom.formats.paste import PAD, Text
from carom.formats.words import placed_puzzle
from carom.model.board import Board
from carom.model.errors import quote
from carom.model.geometry import Cell
from carom.model.limits import MAX_ROBOTS
from carom.model.puzzle import ROBOT_NAMES, Puzzle

HEADING = r"\+((?: [A-Z])++) \+[ \t]*+\n"
WALL_BELOW, ON_GOAL = "\u0332", "\u0302"
CELL = f"{PAD}*+(?P<cell>[ @#X_])(?P<marks>[{WALL_BELOW}{ON_GOAL}]*+)(?P<side>[ |])"


def read_all(source: Text) -> Iterator[Puzzle]:
    done = 0
    for heading in re.finditer(HEADING, source.text):
        yield _level(source, heading, source.text[done : heading.start()])
        done = heading.end()
    if not done:
        raise source.error(0, "there is no board here")


def _level(source: Text, heading: re.Match[str], front_matter: str) -> Puzzle:
    text, at, cols = source.text, heading.end(), len(heading[1]) // 2

    def take(pattern: str, wanted: str) -> re.Match[str]:
        nonlocal at
        if not (found := re.compile(pattern).match(text, at)):
            raise source.error(at, f"expected {wanted}, but found {quote(text[at : at + 2])}")
        at = found.end()
        return found

    walls, rows = [], 0
    places: dict[str, list[tuple[int, Cell]]] = {mark: [] for mark in " _@#X"}
    while not rows or not re.compile(r"\s*+\+-").match(text, at):
        take(rf"\s*+{rows + 1} ", f"row {rows + 1}, or the bottom edge")
        for col in range(cols):
            found = take(CELL, "a space, @, #, X or _, and then a space or |")
            places[found["cell"]].append((found.start(), (rows, col)))
            places["X"] += [(found.start(), (rows, col))] * (ON_GOAL in found["marks"])
            walls += [(rows, col, "down")] * (found["cell"] == "_" or WALL_BELOW in found["marks"])
            walls += [(rows, col, "right")] * (found["side"] == "|")
        take(r"\|(?=[ \t]*+\n)", "| at the end of the row")
        rows += 1
    for mark in "@X":
        if len(places[mark]) != 1:
            at = places[mark][1][0] if places[mark] else heading.start()
            raise source.error(at, f"a level has one {mark}, but this has {len(places[mark])}")
    if len(pieces := places["@"] + places["#"]) > MAX_ROBOTS:
        raise source.error(
            heading.start(), f"{len(pieces)} robots are past the limit of {MAX_ROBOTS} robots"
        )
    robots = [(at, name, cell) for name, (at, cell) in zip(ROBOT_NAMES, pieces, strict=False)]
    goals = [(at, ROBOT_NAMES[0], cell) for at, cell in places["X"]]
    keys = dict(re.findall(r"(?m)^[ \t]*+(name|minMoves):[ \t]*+(.*\S)", front_matter))
    extra = [("title", json.dumps(keys["name"]))] if "name" in keys else []
    if re.fullmatch("[0-9]{1,9}", keys.get("minMoves", "")):
        extra.append(("optimal", str(int(keys["minMoves"]))))
    return placed_puzzle(source, Board.of(rows, cols, walls=walls), robots, goals, extra=extra)
