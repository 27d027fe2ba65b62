"""DriftingDroids' game ID, such as 0765+42+2E21BD0F+93: tiles, robot count and colour, cells."""

import json
import re
from collections.abc import Iterator

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.holding import Holds, cannot_hold
from carom.formats.text import Text
from carom.model.geometry import Cell, show
from carom.model.messages import Message, robot_name
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.ricochet import printed
from carom.ricochet.barriers import barrier_warnings

# Loose on purpose: a mistyped ID should get a message about IDs.
PATTERN = r"(?<![\w+])(\w{4}) ?\+ ?(\w{1,3}) ?\+ ?(\w*+)(?: ?\+ ?(\w*+))?"
TITLE = Message("a game ID")
HOLDS = Holds(TITLE, ["slide"], ["blocks", "walls"], ["must_turn"], always_on=["must_turn"])
SHAPE = Message("a game ID looks like {example}", example="0765+42+2E21BD0F+93")


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    for found in re.finditer(PATTERN, source.text):
        yield Claim(*found.span(), [attempt(_read, source, found)])


def _read(source: Text, found: re.Match[str]) -> Puzzle:
    if slip := re.search(r"[^0-9A-Fa-f+ ]", found[0]):
        raise source.error(
            found.start() + slip.start(),
            Message("{text} is no hexadecimal digit", text=repr(slip[0]), hint=SHAPE),
        )
    if len(found[2]) != 2 or len(found[4] or "") != 2:
        part = 2 if len(found[2]) != 2 else 4
        at = found.end() if found[part] is None else found.start(part)
        raise source.error(at, Message("two digits belong here", hint=SHAPE))
    numbers = tuple(int(digit, 16) for digit in found[1])
    count, color = (int(digit, 16) for digit in found[2])
    if not 1 <= count <= len(printed.ROBOT_NAMES):
        raise source.error(
            found.start(2), Message("a game has 1 to 5 robots, not {count}", count=count)
        )
    if color != 15 and color >= count:
        cause = Message(
            "the target is for robot {number}, but the robots are 0 to {last}",
            number=color,
            last=count - 1,
        )
        raise source.error(found.start(2) + 1, cause)
    if len(found[3]) != 2 * count:
        cause = Message(
            "{count} robots need {digits} digits here, not {found}",
            count=count,
            digits=2 * count,
            found=len(found[3]),
        )
        raise source.error(found.start(3), cause)

    robots: dict[Cell, str] = {}
    for i, name in enumerate(printed.ROBOT_NAMES[:count]):
        cell, at = _cell(found[3][2 * i :]), found.start(3) + 2 * i
        if cell in printed.CENTRE:
            raise source.error(
                at,
                Message(
                    "{name} is inside the centre, at {cell}", name=robot_name(name), cell=show(cell)
                ),
            )
        if cell in robots:
            raise source.error(
                at,
                Message(
                    "{other} and {name} share a cell, {cell}",
                    other=robot_name(robots[cell]),
                    name=robot_name(name),
                    cell=show(cell),
                ),
            )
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
        warnings=barrier_warnings(numbers),
    )


def _cell(digits: str) -> Cell:
    return int(digits[0], 16), int(digits[1], 16)


def _target_fault(numbers: tuple[int, ...], goal: Goal) -> Message | None:
    colors = {target.cell: target.color for target in printed.targets_of(numbers)}
    if goal.cell not in colors:
        return Message("this board has no printed target at {cell}", cell=show(goal.cell))
    if colors[goal.cell] != goal.robot:
        return Message(
            "the target at {cell} is for {owner}, not for {name}",
            cell=show(goal.cell),
            owner=robot_name(colors[goal.cell]),
            name=robot_name(goal.robot),
        )
    return None


def write(puzzle: Puzzle) -> str:
    names = printed.ROBOT_NAMES[: len(puzzle.robots)]
    numbers, goal = printed.quarters_of(puzzle.board), puzzle.goals[0]
    cells = {name: cells[0] for name, cells in puzzle.robots}
    use_dump = Message("a dump can")
    if len(puzzle.goals) > 1:
        raise cannot_hold(TITLE, Message("several goals"))
    if numbers is None:
        raise cannot_hold(TITLE, Message("a board that is not four printed quarters"), use_dump)
    if set(cells) != set(names):
        what = Message("other robots than {names}", names=", ".join(names))
        raise cannot_hold(TITLE, what, use_dump)
    if set(cells.values()) & set(printed.CENTRE):
        raise cannot_hold(TITLE, Message("a robot inside the centre"), use_dump)
    if _target_fault(numbers, goal):
        raise cannot_hold(TITLE, Message("a goal that is no printed target"), use_dump)

    color = 15 if goal.robot == ANY else names.index(goal.robot)
    parts = (numbers, (len(names), color), [n for name in names for n in cells[name]], goal.cell)
    return "+".join("".join(f"{digit:X}" for digit in part) for part in parts)


def is_misnamed(puzzle: Puzzle) -> bool:
    """Whether its `id` would be read as the game ID of another puzzle."""
    entries = (claim.entries[0] for claim in read(Text(str(puzzle.id)), ReadOptions()))
    return any(entry != puzzle for entry in entries if isinstance(entry, Puzzle))
