"""A deal of the printed game, as in `1A 2D 3B 4C red=0,0 green=3,4 target=red-circle`."""

import re
from collections.abc import Iterator, Sequence

from carom.formats.holding import Holds, check_held
from carom.formats.paste import Text
from carom.model import printed
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.puzzle import ANY, Goal, Puzzle, Robot

SHAPE = "a deal looks like 1A 2D 3B 4C red=0,0 green=3,4 blue=5,5 yellow=9,9 target=red-circle"
NAMES = (*printed.ROBOT_NAMES, "black")
GAP = r"[\s,;]*+"
CELL = r"[(\[]?\s*+(-?\d{1,9})\s*+,\s*+(-?\d{1,9})\b(?:\s*+[)\]])?"
# Loose on purpose: a mistyped quarter should get a message about quarters.
QUARTERS = rf"(?i)(?<![\w,=])\d[a-z]\b(?:{GAP}(?:\d\w|\w\d)\b){{0,9}}(?={GAP}(?:[a-z]++\s*+=|\Z))"
PAIR = rf"(?i){GAP}(?P<key>[a-z]++)\s*+=\s*+(?P<value>{CELL}|[\w-]++(?:[ \t]++[a-z]++(?!\s*+=))?)"
TAIL = r"""[\s,;.'"`*]*+(?:#.*)?"""  # what may follow a deal on its line


def read_all(source: Text) -> Iterator[Puzzle | PuzzleError]:
    found = list(re.finditer(QUARTERS, source.text))
    if not found:
        yield source.error(0, f"there is no deal here; {SHAPE}")
    elif stray := re.search(
        r"(?i)\b(?:target|red|green|blue|yellow)\s*+=", source.text[: found[0].start()]
    ):
        yield source.error(stray.start(), f"the quarters come first; {SHAPE}")
    for quarters, after in zip(found, [*found[1:], None], strict=False):
        try:
            yield _read(source, quarters, after.start() if after else len(source.text))
        except PuzzleError as error:
            yield error


def _read(source: Text, quarters: re.Match[str], end: int) -> Puzzle:
    numbers = _numbers(source, quarters)
    board, robots, goal = printed.board_of(numbers, barriers=True), dict[Cell, str](), None
    for key, pair in _pairs(source, quarters.end(), end).items():
        try:
            if key == "target":
                goal = printed_goal(pair["value"], numbers), pair.start("value")
                continue
            if not (cell := _cell(pair["value"])):
                raise PuzzleError(f"{key} needs a row and a column, as in {key}=3,4")
            Puzzle(board, (Robot(key, (cell,)),), (Goal(cell),))  # for its checks
            if cell in printed.CENTRE:
                raise PuzzleError(f"{key} is inside the centre, at {show(cell)}")
            if robots.setdefault(cell, key) != key:
                raise PuzzleError(f"{robots[cell]} and {key} share a cell, {show(cell)}")
        except PuzzleError as error:
            raise source.error(pair.start("value"), error.cause) from None
    if not goal or not robots:
        missing = "there is no robot" if goal else "there is no target"
        raise source.error(quarters.start(), f"{missing}; {SHAPE}")
    if goal[0].robot not in (ANY, *robots.values()):
        raise source.error(goal[1], f"the target is for {goal[0].robot}, which is not placed")
    doubt = "two quarters have the same number, which no board from the box has"
    return Puzzle(
        board,
        tuple(Robot(name, (cell,)) for cell, name in robots.items()),
        (goal[0],),
        must_turn=True,
        warnings=(f"{source.place(quarters.start())}: {doubt}",)
        * (len({number % 4 for number in numbers}) < 4),
    )


def _numbers(source: Text, quarters: re.Match[str]) -> tuple[int, ...]:
    numbers = []
    for name in re.finditer(r"\w+", quarters[0]):
        try:
            numbers.append(printed.number_of(name[0].upper()))
        except PuzzleError as error:
            raise source.error(quarters.start() + name.start(), error.cause) from None
    if len(numbers) != 4:
        raise source.error(quarters.start(), f"a board has four quarters, not {len(numbers)}")
    return tuple(numbers)


def _pairs(source: Text, at: int, end: int) -> dict[str, re.Match[str]]:
    """Each `key=value`. Lines that follow may hold a title, but no more of those."""
    pairs: dict[str, re.Match[str]] = {}
    while pair := re.compile(PAIR).match(source.text, at, end):
        key, at = pair["key"].lower(), pair.end()
        if key not in (*NAMES, "target"):
            cause = f"{quote(key)} is neither target nor a robot: {', '.join(NAMES)}"
            raise source.error(pair.start("key"), cause)
        if pairs.setdefault(key, pair) is not pair:
            raise source.error(pair.start("key"), f"{key} is given twice")
    line, _, rest = source.text[at:end].partition("\n")
    if not re.fullmatch(TAIL, line) or "=" in rest:
        stray = re.compile(r"[^\s,;]+").search(source.text, at)
        assert stray
        raise source.error(stray.start(), f"{quote(stray[0])} does not belong here; {SHAPE}")
    return pairs


def _cell(text: str) -> Cell | None:
    found = re.fullmatch(CELL, text.strip())
    return found and (int(found[1]), int(found[2]))


def printed_goal(text: str, numbers: Sequence[int]) -> Goal:
    """From a colour and a shape, `vortex`, or the target's `row,col`."""
    cell, name = _cell(text), "-".join(re.findall(r"[^\W_]+", text.lower()))
    targets = printed.targets_of(numbers)
    found = [target for target in targets if cell == target.cell or name == target.name]
    if len(found) > 1:
        raise PuzzleError(f"this board has {len(found)} targets named {name}; give a row,col")
    if not found and cell:
        raise PuzzleError(f"this board has no printed target at {show(cell)}")
    if not found:
        shapes = "circle, triangle, square or hexagon"
        raise PuzzleError(
            f"this board has no target named {quote(text)}; name a colour and a {shapes}, "
            "as in red-circle, or the vortex"
        )
    return Goal(found[0].cell, found[0].color)


def write(puzzle: Puzzle) -> str:
    numbers = printed.quarters_of(puzzle.board)
    check_held(
        puzzle,
        "a deal",
        Holds(["slide"], ["walls", "barriers"], ["must_turn"]),
        (len(puzzle.goals) > 1, "several goals"),
        (numbers is None, "a board that is not four printed quarters"),
    )
    assert numbers
    targets = printed.targets_of(numbers)
    target = next((t for t in targets if t[:2] == puzzle.goals[0]), None)
    barriers, cells = printed.barriers_of(numbers), {cells[0] for _, cells in puzzle.robots}
    check_held(
        puzzle,
        "a deal",
        Holds(["slide"], puzzle.board.tiles, puzzle.settings),
        (barriers and not puzzle.board.barriers, "a D side without its barriers (pass --barriers)"),
        (set(barriers) != set(puzzle.board.barriers), "barriers that are not the printed ones"),
        (target is None, "a goal that is no printed target"),
        (set(puzzle.names).difference(NAMES), "robots of other names than the game's"),
        (cells.intersection(printed.CENTRE), "a robot inside the centre"),
    )
    assert target
    is_unique = [each.name for each in targets].count(target.name) == 1
    words = [printed.all_quarters()[number].name for number in numbers]
    words += ["{}={},{}".format(name, *cells[0]) for name, cells in puzzle.robots]
    return " ".join(
        [*words, "target=" + (target.name if is_unique else "{},{}".format(*target.cell))]
    )
