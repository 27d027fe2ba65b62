"""The facts of the ASP Competition 2015. Their coordinates count from 1, column first."""

import json
import re
from collections.abc import Iterator

from carom.formats.entries import Claim, ReadOptions, attempt
from carom.formats.holding import Holds, cannot_hold
from carom.formats.text import Text, blanked
from carom.model.board import Board
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS, DOWN, RIGHT, Cell
from carom.model.messages import Message
from carom.model.puzzle import Goal, Puzzle, Robot
from carom.ricochet.formats.walled import COMPASS, cells_of, check_fits_competition, is_closed
from carom.rules import rules_for
from carom.rules.replay import Named
from carom.search.budget import Budget, LimitReached
from carom.search.shortest import optimum

TITLE = Message("ASP")
HOLDS = Holds(TITLE, ["slide"], ["blocks", "walls"])
COMMENT = r"%\*(?s:.*?)(?:\*%|\Z)|%[^\n]*|(?m:^```.*)"
NUMBER, NAME = r"(\d{1,9})", r"(_*[a-z]\w*+|\d{1,9})"
FACTS = {
    "dim": (rf"{NUMBER}(?:\.\.{NUMBER})?", "dim(1)"),
    "barrier": (rf"{NUMBER},{NUMBER},({'|'.join(COMPASS)})", "barrier(2,1,east)"),
    "pos": (rf"{NAME},{NUMBER},{NUMBER}", "pos(red,1,1)"),
    "target": (rf"{NAME},{NUMBER},{NUMBER}", "target(red,2,3)"),
    "length": (NUMBER, "length(2)"),
}
MOVE = rf"{NAME},({'|'.join(COMPASS)}),(?:-?1,)?{NUMBER}"
# To clingo `not` is a keyword, and a number has no leading zero and fits 32 bits.
WRITABLE_NAME = r"(?!not$)_*[a-z]\w*|0|[1-9]\d{0,8}"
SEARCH_SECONDS = 60  # for the length of a puzzle that carries none
Fact = tuple[int, tuple[str, ...]]  # where it stands, and its arguments


def read(source: Text, options: ReadOptions) -> Iterator[Claim]:
    """The whole text is one program, in which anything but a fact or a comment is an error."""
    yield Claim(0, len(source.text), [attempt(_read, source)])


def _read(source: Text) -> Puzzle:
    facts: dict[str, list[Fact]] = {name: [] for name in FACTS}
    for name, fact in _facts(source):
        facts[name].append(fact)
    for name in ("dim", "pos", "target"):
        if not facts[name]:
            raise source.error(
                0,
                Message(
                    "there is no {name} fact, such as {example}.", name=name, example=FACTS[name][1]
                ),
            )
    side = _side(source, facts["dim"])

    def cell(at: int, x: str, y: str) -> Cell:
        if not (1 <= int(x) <= side and 1 <= int(y) <= side):
            raise source.error(
                at, Message("({x},{y}) is off the {side}×{side} board", x=x, y=y, side=side)
            )
        return int(y) - 1, int(x) - 1

    walls = [
        (*cell(at, x, y), DIRECTIONS[COMPASS.index(way)]) for at, (x, y, way) in facts["barrier"]
    ]
    robots = dict.fromkeys(Robot(name, (cell(at, x, y),)) for at, (name, x, y) in facts["pos"])
    goals = dict.fromkeys(Goal(cell(at, x, y), name) for at, (name, x, y) in facts["target"])
    extra = tuple(("length", str(int(length))) for _, (length,) in facts["length"][:1])
    try:
        return Puzzle(Board.of(side, side, walls=walls), tuple(robots), tuple(goals), extra=extra)
    except PuzzleError as error:
        name = {"robots": "pos", "goals": "target"}.get(error.field or "", "dim")
        raise source.error(facts[name][-1][0], error.cause) from None


