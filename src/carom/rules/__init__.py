"""What a rule set declares, and how one is found by its name."""

from typing import Any

from carom.model.errors import PuzzleError, quote
from carom.model.language import include_catalogue_of
from carom.model.loading import Registry
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules.base import Rules

BUILT_IN = {
    "slide": "carom.games.slide.rules:Slide",
    "pivot": "carom.games.pivot.rules:Pivot",
    "walk": "carom.games.walk.rules:Walk",
    "tilt": "carom.games.tilt:Tilt",
    "log": "carom.games.log:Log",
    "nudge": "carom.games.nudge:Nudge",
}
# The rules for input that names none. A matrix of 0 and 1 counts as having a robot of two cells.
DEFAULT_RULES = "slide"
TWO_CELL_RULES = "pivot"

# Keys that the JSON forms of a puzzle and of a result use for something else.
RESERVED = frozenset(
    ("version", "id", "rules", "rows", "cols", "board", "robots", "goals", "optimal", "options")
) | {
    "status",
    "length",
    "cost",
    "moves",
    "seconds",
    "reason",
    "message",
    "extra",
    "warnings",
    "alike",
    "meta",
}


def register_rules(rules: type[Rules]) -> type[Rules]:
    """Add a rule set for this program alone."""
    _check(rules)
    if rules.name in BUILT_IN:
        raise PuzzleError(
            Message(
                "{rules} is a built-in rule set",
                rules=rules.name,
                hint=Message("choose another name"),
            )
        )
    REGISTRY.loaded[rules.name] = _prepare(rules.name, rules)
    return rules


def rules_for(puzzle: Puzzle) -> Rules:
    """The puzzle's rules. Raises PuzzleError if it has something that they do not know."""
    return rule_set(puzzle.rules).of(puzzle)


def rule_set(name: str) -> type[Rules]:
    rules = REGISTRY.get(name)
    if rules is None:
        hint = Message("use {choices}", choices=", ".join(names()))
        cause = Message("there are no rules named {name}", name=quote(name), hint=hint)
        raise PuzzleError(cause, field="rules")
    return rules


def names() -> list[str]:
    return REGISTRY.names()


def rule_sets(installed: bool = True) -> list[type[Rules]]:
    return REGISTRY.all(installed)


def _prepare(name: str, found: Any) -> type[Rules]:
    rules: type[Rules] = found
    _check(rules)
    if rules.name != name:
        raise PuzzleError(Message("its name is {name}", name=quote(rules.name)))
    include_catalogue_of(rules)
    return rules


def _check(rules: type[Rules]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise PuzzleError(Message("{rules} is no subclass of carom.Rules", rules=quote(rules)))
    name = str(getattr(rules, "name", ""))
    if name != name.lower() or not name.replace("-", "_").isidentifier():
        raise PuzzleError(Message("a rule set needs a `name` of small letters, digits and hyphens"))
    if rules.__abstractmethods__:
        raise PuzzleError(
            Message(
                "{rules} lacks {choices}",
                rules=rules.name,
                choices=", ".join(sorted(rules.__abstractmethods__)),
            )
        )
    keys = rules.declared_names()
    for key in keys:
        if key in RESERVED or keys.count(key) > 1 or not key.isidentifier():
            raise PuzzleError(Message("{key} cannot name a tile or an option", key=quote(key)))
    meanings = dict(rules.letters)
    for tile in rules.tiles:
        for letter in tile.letters if tile not in rules.STANDARD_TILES.values() else "":
            if (
                meanings.setdefault(letter, tile.name) != tile.name
                or tile.letters.count(letter) > 1
            ):
                cause = Message(
                    "{rules} gives the letter {letter} two meanings",
                    rules=rules.name,
                    letter=quote(letter),
                )
                raise PuzzleError(cause)
    for option in rules.options:
        if isinstance(option.values, range) and option.values.start != 0:
            raise PuzzleError(Message("the values of {name} must begin with 0", name=option.name))


REGISTRY = Registry("carom.rules", BUILT_IN, _prepare, field="rules")
