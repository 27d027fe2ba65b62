"""The fewest moves for robots on a grid, with proof.

>>> import carom
>>> carom.min_moves(["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."])
7
"""

from importlib import import_module
from typing import TYPE_CHECKING

from carom.model import notebook as _notebook

__version__ = "1.1.0"

# Names load on first use, which keeps the command's start-up short.
_HOMES = {
    "Action": "rules.base",
    "Analysis": "design.analysis",
    "Barrier": "model.board",
    "Board": "model.board",
    "Census": "design.census",
    "Check": "design.checking",
    "Drafts": "rules.drafts",
    "Goal": "model.puzzle",
    "Mark": "model.board",
    "Mistake": "contests.mistakes",
    "Motion": "model.moves",
    "Move": "model.moves",
    "Option": "rules.options",
    "OrderNotMet": "design.generation",
    "Pose": "model.moves",
    "Position": "api.positions",
    "Problem": "contests.base",
    "Progress": "search.budget",
    "Puzzle": "model.puzzle",
    "PuzzleError": "model.errors",
    "Result": "model.result",
    "Robot": "model.puzzle",
    "Rules": "rules.base",
    "Step": "rules.base",
    "Tile": "rules.tiles",
    "Verdict": "api.verifying",
    "analyze": "api.analyzing",
    "best_moves": "api.positions",
    "census": "api.analyzing",
    "check": "api.checking",
    "convert": "formats.writing",
    "draw": "api.drawing",
    "generate": "api.designing",
    "load": "formats.reading",
    "load_all": "formats.reading",
    "min_moves": "api.contest",
    "next_round": "api.rounds",
    "parse": "formats.reading",
    "problem": "contests",
    "register": "rules",
    "solve": "api.solving",
    "solve_many": "api.batches",
    "start": "api.positions",
    "verify": "api.verifying",
}
__all__ = [
    "Action",
    "Analysis",
    "Barrier",
    "Board",
    "Census",
    "Check",
    "Drafts",
    "Goal",
    "Mark",
    "Mistake",
    "Motion",
    "Move",
    "Option",
    "OrderNotMet",
    "Pose",
    "Position",
    "Problem",
    "Progress",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Robot",
    "Rules",
    "Step",
    "Tile",
    "Verdict",
    "analyze",
    "best_moves",
    "census",
    "check",
    "convert",
    "draw",
    "generate",
    "load",
    "load_all",
    "min_moves",
    "next_round",
    "parse",
    "problem",
    "register",
    "solve",
    "solve_many",
    "start",
    "verify",
]

if TYPE_CHECKING:
    from carom.api.analyzing import analyze, census
    from carom.api.batches import solve_many
    from carom.api.checking import check
    from carom.api.contest import min_moves
    from carom.api.designing import generate
    from carom.api.drawing import draw
    from carom.api.positions import Position, best_moves, start
    from carom.api.rounds import next_round
    from carom.api.solving import solve
    from carom.api.verifying import Verdict, verify
    from carom.contests import problem
    from carom.contests.base import Problem
    from carom.contests.mistakes import Mistake
    from carom.design.analysis import Analysis
    from carom.design.census import Census
    from carom.design.checking import Check
    from carom.design.generation import OrderNotMet
    from carom.formats.reading import load, load_all, parse
    from carom.formats.writing import convert
    from carom.model.board import Barrier, Board, Mark
    from carom.model.errors import PuzzleError
    from carom.model.moves import Motion, Move, Pose
    from carom.model.puzzle import Goal, Puzzle, Robot
    from carom.model.result import Result
    from carom.rules import register
    from carom.rules.base import Action, Rules, Step
    from carom.rules.drafts import Drafts
    from carom.rules.options import Option
    from carom.rules.tiles import Tile
    from carom.search.budget import Progress
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'carom' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"carom.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

    _notebook.draw = lambda value: __getattr__("draw")(value)
