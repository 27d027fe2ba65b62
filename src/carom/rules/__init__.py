"""What a rule set declares, and how one is found by its name."""

from functools import cache
from importlib import import_module

from carom.model.errors import PuzzleError, error_text, quote
from carom.model.language import include_catalogue_of
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules.base import Rules

GROUP = "carom.rules"
# Written as entry points are. Reading the installed ones takes as long as solving a small board.
BUILT_IN = {
    "slide": "carom.games.slide.rules:Slide",
    "pivot": "carom.games.pivot.rules:Pivot",
    "walk": "carom.games.walk.rules:Walk",
    "tilt": "carom.games.tilt:Tilt",
    "log": "carom.games.log:Log",
}
# For input that names no rules: by the cells that a robot covers, and for a matrix of 0 and 1.
IMPLIED = {1: "slide", 2: "pivot"}
IMPLIED_BY_MATRIX = "pivot"

# Keys that the JSON forms of a puzzle and of a result use for something else.
RESERVED = frozenset(
    ("version", "id", "rules", "rows", "cols", "board", "robots", "goals", "optimal", "options")
) | {"status", "length", "cost", "moves", "seconds", "reason", "message", "extra", "warnings"}

loaded: dict[str, type[Rules]] = {}


def register(rules: type[Rules]) -> type[Rules]:
    """A class decorator that adds a rule set for this program alone, such as a notebook."""
    _check(rules)
    if rules.name in BUILT_IN:
        raise PuzzleError(
            Message(
                "{rules} is a built-in rule set",
                rules=rules.name,
                hint=Message("choose another name"),
            )
        )
    loaded[rules.name] = rules
    include_catalogue_of(rules)
    return rules


def rules_for(puzzle: Puzzle) -> Rules:
    """The puzzle's rules. Raises PuzzleError if it has something that they do not know."""
    return (loaded.get(puzzle.rules) or rule_set(puzzle.rules))(puzzle)


def rule_set(name: str) -> type[Rules]:
    if name not in loaded:
        if not (target := BUILT_IN.get(name) or _installed().get(name)):
            cause = Message(
                "there are no rules named {name}",
                name=quote(name),
                hint=Message("use {choices}", choices=", ".join(names())),
            )
            raise PuzzleError(cause, field="rules")
        loaded[name] = _load(name, target)
        include_catalogue_of(loaded[name])
    return loaded[name]


def names() -> list[str]:
    return list(BUILT_IN | loaded | _installed())


def rule_sets(installed: bool = True) -> list[type[Rules]]:
    """All that can be loaded. A broken one says why when it is asked for by name."""
    found = []
    for name in names() if installed else BUILT_IN:
        try:
            found.append(rule_set(name))
        except PuzzleError:
            continue
    return found


@cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    return dict(sorted((point.name, point.value) for point in entry_points(group=GROUP)))


def _load(name: str, target: str) -> type[Rules]:
    module, _, attribute = target.partition(":")
    try:
        found: type[Rules] = getattr(import_module(module), attribute)
        _check(found)
        if found.name != name:
            raise PuzzleError(Message("its name is {name}", name=quote(found.name)))
    except Exception as error:  # somebody else's package can fail in any way
        cause = Message(
            "the rules {name}, at {target}, cannot be loaded: {error}",
            name=quote(name),
            target=target,
            error=error_text(error),
        )
        raise PuzzleError(cause, field="rules") from error
    return found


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
    for option in rules.options:
        if isinstance(option.values, range) and option.values.start != 0:
            raise PuzzleError(Message("the values of {name} must begin with 0", name=option.name))
