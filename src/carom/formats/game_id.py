"""DriftingDroids' game ID, such as 0765+42+2E21BD0F+93: tiles, robot count and colour, cells."""

import json
import re
from collections.abc import Iterator

from carom.formats.barriers import barrier_doubts
from carom.formats.paste import Text
from carom.formats.walled import refuse
from carom.model import printed
from carom.model.errors import PuzzleError
from carom.model.geometry import Cell, show
from carom.model.puzzle import ANY, Goal, Puzzle, Robot

# Loose on purpose: a mistyped ID should get a message about IDs.
PATTERN = r"(?<![\w+])(\w{4}) ?\+ ?(\w{1,3}) ?\+ ?(\w*+)(?: ?\+ ?(\w*+))?"
SHAPE = "a game ID looks like 0765+42+2E21BD0F+93"


def read_all(source: Text) -> Iterator[Puzzle | PuzzleError]:
    found = list(re.finditer(PATTERN, source.text))
    if not found:
        yield source.error(0, f"there is no game ID here; {SHAPE}")
    for match in found:
        try:
            yield _read(source, match)
        except PuzzleError as error:
            yield error


def _read(source: Text, found: re.Match[str]) -> Puzzle:
    if slip := re.search(r"[^0-9A-Fa-f+ ]", found[0]):
        raise source.error(
            found.start() + slip.start(), f"{slip[0]!r} is no hexadecimal digit; {SHAPE}"
        )
    if len(found[2]) != 2 or len(found[4] or "") != 2:
        part = 2 if len(found[2]) != 2 else 4
        at = found.end() if found[part] is None else found.start(part)
        raise source.error(at, f"two digits belong here; {SHAPE}")
    numbers = tuple(int(digit, 16) for digit in found[1])
    count, color = (int(digit, 16) for digit in found[2])
    if not 1 <= count <= len(printed.ROBOT_NAMES):
        raise source.error(found.start(2), f"a game has 1 to 5 robots, not {count}")
    if color != 15 and color >= count:
        cause = f"the target is for robot {color}, but the robots are 0 to {count - 1}"
        raise source.error(found.start(2) + 1, cause)
    if len(found[3]) != 2 * count:
        cause = f"{count} robots need {2 * count} digits here, not {len(found[3])}"
        raise source.error(found.start(3), cause)

    robots: dict[Cell, str] = {}
    for i, name in enumerate(printed.ROBOT_NAMES[:count]):
        cell, at = _cell(found[3][2 * i :]), found.start(3) + 2 * i
        if cell in printed.CENTRE:
            raise source.error(at, f"{name} is inside the centre, at {show(cell)}")
        if cell in robots:
            raise source.error(at, f"{robots[cell]} and {name} share a cell, {show(cell)}")
        robots[cell] = name
    goal = Goal(_cell(found[4]), ANY if color == 15 else printed.ROBOT_NAMES[color])
    if fault := _target_fault(numbers, goal):
        raise source.error(found.start(4), fault)
    text = "+".join(found.groups()).upper()
    return Puzzle(
        printed.board_of(numbers),
        tuple(Robot(name, (cell,)) for cell, name in robots.items()),
        (goal,),
        must_turn=True,
        id=text,
        extra=(("game_id", json.dumps(text)),),
        warnings=barrier_doubts(numbers),
    )


def _cell(digits: str) -> Cell:
    return int(digits[0], 16), int(digits[1], 16)


def _target_fault(numbers: tuple[int, ...], goal: Goal) -> str | None:
    colors = {target.cell: target.color for target in printed.targets_of(numbers)}
    if goal.cell not in colors:
        return f"this board has no printed target at {show(goal.cell)}"
    if colors[goal.cell] != goal.robot:
        return f"the target at {show(goal.cell)} is for {colors[goal.cell]}, not for {goal.robot}"
    return None


def write(puzzle: Puzzle) -> str:
    names = printed.ROBOT_NAMES[: len(puzzle.robots)]
    refuse(puzzle, "a game ID", (len(puzzle.goals) > 1, "several goals"))
    numbers, goal = printed.quarters_of(puzzle.board), puzzle.goals[0]
    cells = {name: cells[0] for name, cells in puzzle.robots}
    if numbers is None:
        raise PuzzleError(
            "a game ID cannot hold a board that is not four printed quarters; a dump can"
        )
    fault = _target_fault(numbers, goal)
    if set(cells) != set(names):
        fault = f"its robots must be {', '.join(names)}"
    elif set(cells.values()) & set(printed.CENTRE):
        fault = "a robot is inside the centre"
    if fault:
        raise PuzzleError(f"a game ID cannot hold this, as {fault}; a dump can")
    color = 15 if goal.robot == ANY else names.index(goal.robot)
    parts = (numbers, (len(names), color), [n for name in names for n in cells[name]], goal.cell)
    return "+".join("".join(f"{digit:X}" for digit in part) for part in parts)


def is_misnamed(puzzle: Puzzle) -> bool:
    """Whether its `id` would be read as the game ID of another puzzle."""
    name = str(puzzle.id)
    return bool(re.search(PATTERN, name)) and any(
        entry != puzzle for entry in read_all(Text(name)) if isinstance(entry, Puzzle)
    )
