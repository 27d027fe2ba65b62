"""Moves as text: what `solve` prints, and the other ways in which people write them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from typing import Any

from carom.formats.encoding import TextFile, check_is_text
from carom.formats.json import syntax
from carom.formats.paste import COLOUR_CODE, INVISIBLE, LOOK_ALIKES
from carom.formats.table import FORMATS
from carom.formats.text import Text, blanked, plain_newlines
from carom.model.errors import PuzzleError, quote
from carom.model.geometry import DIRECTIONS
from carom.model.messages import Message, either
from carom.model.moves import Move
from carom.model.puzzle import COLORS, Puzzle
from carom.rules.base import Rules
from carom.rules.replay import Named, Plan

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
LISTED = r"(?im)^[ \t]*+\d+:[ \t]*+(?P<arrow>[↑↓←→]) .{1,40} (?P<word>north|south|east|west)\b"
# These two find the route in what `carom solve` prints, in English or in Korean.
ROUTE_LINE = r"(?m)^(?:Moves|Route 1|최단 경로|이동|경로 1): (.*+(?:\n .*+)*+)"
NO_MOVES = r"(?m)^(?:0 moves: the goal is met|0 moves\b(?!.*:)|0번: 시작할 때)"


def read_moves(moves: Any, rules: Rules) -> list[Named]:
    """Moves from text, or from a sequence of Move values, words or their JSON objects."""
    if isinstance(moves, bytes):
        file = TextFile(BytesIO(moves))
        try:
            return read_moves("".join(file.blocks()), rules)
        except PuzzleError as error:
            raise file.explain(error) from None
    if isinstance(moves, str):
        return _from_text(Text(plain_newlines(moves)), rules)
    if isinstance(moves, Mapping):
        moves = moves.get("moves")
    if not isinstance(moves, Iterable):
        raise PuzzleError(Message("moves are text or a list, not {value}", value=quote(moves)))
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
            raise PuzzleError(
                Message("move {number}: {cause}", number=number, cause=error.cause)
            ) from None
    return steps


def _from_text(source: Text, rules: Rules) -> list[Named]:
    source = Text(blanked(f"{COLOUR_CODE}|(?<=\\s){INVISIBLE}|{INVISIBLE}(?!\\S)", source.text))
    text = source.text
    check_is_text(source)
    # What `solve` prints comes first, as a robot or a puzzle may be named like any other notation.
    if printed := list(re.finditer(ROUTE_LINE, text)):
        return list(_words(source, *printed[-1].span(1), rules))
    if re.search(NO_MOVES, text):
        return []
    if not re.match(rf"\s*+(?:{_any_of(rules.puzzle.names)}):\S", text):
        is_clingo = re.search(r'(?m)clingo version|^\s*(?:"Solver"|Answer): |^UNSATISFIABLE', text)
        if not is_clingo and (opening := re.match(JSON_OPENING, text)):
            return read_moves(syntax.value_at(source, opening.end())[0], rules)
        is_plan = not any(action.word.startswith("go") for action in rules.actions)
        if is_clingo or (is_plan and re.search(r"\bgo\s*\(", text)):
            return _plan("asp", source, rules)
        if is_plan and re.search(r"(?i)\(\s*go\s", text):
            return _plan("pddl", source, rules)
    count = re.match(r"\s*+(\d{1,9})[ \t]*+(?:\n|\Z)", text)
    source = Text(re.sub(LISTED, lambda line: _without_arrow(source, line), text))
    moves = list(_words(source, count.end() if count else 0, len(text), rules))
    if count and int(count[1]) != len(moves):
        raise source.error(
            count.start(1),
            Message(
                "{count} moves announced, {found} found",
                count=count[1],
                found=len(moves),
            ),
        )
    return moves


def _without_arrow(source: Text, line: re.Match[str]) -> str:
    """DriftingDroids lists each direction twice."""
    if DIRECTION_OF[line["arrow"]] != DIRECTION_OF[line["word"].lower()]:
        raise source.error(
            line.start("arrow"), Message("the arrow and {text} disagree", text=quote(line["word"]))
        )
    return line[0].replace(line["arrow"], " ", 1)


def _initialled(source: Text, at: int, end: int, rules: Rules) -> list[Named] | None:
    """Moves that are each a robot's initial and a direction, as in `gE BU B:U`."""
    text, names = source.text, rules.puzzle.names
    plain = text.translate(LOOK_ALIKES)
    move = re.compile(rf"(?i)([^\W\d])[ \t]*+[:=-]?[ \t]*+({_any_of(DIRECTION_OF)})(?!\w)")
    at = _end(FILLER, plain, at, end)
    first = move.match(plain, at, end)
    if not first or not {action.word for action in rules.actions} <= set(DIRECTIONS):
        return None
    # With no robot to choose, RU is right and then up.
    letters = set(re.sub(r"\s", "", first[0].lower()))
    if not rules.names_robots and (
        (first[2].lower() not in "nsew" and ":" not in letters) or letters <= set("nsew")
    ):
        return None
    if not any(name.lower().startswith(first[1].lower()) for name in names):
        return None
    moves = []
    while at < end:
        found = move.match(plain, at, end)
        if not found:
            word = quote(plain[at : _end(WORD, plain, at, end)])
            raise source.error(
                at, Message("{text} is not a robot's initial and a direction, as in rE", text=word)
            )
        meant = [name for name in names if name.lower().startswith(found[1].lower())]
        # A colour comes before another name with its initial.
        meant = [name for name in meant if name in COLORS] or meant
        if len(meant) != 1:
            cause = Message(
                "{text} does not name one robot",
                text=quote(found[1]),
                hint=Message("the robots are {choices}", choices=", ".join(names)),
            )
            raise source.error(at, cause)
        moves.append((meant[0] * rules.names_robots, DIRECTION_OF[found[2].lower()]))
        at = _end(FILLER, plain, found.end(), end)
    return moves


