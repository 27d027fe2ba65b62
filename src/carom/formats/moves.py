"""Moves as text: what `solve` prints, and the other ways in which people write them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from carom.formats import asp, json_text, pddl
from carom.formats.encoding import check_is_text, decode
from carom.formats.paste import COLOUR_CODE, LOOK_ALIKES, Text, blanked, plain_newlines
from carom.model.errors import PuzzleError, quote
from carom.model.puzzle import Puzzle
from carom.model.result import Move
from carom.rules.replay import Step

SPELLINGS = {
    "up": "up u north n ↑ ⬆ ^ 위 위로 위쪽 위쪽으로 상 북 북쪽",
    "down": "down d south s ↓ ⬇ 아래 아래로 아래쪽 아래쪽으로 밑 하 남 남쪽",
    "left": "left l west w ← ⬅ < 왼쪽 왼쪽으로 왼 좌 서 서쪽",
    "right": "right r east e → ➡ > 오른쪽 오른쪽으로 오른 우 동 동쪽",
}
DIRECTION_OF = {word: name for name, words in SPELLINGS.items() for word in words.split()}
FILLER = r"""(?:[\s,;.|/\[\]()"'`\ufe0f]|-+>?|\d+[.):]|\b(?i:then|and)\b|(?:\#|//)[^\n]*+)*+"""
TURN = r"(?i:(c?cw))\s*@\s*[\[(]?\s*(\d{1,9})\s*,\s*(\d{1,9})"
WORD = r"""[↑⬆↓⬇←⬅→➡^<>]|[^\s,;.|/\[\]()"'`:↑⬆↓⬇←⬅→➡^<>-]+|."""
JSON_OPENING = r"(?:\s|(?:```|//|\#).*+)*+(?=\[?\s*+\{)"  # after any fence or comments
ROUTE_LINE = r"(?m)^(?:Moves|Route 1): (.*+(?:\n .*+)*+)"  # in what `carom solve` prints


def read_moves(moves: Any, puzzle: Puzzle) -> list[Step]:
    """Steps from text, or from a sequence of Move values, words or their JSON objects."""
    if isinstance(moves, bytes):
        moves = decode(moves)
    if isinstance(moves, str):
        return _from_text(Text(plain_newlines(moves)), puzzle)
    if isinstance(moves, Mapping):
        moves = moves.get("moves")
    if not isinstance(moves, Iterable):
        raise PuzzleError(f"moves are text or a list, not {quote(moves)}")
    steps: list[Step] = []
    for number, item in enumerate(moves, 1):
        if isinstance(item, Move) and item.robot in puzzle.names:
            steps.append((item.robot, item.move))
            continue
        if isinstance(item, Mapping):
            item = ":".join(str(item[key]) for key in ("robot", "move") if key in item)
        elif isinstance(item, list | tuple):
            item = ":".join(map(str, item[:2]))
        try:
            steps += _words(Text(str(item)), 0, len(str(item)), puzzle)
        except PuzzleError as error:
            raise PuzzleError(f"move {number}: {error.cause}") from None
    return steps


def _from_text(source: Text, puzzle: Puzzle) -> list[Step]:
    source = Text(blanked(COLOUR_CODE, source.text))
    text = source.text
    check_is_text(text)
    if opening := re.match(JSON_OPENING, text):
        return read_moves(json_text.value_at(source, opening.end())[0], puzzle)
    if re.search(r"(?i)\(\s*go\s", text):
        return pddl.read_plan(source, puzzle)
    if re.search(r"\bgo\s*\(", text):
        return asp.read_plan(source, puzzle)
    start, end = 0, len(text)
    if printed := re.search(ROUTE_LINE, text):
        start, end = printed.span(1)
    elif re.search(r"(?m)^0 moves\b", text):
        return []
    return list(_words(source, start, end, puzzle))


def _words(source: Text, at: int, end: int, puzzle: Puzzle) -> Iterator[Step]:
    names = "|".join(map(re.escape, sorted(puzzle.names, key=len, reverse=True)))
    # A lone robot may share its name with a move, so only a colon makes it a name.
    named = re.compile(
        rf"({names})\s*:\s*"
        if len(puzzle.names) == 1
        else rf"(?i)({names})(?:\s*[:=-]\s*|\s+|(?=[↑↓←→]))"
    )
    text = source.text
    plain = _without_connectives(text.translate(LOOK_ALIKES), at, end)
    robot = puzzle.names[0] if len(puzzle.names) == 1 else None
    while True:
        name = named.match(text, at, end)
        if not name:
            at = _end(FILLER, plain, at, end)
            name = named.match(text, at, end)
        if name:
            robot, at = _robot(name[1], puzzle), name.end()
            if at == end:
                raise source.error(name.start(), f"{robot} is named, but no move follows")
        if at >= end:
            return
        if turn := re.compile(TURN).match(plain, at, end):
            moves, after = [f"{turn[1].lower()}@{int(turn[2])},{int(turn[3])}"], turn.end()
        else:
            after = _end(WORD, plain, at, end)
            moves = _directions(source, plain, at, after, puzzle)
        if robot is None:
            cause = f"say which robot moves, as in {puzzle.names[0]}:{moves[0]}"
            raise source.error(at, cause)
        yield from ((robot, move) for move in moves)
        at = after


def _without_connectives(text: str, start: int, end: int) -> str:
    """In "down → left → up" the arrows mean "then", not "right"."""
    parts = re.split("[→>]", text[start:end].lower())
    last_words = (re.findall(r"[^\W\d]+", part)[-1:] for part in parts)
    if all(words and words[0] in (*DIRECTION_OF, "cw", "ccw") for words in last_words):
        return text.replace("→", " ").replace(">", " ")
    return text


def _end(pattern: str, text: str, at: int, end: int) -> int:
    found = re.compile(pattern).match(text, at, end)
    return found.end() if found else at


def _robot(name: str, puzzle: Puzzle) -> str:
    if name in puzzle.names:
        return name
    return next(known for known in puzzle.names if re.fullmatch(re.escape(known), name, re.I))


def _directions(source: Text, plain: str, start: int, end: int, puzzle: Puzzle) -> list[str]:
    word = plain[start:end].lower()
    if plain[end : end + 1] == ":":
        cause = f"there is no robot named {quote(word)}; the robots are {', '.join(puzzle.names)}"
        raise source.error(start, cause)
    if word in DIRECTION_OF:
        return [DIRECTION_OF[word]]
    # Initials may run together, as in DLUR, but a word such as "red" mixes two alphabets.
    if word and any(
        set(word) <= set(initials) for initials in ("udlr", "nsew", "상하좌우", "동서남북")
    ):
        return [DIRECTION_OF[initial] for initial in word]
    turns = ", or cw@2,3 or ccw@2,3 to turn about a cell" if puzzle.rules == "pivot" else ""
    cause = f"{quote(source.text[start:end])} is not a move; use up, down, left or right{turns}"
    raise source.error(start, cause)
