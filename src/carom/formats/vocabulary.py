"""The words by which people name the parts of a puzzle, in a note or as a key."""

import re
from collections.abc import Iterable

# Other words for what a legend calls ice, blocks, robot and goal. Each has a plural in -s too.
SYNONYMS = {
    "ice": "ice free empty open path road 빈칸 길",
    "blocks": "block wall rock stone boulder obstacle blocked 벽 장애물",
    "holes": "hole pit 구멍",
    "floor": "floor sand 바닥",
    "robot": "robot start starting player ball source src origin 시작 출발 로봇",
    "goal": "goal target exit end finish destination dest dst 도착 목표",
}
MEANINGS = {
    spelling: meaning
    for meaning, words in SYNONYMS.items()
    for word in words.split()
    for spelling in (word, word + "s")
}
GROUND_WORDS = {word for word, meaning in MEANINGS.items() if meaning not in ("robot", "goal")}
PLACE_WORDS = {*MEANINGS, "helper", "helpers", "piece", "pieces", "position", "pos"}
PLACE_WORDS |= {"red", "green", "blue", "yellow", "silver", "teleporter", "portal", "lever"}
RULES_WORDS = {"rules", "rule", "ruleset", "mode", "type", "kind", "game", "variant", "규칙"}


def words_in(text: str) -> list[str]:
    """Split a name or a line into small words, numbers and signs: mustTurn=1 gives four."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return re.findall(r"[^\W\d_]+|\d+|[:=]", spaced.lower())


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is a spelling or a slip of, if there is one."""
    from difflib import get_close_matches

    by_letters = {each.replace("_", ""): each for each in known}
    letters = "".join(words_in(name[:40])).replace("columns", "cols")
    close = get_close_matches(letters, sorted(by_letters), n=1, cutoff=0.8)
    return by_letters[close[0]] if close else None