def _words(source: Text, at: int, end: int, rules: Rules) -> Iterator[Named]:
    puzzle, text = rules.puzzle, source.text
    # Where no robot is chosen, one may share its name with a move, so only a colon makes it a name.
    names = _any_of(puzzle.names)
    named = re.compile(
        rf"(?i)({names})(?:\s*[:=-]\s*|\s+|(?=[↑↓←→]))"
        if rules.names_robots
        else rf"({names})\s*:\s*"
    )
    exact = re.compile(rf"\s*+({names}):(?=\S)")
    is_named = exact.match(text, at, end) or named.match(text, _end(FILLER, text, at, end), end)
    if not is_named and (moves_by_initial := _initialled(source, at, end, rules)):
        yield from moves_by_initial
        return
    own = {action.word.lower(): action.word for action in rules.actions}
    own_word = re.compile(rf"(?i)\s*+({_any_of(own.keys() - DIRECTIONS)})(?![\w@:])")
    plain = _without_connectives(text.translate(LOOK_ALIKES), at, end)
    robot = None if rules.names_robots else ""
    while True:
        name = exact.match(text, at, end) or named.match(text, at, end)
        if not name and not own_word.match(text, at, end):
            at = _end(FILLER, plain, at, end)
            name = exact.match(text, at, end) or named.match(text, at, end)
        if name:
            robot, at = _robot(name[1], puzzle), name.end()
            if at == end:
                raise source.error(
                    name.start(), Message("{name} is named, but no move follows", name=robot)
                )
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
            example = f"{puzzle.names[0]}:{moves[0]}"
            cause = Message("say which robot moves, as in {example}", example=example)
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
        raise source.error(
            start,
            Message(
                "there is no robot named {name}",
                name=quote(word),
                hint=Message("the robots are {choices}", choices=known),
            ),
        )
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
    words = list(dict.fromkeys(rules.word(rules.start, action) for action in rules.actions))
    raise source.error(
        start,
        Message(
            "{text} is not a move",
            text=quote(source.text[start:end]),
            hint=Message("use {choices}", choices=either(words[:12])),
        ),
    )


def _plan(format: str, source: Text, rules: Rules) -> Plan:
    read_plan = FORMATS[format].read_plan
    assert read_plan
    return Plan(read_plan(source, rules.puzzle))
