"""Moves as text: what `solve` prints, and the other ways in which people write them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from carom.formats import asp, json_text, pddl
from carom.formats.encoding import check_is_text, decode
from carom.formats.paste import COLOUR_CODE, LOOK_ALIKES, Text, blanked, plain_newlines
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS
from carom.model.moves import Move
from carom.model.puzzle import Puzzle
from carom.rules.base import Rules
from carom.rules.replay import Named

SPELLINGS = {
    "up": "up u north n ↑ ⬆ ^ 위 위로 위쪽 위쪽으로 상 북 북쪽",
    "down": "down d south s ↓ ⬇ 아래 아래로 아래쪽 아래쪽으로 밑 하 남 남쪽",
    "left": "left l west w ← ⬅ < 왼쪽 왼쪽으로 왼 좌 서 서쪽",
    "right": "right r east e → ➡ > 오른쪽 오른쪽으로 오른 우 동 동쪽",
}
DIRECTION_OF = {word: name for name, words in SPELLINGS.items() for word in words.split()}
FILLER = r"""(?:[\s,;.|/\[\]()"'`\ufe0f]|-+>?|\d+[.):]|\b(?i:then|and)\b|(?:\#|//)[^\n]*+)*+"""
AT_CELL = r"(?i:([a-z]{1,30}))\s*@\s*[\[(]?\s*(\d{1,9})\s*,\s*(\d{1,9})"
WORD = r"""[↑⬆↓⬇←⬅→➡^<>]|[^\s,;.|/\[\]()"'`:↑⬆↓⬇←⬅→➡^<>-]+|."""
JSON_OPENING = r"(?:\s|(?:```|//|\#).*+)*+(?=\[?\s*+\{)"  # after any fence or comments
ROUTE_LINE = r"(?m)^(?:Moves|Route 1): (.*+(?:\n .*+)*+)"  # in what `carom solve` prints


def read_moves(moves: Any, rules: Rules) -> list[Named]:
    """Moves from text, or from a sequence of Move values, words or their JSON objects."""
    if isinstance(moves, bytes):
        moves = decode(moves)
    if isinstance(moves, str):
        return _from_text(Text(plain_newlines(moves)), rules)
    if isinstance(moves, Mapping):
        moves = moves.get("moves")
    if not isinstance(moves, Iterable):
        raise PuzzleError(f"moves are text or a list, not {quote(moves)}")
    steps: list[Named] = []
    for number, item in enumerate(moves, 1):
        if isinstance(item, Move) and item.robot in rules.puzzle.names:
            steps.append((item.robot, item.move))
            continue
        if isinstance(item, Mapping):
            item = ":".join(str(item[key]) for key in ("robot", "move") if key in item)
        elif isinstance(item, list | tuple):
            item = ":".join(map(str, item[:2]))
        try:
            steps += _words(Text(str(item)), 0, len(str(item)), rules)
        except PuzzleError as error:
            raise PuzzleError(f"move {number}: {error.cause}") from None
    return steps


def _from_text(source: Text, rules: Rules) -> list[Named]:
    source = Text(blanked(COLOUR_CODE, source.text))
    text = source.text
    check_is_text(text)
    if opening := re.match(JSON_OPENING, text):
        return read_moves(json_text.value_at(source, opening.end())[0], rules)
    is_plan = not any(action.word.startswith("go") for action in rules.actions)
    if is_plan and re.search(r"(?i)\(\s*go\s", text):
        return pddl.read_plan(source, rules.puzzle)
    if is_plan and re.search(r"\bgo\s*\(", text):
        return asp.read_plan(source, rules.puzzle)
    start, end = 0, len(text)
    if printed := re.search(ROUTE_LINE, text):
        start, end = printed.span(1)
    elif re.search(r"(?m)^0 moves\b", text):
        return []
    return list(_words(source, start, end, rules))


def _words(source: Text, at: int, end: int, rules: Rules) -> Iterator[Named]:
    puzzle, text = rules.puzzle, source.text
    # Where no robot is chosen, one may share its name with a move, so only a colon makes it a name.
    names = _any_of(puzzle.names)
    named = re.compile(
        rf"(?i)({names})(?:\s*[:=-]\s*|\s+|(?=[↑↓←→]))"
        if rules.names_robots
        else rf"({names})\s*:\s*"
    )
    own = {action.word.lower(): action.word for action in rules.actions}
    own_word = re.compile(rf"(?i)\s*+({_any_of(own.keys() - DIRECTIONS)})(?![\w@:])")
    plain = _without_connectives(text.translate(LOOK_ALIKES), at, end)
    robot = None if rules.names_robots else ""
    while True:
        name = named.match(text, at, end)
        if not name and not own_word.match(text, at, end):
            at = _end(FILLER, plain, at, end)
            name = named.match(text, at, end)
        if name:
            robot, at = _robot(name[1], puzzle), name.end()
            if at == end:
                raise source.error(name.start(), f"{robot} is named, but no move follows")
        if at >= end:
            return
        if word := own_word.match(text, at, end):
            moves, after = [own.get(word[1].lower(), word[1])], word.end()
        elif word := re.compile(AT_CELL).match(plain, at, end):
            moves, after = [f"{word[1].lower()}@{int(word[2])},{int(word[3])}"], word.end()
        else:
            after = _end(WORD, plain, at, end)
            moves = _directions(source, plain, at, after, rules)
        if robot is None:
            cause = f"say which robot moves, as in {puzzle.names[0]}:{moves[0]}"
            raise source.error(at, cause)
        yield from ((robot, move) for move in moves)
        at = after


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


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


def _directions(source: Text, plain: str, start: int, end: int, rules: Rules) -> list[str]:
    word = plain[start:end].lower()
    if plain[end : end + 1] == ":":
        known = ", ".join(rules.puzzle.names)
        raise source.error(start, f"there is no robot named {quote(word)}; the robots are {known}")
    own = dict.fromkeys(action.word for action in rules.actions)
    initials = {each[0]: each for each in own}
    # Initials may run together, as in DLUR, but a word such as "red" mixes two alphabets.
    alphabets = ("udlr", "nsew", "상하좌우", "동서남북")
    found = []
    if word in DIRECTION_OF:
        found = [DIRECTION_OF[word]]
    elif any(set(word) <= set(alphabet) for alphabet in alphabets):
        found = [DIRECTION_OF[initial] for initial in word]
    elif len(initials) == len(own) and set(word) <= set(initials):
        found = [initials[initial] for initial in word]
    if found and own.keys() >= set(found):
        return found
    *most, last = [*dict.fromkeys(rules.word(rules.start, action) for action in rules.actions)][:12]
    wanted = f"{', '.join(most)} or {last}" if most else last
    raise source.error(start, f"{quote(source.text[start:end])} is not a move; use {wanted}")
