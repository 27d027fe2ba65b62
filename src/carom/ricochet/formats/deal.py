"""A deal of the printed game, as in `1A 2D 3B 4C red=0,0 green=3,4 target=red-circle`."""

import re
from collections.abc import Iterator, Sequence

from carom.formats.entries import Claim, ReadOptions
from carom.formats.holding import Holds, cannot_hold
from carom.formats.text import Text
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import Cell, show
from carom.model.messages import Message, labelled, robot_name
from carom.model.puzzle import ANY, Goal, Puzzle, Robot
from carom.ricochet import printed

TITLE = Message("a deal")
HOLDS = Holds(TITLE, ["slide"], ["walls", "barriers"], ["must_turn"], always_on=["must_turn"])
SHAPE = Message(
    "a deal looks like {example}",
    example="1A 2D 3B 4C red=0,0 green=3,4 blue=5,5 yellow=9,9 target=red-circle",
)
NAMES = (*printed.ROBOT_NAMES, "black")
GAP = r"[\s,;]*+"
CELL = r"[(\[]?\s*+(-?\d{1,9})\s*+,\s*+(-?\d{1,9})\b(?:\s*+[)\]])?"
# Loose on purpose: a mistyped quarter should get a message about quarters.
QUARTERS = rf"(?i)(?<![\w,=])\d[a-z]\b(?:{GAP}(?:\d\w|\w\d)\b){{0,9}}(?={GAP}(?:[a-z]++\s*+=|\Z))"
PAIR = rf"(?i){GAP}(?P<key>[a-z]++)\s*+=\s*+(?P<value>{CELL}|[\w-]++(?:[ \t]++[a-z]++(?!\s*+=))?)"
TAIL = r"""[\s,;.'"`*]*+(?:#.*)?"""  # what may follow a deal on its line


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    found = list(re.finditer(QUARTERS, source.text))
    before = source.text[: found[0].start()] if found else ""
    if stray := re.search(r"(?i)\b(?:target|red|green|blue|yellow)\s*+=", before):
        error = source.error(stray.start(), Message("the quarters come first", hint=SHAPE))
        yield Claim(stray.start(), len(source.text), [error])
        return
    for quarters, following in zip(found, [*found[1:], None], strict=False):
        end = following.start() if following else len(source.text)
        try:
            numbers = _numbers(source, quarters)
            pairs, pairs_end = _pairs(source, quarters.end(), end)
            yield Claim(quarters.start(), pairs_end, [_deal(source, quarters, numbers, pairs)])
        except PuzzleError as error:
            yield Claim(quarters.start(), end, [error])


def _deal(
    source: Text,
    quarters: re.Match[str],
    numbers: tuple[int, ...],
    pairs: dict[str, re.Match[str]],
) -> Puzzle:
    board = printed.board_of(numbers, barriers=True)
    robots: dict[Cell, str] = {}
    goal = None
    for key, pair in pairs.items():
        try:
            if key == "target":
                goal = printed_goal(pair["value"], numbers)
            else:
                robots[_free_cell(key, pair["value"], board, robots)] = key
        except PuzzleError as error:
            raise source.error(pair.start("value"), error.cause) from None
    if goal is None:
        raise source.error(quarters.start(), Message("there is no target", hint=SHAPE))
    if not robots:
        raise source.error(quarters.start(), Message("there is no robot", hint=SHAPE))
    if goal.robot not in (ANY, *robots.values()):
        cause = Message(
            "the target is for {name}, which is not placed", name=robot_name(goal.robot)
        )
        raise source.error(pairs["target"].start("value"), cause)

    warnings = []
    if len({number % 4 for number in numbers}) < 4:
        note = Message("two quarters have the same number, which no board from the box has")
        warnings.append(labelled(source.place(quarters.start()), note))
    pieces = tuple(Robot(name, (cell,)) for cell, name in robots.items())
    return Puzzle(board, pieces, (goal,), must_turn=True, warnings=tuple(warnings))


def _free_cell(name: str, text: str, board: Board, robots: dict[Cell, str]) -> Cell:
    cell = _cell(text)
    if not cell:
        raise PuzzleError(Message("{key} needs a row and a column, as in {key}=3,4", key=name))
    others = tuple(Robot(other, (taken,)) for taken, other in robots.items())
    Puzzle(board, (*others, Robot(name, (cell,))), (Goal(cell),))  # for its checks
    if cell in printed.CENTRE:
        cause = Message(
            "{name} is inside the centre, at {cell}", name=robot_name(name), cell=show(cell)
        )
        raise PuzzleError(cause)
    return cell


