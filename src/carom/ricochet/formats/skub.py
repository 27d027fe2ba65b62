"""Skub's levels: Markdown with front matter, and a board whose walls are partly combining marks."""

import json
import re
from collections.abc import Iterator

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.text import Text
from carom.model.board import Board
from carom.model.errors import quote
from carom.model.geometry import Cell
from carom.model.limits import MAX_ROBOTS
from carom.model.messages import Message
from carom.model.puzzle import ROBOT_NAMES, Puzzle
from carom.ricochet.formats.words import placed_puzzle

HEADING = r"\+((?: [A-Z])++) \+[ \t]*+\n"
BOTTOM_EDGE = r"(?m)^\s*+\+-[-+]*"
OWN_KEYS = (
    r"(?m)^[ \t]*+(?:name|slug|number|createdAt|difficulty|minMoves|hidden|onboardingLevel):.*"
)
WALL_BELOW, ON_GOAL = "\u0332", "\u0302"
CELL = f"(?P<cell>[ @#X_])(?P<marks>[{WALL_BELOW}{ON_GOAL}]*+)(?P<side>[ |])"


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    """Claim each board, and the lines above it that are Skub's own front matter."""
    done = 0
    for heading in re.finditer(HEADING, source.text):
        if heading.start() < done:
            continue
        for key in re.compile(OWN_KEYS).finditer(source.text, done, heading.start()):
            yield Claim(*key.span())
        level = attempt(_level, source, heading, source.text[done : heading.start()])
        bottom = re.compile(BOTTOM_EDGE).search(source.text, heading.end())
        done = bottom.end() if bottom else len(source.text)
        yield Claim(heading.start(), done, [level])


def _level(source: Text, heading: re.Match[str], front_matter: str) -> Puzzle:
    text, at, cols = source.text, heading.end(), len(heading[1]) // 2

    def take(pattern: str, wanted: Message) -> re.Match[str]:
        nonlocal at
        found = re.compile(pattern).match(text, at)
        if not found:
            raise source.error(
                at,
                Message(
                    "expected {wanted}, but found {text}",
                    wanted=wanted,
                    text=quote(text[at : at + 2]),
                ),
            )
        at = found.end()
        return found

    walls, rows = [], 0
    places: dict[str, list[tuple[int, Cell]]] = {mark: [] for mark in " _@#X"}
    while not rows or not re.compile(r"\s*+\+-").match(text, at):
        take(rf"\s*+{rows + 1} ", Message("row {row}, or the bottom edge", row=rows + 1))
        for col in range(cols):
            found = take(CELL, Message("a space, @, #, X or _, and then a space or |"))
            places[found["cell"]].append((found.start(), (rows, col)))
            if ON_GOAL in found["marks"]:
                places["X"].append((found.start(), (rows, col)))
            if found["cell"] == "_" or WALL_BELOW in found["marks"]:
                walls.append((rows, col, "down"))
            if found["side"] == "|":
                walls.append((rows, col, "right"))
        take(r"\|(?=[ \t]*+\n)", Message("| at the end of the row"))
        rows += 1
    for mark in "@X":
        if len(places[mark]) != 1:
            at = places[mark][1][0] if places[mark] else heading.start()
            raise source.error(
                at,
                Message(
                    "a level has one {mark}, but this has {count}",
                    mark=mark,
                    count=len(places[mark]),
                ),
            )
    pieces = places["@"] + places["#"]
    if len(pieces) > MAX_ROBOTS:
        raise source.error(
            heading.start(),
            Message(
                "{count} robots are past the limit of {most} robots",
                count=len(pieces),
                most=MAX_ROBOTS,
            ),
        )
    robots = [(at, name, cell) for name, (at, cell) in zip(ROBOT_NAMES, pieces, strict=False)]
    goals = [(at, ROBOT_NAMES[0], cell) for at, cell in places["X"]]
    keys = dict(re.findall(r"(?m)^[ \t]*+(name|minMoves):[ \t]*+(.*\S)", front_matter))
    extra = [("title", json.dumps(keys["name"]))] if "name" in keys else []
    if re.fullmatch("[0-9]{1,9}", keys.get("minMoves", "")):
        extra.append(("optimal", str(int(keys["minMoves"]))))
    return placed_puzzle(source, Board.of(rows, cols, walls=walls), robots, goals, extra=extra)
