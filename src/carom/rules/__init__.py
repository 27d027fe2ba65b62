"""What a rule set declares, and how one is found by its name."""

from functools import cache
from importlib import import_module

from carom.model.errors import PuzzleError, quote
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

loaded: dict[str, type[Rules]] = {}


def rules_for(puzzle: Puzzle) -> Rules:
    """The puzzle's rules. Raises PuzzleError if it has something that they do not know."""
    return (loaded.get(puzzle.rules) or rule_set(puzzle.rules))(puzzle)


def rule_set(name: str) -> type[Rules]:
    if name not in loaded:
        if not (target := BUILT_IN.get(name) or _installed().get(name)):
            cause = f"there are no rules named {quote(name)}; use {', '.join(names())}"
            raise PuzzleError(cause, field="rules")
        loaded[name] = _load(name, target)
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
        found = getattr(import_module(module), attribute)
        if not (isinstance(found, type) and issubclass(found, Rules)) or found.name != name:
            raise TypeError(f"it is no subclass of carom.Rules whose name is {name!r}")
        if found.__abstractmethods__:
            raise TypeError(f"it lacks {', '.join(sorted(found.__abstractmethods__))}")
        found.check_declarations()
    except Exception as error:  # somebody else's package can fail in any way
        cause = f"the rules {quote(name)}, at {target}, cannot be loaded: {error}"
        raise PuzzleError(cause, field="rules") from error
    return found