def _facts(source: Text) -> Iterator[tuple[str, Fact]]:
    text = blanked(COMMENT, source.text)
    for token in re.finditer(r"(\w++)\s*+\(([^()]{0,200}+)\)\s*+\.|\S++", text):
        name = token[1]
        if name is None:
            cause = Message(
                "expected a fact that ends in a full stop, such as dim(1)., not {text}",
                text=quote(token[0]),
            )
            raise source.error(token.start(), cause)
        if name not in FACTS:
            raise source.error(
                token.start(),
                Message("{text} is none of {choices}", text=quote(name), choices=", ".join(FACTS)),
            )
        arguments = re.fullmatch(FACTS[name][0], re.sub(r"\s*([,.])\s*", r"\1", token[2].strip()))
        if not arguments:
            raise source.error(
                token.start(),
                Message("a {name} fact looks like {example}.", name=name, example=FACTS[name][1]),
            )
        yield name, (token.start(), arguments.groups())


def _side(source: Text, dims: list[Fact]) -> int:
    side = 0
    for first, last, at in sorted((int(a), int(b or a), at) for at, (a, b) in dims):
        if first > side + 1 or first < 1:
            raise source.error(
                at,
                Message(
                    "the dim facts must count up from 1, but dim({number}) is not next",
                    number=side + 1,
                ),
            )
        side = max(side, last)
    return side


def read_plan(source: Text, puzzle: Puzzle) -> list[Named]:
    """The `go` atoms of the last answer set. clingo shows each twice, once with a sign in it."""
    text = blanked(COMMENT, source.text)
    steps: dict[int, Named] = {}
    last_answer = max(0, text.rfind("Answer:"), text.rfind('"Value":'))
    if not last_answer and (verdict := re.search(r"\bUN(?:SATISFIABLE|KNOWN)\b", text)):
        raise source.error(
            verdict.start(), Message("clingo found no plan: it says {verdict}", verdict=verdict[0])
        )
    for atom in re.compile(r"\bgo\s*\(([^()]{0,200}+)(\)?)").finditer(text, last_answer):
        found = re.fullmatch(MOVE, re.sub(r"\s", "", atom[1]))
        if not found or not atom[2]:
            raise source.error(atom.start(), Message("a move looks like go(red,east,1)"))
        if found[1] not in puzzle.names:
            raise source.error(
                atom.start(), Message("there is no robot named {name}", name=quote(found[1]))
            )
        step = (found[1], DIRECTIONS[COMPASS.index(found[2])])
        if steps.setdefault(int(found[3]), step) != step:
            raise source.error(
                atom.start(), Message("two moves are made at time {time}", time=found[3])
            )
    for expected, time in enumerate(sorted(steps), 1):
        if time != expected:
            raise source.error(
                0,
                Message(
                    "the times must count up from 1, but {expected} is not next", expected=expected
                ),
            )
    return [steps[time] for time in sorted(steps)]


def write(puzzle: Puzzle) -> str:
    board = puzzle.board
    if board.rows != board.cols:
        raise cannot_hold(TITLE, Message("a board that is not square"))
    check_fits_competition(puzzle, TITLE)
    for name in puzzle.names:
        if not re.fullmatch(WRITABLE_NAME, name, re.ASCII):
            raise cannot_hold(TITLE, Message("the name {name}", name=quote(name)))

    facts = [f"dim({i + 1})" for i in range(board.rows)]
    # The competition's encoding mishandles a north barrier, so only east and south are written.
    facts += [
        f"barrier({col + 1},{row + 1},{COMPASS[side]})"
        for row, col in cells_of(board)
        for side, is_inner in ((RIGHT, col + 1 < board.cols), (DOWN, row + 1 < board.rows))
        if is_inner and is_closed(board, (row, col), side)
    ]
    facts += [f"pos({name},{col + 1},{row + 1})" for name, ((row, col),) in puzzle.robots]
    facts += [f"target({name},{col + 1},{row + 1})" for (row, col), name in puzzle.goals]
    facts.append(f"length({_length(puzzle)})")
    return "\n".join(f"{fact}." for fact in facts)


def _length(puzzle: Puzzle) -> int:
    """Without a length the encoding ignores the goal. With no route, any length is refuted."""
    extra = dict(puzzle.extra)
    length = json.loads(extra.get("length", extra.get("optimal", "null")))
    if type(length) is int and length >= 0:
        return length
    try:
        return abs(optimum(rules_for(puzzle), Budget(SEARCH_SECONDS)))
    except LimitReached:
        cause = Message(
            "ASP needs a plan's length, and the search for it stopped",
            hint=Message('add "length" in JSON'),
        )
        raise PuzzleError(cause) from None
