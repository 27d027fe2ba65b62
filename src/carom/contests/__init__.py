"""The contest problems, each in a file of its own, and how one is found by its id."""

from typing import Any

from carom.contests.base import Problem
from carom.model.errors import PuzzleError, quote
from carom.model.language import include_catalogue_of
from carom.model.loading import Registry
from carom.model.messages import Message, either

BUILT_IN = {
    "programmers-169199": "carom.contests.programmers_169199:RicochetRobot",
    "programmers-60063": "carom.contests.programmers_60063:MovingBlock",
    "programmers-1844": "carom.contests.programmers_1844:GameMap",
    "programmers-159993": "carom.contests.programmers_159993:MazeEscape",
    "programmers-67259": "carom.contests.programmers_67259:RaceTrack",
    "boj-2178": "carom.contests.boj_2178:MazeSearch",
    "boj-2206": "carom.contests.boj_2206:BreakingWalls",
    "boj-13460": "carom.contests.boj_13460:MarbleEscape2",
    "boj-13459": "carom.contests.boj_13459:MarbleEscape",
    "boj-15653": "carom.contests.boj_15653:MarbleEscape4",
    "boj-1938": "carom.contests.boj_1938:MovingLog",
    "boj-4485": "carom.contests.boj_4485:Cave",
    "boj-1600": "carom.contests.boj_1600:Monkey",
    "boj-1261": "carom.contests.boj_1261:Algospot",
    "boj-7562": "carom.contests.boj_7562:Knight",
    "boj-3055": "carom.contests.boj_3055:Flood",
    "boj-14442": "carom.contests.boj_14442:BreakingWalls2",
    "boj-4179": "carom.contests.boj_4179:BurningMaze",
    "boj-1194": "carom.contests.boj_1194:Moon",
    "boj-16197": "carom.contests.boj_16197:TwoCoins",
    "leetcode-490": "carom.contests.leetcode_490:Maze",
    "leetcode-505": "carom.contests.leetcode_505:Maze2",
    "leetcode-1210": "carom.contests.leetcode_1210:Snake",
}


def problem(id: str | int) -> Problem:
    """The contest problem with an id such as "boj-13460". The bare number will do."""
    wanted = "-".join(str(id).lower().replace("_", " ").replace("-", " ").split())
    for installed in (False, True):
        found = [name for name in REGISTRY.names(installed) if f"-{name}".endswith(f"-{wanted}")]
        if len(found) > 1:
            raise PuzzleError(
                Message("{id} could be {choices}", id=quote(id), choices=either(found))
            )
        if found and (loaded := REGISTRY.get(found[0])):
            return loaded
    raise PuzzleError(
        Message(
            "there is no problem {id}", id=quote(id), hint=Message("`carom problems` lists them")
        )
    )


def problems() -> list[Problem]:
    return REGISTRY.all()


def register_problem(problem_class: type[Problem]) -> None:
    """Add a problem for this program alone. It takes the place of any other with its id."""
    needed = ("id", "title", "rules", "sides")
    if missing := [name for name in needed if not hasattr(problem_class, name)]:
        cause = Message(
            "{rules} lacks {choices}", rules=problem_class.__name__, choices=", ".join(missing)
        )
        raise PuzzleError(cause)
    id = problem_class.id
    REGISTRY.loaded[id] = _prepare(id, problem_class)


def _prepare(id: str, problem_class: Any) -> Problem:
    found = problem_class()
    if not isinstance(found, Problem) or found.id != id:
        raise PuzzleError(Message("it is no carom.Problem with that id"))
    include_catalogue_of(problem_class)
    return found


REGISTRY = Registry("carom.problems", BUILT_IN, _prepare)
