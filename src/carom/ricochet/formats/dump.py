"""DriftingDroids' dump of any board: a checksum, and Base64 of a length and a zlib stream.

The payload, big-endian: version, width, height, the robots' cells, four tile numbers, a byte a
cell for each of the north, east, south and west walls, the targets, the active target, and
whether the board is a custom one.
"""

import base64
import binascii
import re
import struct
import zlib
from collections.abc import Iterator
from typing import Any

from carom.formats.entries import Claim, Entry, ReadOptions
from carom.formats.holding import Holds, cannot_hold
from carom.formats.text import Text
from carom.model.board import Board
from carom.model.errors import PuzzleError
from carom.model.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, VECTORS, Cell, add, show
from carom.model.messages import Message
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.ricochet import printed
from carom.ricochet.barriers import barrier_warnings
from carom.ricochet.formats.walled import cells_of, is_closed, renamed

TITLE = Message("a dump")
HOLDS = Holds(TITLE, ["slide"], ["blocks", "walls"], ["must_turn"], always_on=["must_turn"])
MARK = "!DriftingDroids_game!"
SIDES = (UP, RIGHT, DOWN, LEFT)
SHAPES = ("circle", "triangle", "square", "hexagon", "vortex")
ANY_COLOR = 255
MIN_SIDE, MAX_SIDE, MAX_CELLS = 3, 100, 4096  # what DriftingDroids opens
MAX_PAYLOAD = 256 * 1024  # ample for the 16,384 cells that Carom allows several robots


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    # Forums wrap a dump anywhere, and mail quotes each line.
    marks = list(re.finditer(r"[\s>]*+".join(MARK), source.text))
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        end = following.start() if following else len(source.text)
        if rest := re.compile("[^!]*+![^!]*+!").match(source.text, mark.end(), end):
            end = rest.end()
        try:
            text = re.sub(r"[\s>]+", "", source.text[mark.start() : end])
            entry: Entry = _puzzle(_payload(text))
        except PuzzleError as error:
            entry = source.error(mark.start(), error.cause)
        yield Claim(mark.start(), end, [entry])


def _payload(text: str) -> bytes:
    parts = text[len(MARK) :].split("!", 2)
    if len(parts) < 3:
        raise PuzzleError(Message("the dump has no closing !", hint=Message("is it cut off?")))
    check, body = parts[0].upper(), parts[1].encode(errors="replace")
    if check != f"{zlib.crc32(body):08X}":
        raise PuzzleError(
            Message(
                "the dump's checksum does not match",
                hint=Message("it was changed or cut in copying"),
            )
        )
    try:
        packed = base64.b64decode(body, validate=True)
        length = int.from_bytes(packed[:4], "big")
        if length > MAX_PAYLOAD:
            raise PuzzleError(
                Message(
                    "the dump would inflate to {length:,} bytes, past the limit of 256 KB",
                    length=length,
                )
            )
        inflater = zlib.decompressobj()
        payload = inflater.decompress(packed[4:], length + 1)
    except (binascii.Error, zlib.error):
        raise PuzzleError(Message("the dump's body is not Base64 of a zlib stream")) from None
    if len(payload) > length:
        raise PuzzleError(
            Message("the dump inflates past the {length:,} bytes that it announces", length=length)
        )
    if len(payload) < length or not inflater.eof:
        raise PuzzleError(
            Message("the dump ends before the {length:,} bytes that it announces", length=length)
        )
    return payload


def _puzzle(payload: bytes) -> Puzzle:
    at = 0

    def take(layout: str) -> tuple[Any, ...]:
        nonlocal at
        try:
            values = struct.unpack_from(f">{layout}", payload, at)
        except struct.error:
            raise PuzzleError(
                Message("the dump is too short for the board that it describes")
            ) from None
        at += struct.calcsize(f">{layout}")
        return values

    version, cols, rows, count = take("BiiB")
    if version != 0:
        raise PuzzleError(
            Message("the dump has version {version}, and only 0 is known", version=version)
        )
    if rows < 1 or cols < 1 or count > len(printed.ROBOT_NAMES):
        raise PuzzleError(
            Message(
                "a dump cannot have {rows}×{cols} cells and {count} robots",
                rows=rows,
                cols=cols,
                count=count,
            )
        )
    places = take(f"{count}i4x")
    planes = take(f"{rows * cols}s" * 4)
    take(f"{6 * take('I')[0]}x")
    target, color = take("iBxx")
    if at != len(payload):
        raise PuzzleError(Message("the dump is too long for the board that it describes"))
    if target < 0:
        raise PuzzleError(
            Message(
                "the dump has no active target", hint=Message("choose one before you export it")
            )
        )
    if color != ANY_COLOR and color >= count:
        raise PuzzleError(
            Message(
                "the dump's target is for robot {number}, but it has {count} robots",
                number=color,
                count=count,
            )
        )
    names = printed.ROBOT_NAMES
    robots = tuple(Robot(names[i], (divmod(place, cols),)) for i, place in enumerate(places))
    goal = Goal(divmod(target, cols), ANY if color == ANY_COLOR else names[color])
    used = {goal.cell, *(robot.cells[0] for robot in robots)}
    board = _board(rows, cols, planes, used)
    doubts = barrier_warnings(printed.quarters_of(board) or ())
    return Puzzle(board, robots, (goal,), must_turn=True, warnings=doubts)