def _numbers(source: Text, quarters: re.Match[str]) -> tuple[int, ...]:
    numbers = []
    for name in re.finditer(r"\w+", quarters[0]):
        try:
            numbers.append(printed.number_of(name[0].upper()))
        except PuzzleError as error:
            raise source.error(quarters.start() + name.start(), error.cause) from None
    if len(numbers) != 4:
        raise source.error(
            quarters.start(), Message("a board has four quarters, not {count}", count=len(numbers))
        )
    return tuple(numbers)


def _pairs(source: Text, at: int, end: int) -> tuple[dict[str, re.Match[str]], int]:
    """Each `key=value`, and the offset at which the last one ends."""
    pairs: dict[str, re.Match[str]] = {}
    while pair := re.compile(PAIR).match(source.text, at, end):
        key, at = pair["key"].lower(), pair.end()
        if key not in (*NAMES, "target"):
            cause = Message(
                "{key} is neither target nor a robot: {choices}",
                key=quote(key),
                choices=", ".join(NAMES),
            )
            raise source.error(pair.start("key"), cause)
        if pairs.setdefault(key, pair) is not pair:
            raise source.error(pair.start("key"), Message("{key} is given twice", key=key))
    if not re.fullmatch(TAIL, source.text[at:end].partition("\n")[0]):
        stray = re.compile(r"[^\s,;]+").search(source.text, at)
        assert stray
        raise source.error(
            stray.start(),
            Message("{text} does not belong here", text=quote(stray[0]), hint=SHAPE),
        )
    return pairs, at


def _cell(text: str) -> Cell | None:
    found = re.fullmatch(CELL, text.strip())
    return found and (int(found[1]), int(found[2]))


def printed_goal(text: str, numbers: Sequence[int]) -> Goal:
    """From a colour and a shape, `vortex`, or the target's `row,col`."""
    cell, name = _cell(text), "-".join(re.findall(r"[^\W_]+", text.lower()))
    targets = printed.targets_of(numbers)
    found = [target for target in targets if cell == target.cell or name == target.name]
    if len(found) > 1:
        raise PuzzleError(
            Message(
                "this board has {count} targets named {name}",
                count=len(found),
                name=name,
                hint=Message("give a row,col"),
            )
        )
    if not found and cell:
        raise PuzzleError(Message("this board has no printed target at {cell}", cell=show(cell)))
    if not found:
        raise PuzzleError(
            Message(
                "this board has no target named {text}",
                text=quote(text),
                hint=Message(
                    "name a colour and a circle, triangle, square or hexagon, as in red-circle, "
                    "or the vortex"
                ),
            )
        )
    return Goal(found[0].cell, found[0].color)


def write(puzzle: Puzzle) -> str:
    numbers = printed.quarters_of(puzzle.board)
    if len(puzzle.goals) > 1:
        raise cannot_hold(TITLE, Message("several goals"))
    if numbers is None:
        raise cannot_hold(TITLE, Message("a board that is not four printed quarters"))
    barriers = printed.barriers_of(numbers)
    if barriers and not puzzle.board.barriers:
        hint = Message("pass {flag} to add them", flag="--barriers")
        raise cannot_hold(TITLE, Message("a D side without its barriers"), hint)
    if set(barriers) != set(puzzle.board.barriers):
        raise cannot_hold(TITLE, Message("barriers that are not the printed ones"))
    targets = printed.targets_of(numbers)
    target = next((t for t in targets if t[:2] == puzzle.goals[0]), None)
    if target is None:
        raise cannot_hold(TITLE, Message("a goal that is no printed target"))
    if set(puzzle.names).difference(NAMES):
        raise cannot_hold(TITLE, Message("robots of other names than the game's"))
    if any(cells[0] in printed.CENTRE for _, cells in puzzle.robots):
        raise cannot_hold(TITLE, Message("a robot inside the centre"))

    is_unique = [each.name for each in targets].count(target.name) == 1
    words = [printed.all_quarters()[number].name for number in numbers]
    words += ["{}={},{}".format(name, *cells[0]) for name, cells in puzzle.robots]
    return " ".join(
        [*words, "target=" + (target.name if is_unique else "{},{}".format(*target.cell))]
    )
