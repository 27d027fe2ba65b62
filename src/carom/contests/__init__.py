"""The contest problems, each in a file of its own, and how one is found by its id."""

from functools import cache
from importlib import import_module

from carom.contests.base import Problem
from carom.model.errors import PuzzleError, error_text, quote
from carom.model.language import include_catalogue_of
from carom.model.messages import Message, either

GROUP = "carom.problems"
BUILT_IN = {
    "programmers-169199": "RicochetRobot",
    "programmers-60063": "MovingBlock",
    "programmers-1844": "GameMap",
    "programmers-159993": "MazeEscape",
    "programmers-67259": "RaceTrack",
    "boj-2178": "MazeSearch",
    "boj-2206": "BreakingWalls",
    "boj-13460": "MarbleEscape2",
    "boj-13459": "MarbleEscape",
    "boj-15653": "MarbleEscape4",
    "boj-1938": "MovingLog",
}


def problem(id: str | int) -> Problem:
    """The contest problem with an id such as "boj-13460". The bare number will do."""
    wanted = "-".join(str(id).lower().replace("_", " ").replace("-", " ").split())
    for installed in (False, True):
        found = [name for name in _targets(installed) if f"-{name}".endswith(f"-{wanted}")]
        if len(found) > 1:
            raise PuzzleError(
                Message("{id} could be {choices}", id=quote(id), choices=either(found))
            )
        if found:
            return _load(found[0])
    raise PuzzleError(
        Message(
            "there is no problem {id}", id=quote(id), hint=Message("`carom problems` lists them")
        )
    )


def problems() -> list[Problem]:
    """All that can be loaded. A broken one says why when it is asked for by its id."""
    found = []
    for id in _targets(True):
        try:
            found.append(_load(id))
        except PuzzleError:
            continue
    return found


@cache
def _targets(installed: bool) -> dict[str, str]:
    own = {id: f"{__name__}.{id.replace('-', '_')}:{name}" for id, name in BUILT_IN.items()}
    if not installed:
        return own
    from importlib.metadata import entry_points

    points = sorted((point.name, point.value) for point in entry_points(group=GROUP))
    return own | {id: target for id, target in points if id not in own}


@cache
def _load(id: str) -> Problem:
    target = _targets(id not in BUILT_IN)[id]
    module, _, name = target.partition(":")
    try:
        found = getattr(import_module(module), name)()
        if not isinstance(found, Problem) or found.id != id:
            raise PuzzleError(Message("it is no carom.Problem with that id"))
    except Exception as error:  # somebody else's package can fail in any way
        cause = Message(
            "the problem {id}, at {target}, cannot be loaded: {error}",
            id=quote(id),
            target=target,
            error=error_text(error),
        )
        raise PuzzleError(cause) from error
    include_catalogue_of(type(found))
    return found