def _board(rows: int, cols: int, planes: tuple[bytes, ...], used: set[Cell]) -> Board:
    empty = Board.of(rows, cols)
    closed = {
        (cell, side)
        for side, plane in zip(SIDES, planes, strict=True)
        for cell, wall in zip(cells_of(empty), plane, strict=True)
        if wall or empty.walled(cell, side)
    }
    for cell, side in sorted(closed):
        if not empty.walled(cell, side) and (add(cell, VECTORS[side]), side ^ 1) not in closed:
            raise PuzzleError(
                Message("the dump has a wall at {cell} that stops one way only", cell=show(cell))
            )
    solid = {cell for cell, _ in closed if all((cell, side) in closed for side in SIDES)} - used
    # The printed board's centre is walled inside too. Without those walls it is four quarters.
    inside = {
        (a, side)
        for a in printed.CENTRE
        for side in SIDES
        if add(a, VECTORS[side]) in printed.CENTRE
    }
    fenced = Board.of(
        rows, cols, walls=[(*cell, DIRECTIONS[side]) for cell, side in closed - inside]
    )
    if solid >= set(printed.CENTRE) and printed.quarters_of(fenced):
        return fenced
    walls = [
        (*cell, DIRECTIONS[side])
        for cell, side in closed
        if cell not in solid and add(cell, VECTORS[side]) not in solid
    ]
    return Board.of(rows, cols, blocks=solid, walls=walls)


def write(puzzle: Puzzle) -> str:
    board, goal = puzzle.board, puzzle.goals[0]
    fits = all(MIN_SIDE <= side <= MAX_SIDE for side in (board.rows, board.cols))
    if len(puzzle.goals) > 1:
        raise cannot_hold(TITLE, Message("several goals"))
    if len(puzzle.robots) > len(printed.ROBOT_NAMES):
        raise cannot_hold(TITLE, Message("more than five robots"))
    if not fits or len(board.cells) > MAX_CELLS:
        raise cannot_hold(TITLE, Message("sides outside 3 to 100, or over 4,096 cells"))

    colors = {
        old: printed.ROBOT_NAMES.index(new)
        for old, new in renamed(puzzle, printed.ROBOT_NAMES).items()
    }
    robots = sorted(puzzle.robots, key=lambda robot: colors[robot.name])
    numbers = printed.quarters_of(board)
    solid = set(printed.CENTRE) if numbers else set()
    if solid & {goal.cell, *(robot.cells[0] for robot in robots)}:
        numbers, solid = None, set()

    looks_at = {
        cell: (ANY_COLOR if color == ANY else printed.ROBOT_NAMES.index(color), SHAPES.index(shape))
        for cell, color, shape in printed.targets_of(numbers or ())
    }
    color = colors.get(goal.robot, ANY_COLOR)
    is_custom = looks_at.get(goal.cell, (None,))[0] != color
    if is_custom:
        looks_at[goal.cell] = (color, 4 if color == ANY_COLOR else 0)
    targets = {
        cell: struct.pack(">iBB", board.index(cell), *looks) for cell, looks in looks_at.items()
    }

    payload = b"".join(
        [
            struct.pack(">BiiB", 0, board.cols, board.rows, len(robots)),
            *(struct.pack(">i", board.index(robot.cells[0])) for robot in robots),
            bytes(numbers or 4),
            bytes(
                c in solid or is_closed(board, c, side) for side in SIDES for c in cells_of(board)
            ),
            struct.pack(">i", len(targets)),
            *targets.values(),
            targets[goal.cell],
            bytes([is_custom]),
        ]
    )
    body = base64.b64encode(struct.pack(">i", len(payload)) + zlib.compress(payload, 9))
    return f"{MARK}{zlib.crc32(body):08X}!{body.decode()}!"
