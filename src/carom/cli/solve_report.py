"""What `carom solve` prints for a person to read."""

import sys
from argparse import Namespace

from carom.cli.output import print_scene, print_wrapped
from carom.model.errors import printable
from carom.model.puzzle import Puzzle
from carom.model.result import Result
from carom.pictures.scene import Scene
from carom.rules.route import count_moves, words
from carom.search.budget import Budget
from carom.search.explain import why_unsolvable

STOPS = {
    "time": "Stopped at the time limit",
    "memory": "Stopped at the memory limit",
    "interrupt": "Interrupted",
}


def show(result: Result, puzzle: Puzzle, options: Namespace) -> None:
    print(heading(puzzle))
    print_scene(Scene(puzzle, result.moves))
    if result.reason:
        bound = count_moves(result.lower_bound or 0)
        print(f"{STOPS[result.reason]}. No route is shorter than {bound}.")
    elif result.status == "unsolvable":
        budget = Budget(options.time_limit, options.memory_limit)
        print(f"There is no route (-1): {why_unsolvable(puzzle, budget)}.")
    elif not result.moves:
        print("0 moves: the goal is met at the start.")
    else:
        print(f"{count_moves(len(result.moves))}, and no route is shorter.")
        print_wrapped("Moves:", words(puzzle, result.moves))
    sys.stdout.flush()


def heading(puzzle: Puzzle) -> str:
    """The puzzle's name and size, and the rules in force."""
    parts = [puzzle.rules, f"{puzzle.board.rows}x{puzzle.board.cols}"]
    if len(puzzle.robots) > 1:
        parts.append(f"{len(puzzle.robots)} robots")
    if len(puzzle.robots) > 1 or puzzle.must_turn or puzzle.no_rebounds:
        parts.append("must turn" if puzzle.must_turn else "need not turn")
        parts.append("no rebounds" if puzzle.no_rebounds else "rebounds allowed")
    return ("" if puzzle.id is None else f"{printable(str(puzzle.id))}: ") + ", ".join(parts)
