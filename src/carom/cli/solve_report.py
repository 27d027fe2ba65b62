"""What `carom solve` prints for a person to read."""

import sys
from argparse import Namespace

from carom.api.solving import solve
from carom.cli.output import print_scene, print_wrapped
from carom.model.errors import printable
from carom.model.puzzle import Puzzle
from carom.model.result import Result
from carom.pictures.scene import Scene
from carom.rules.route import count_moves, words
from carom.search.budget import Budget
from carom.search.explain import why_unsolvable
from carom.search.several import turns_anyway

STOPS = {
    "time": "Stopped at the time limit",
    "memory": "Stopped at the memory limit",
    "interrupt": "Interrupted",
}


def show(result: Result, puzzle: Puzzle, options: Namespace) -> None:
    print(heading(puzzle))
    print_scene(Scene(puzzle, result.moves))
    if result.status == "stopped" and result.reason:
        bound = count_moves(result.lower_bound or 0)
        print(f"{STOPS[result.reason]}. No route is shorter than {bound}.")
    elif result.status == "unsolvable":
        budget = Budget(options.time_limit, options.memory_limit)
        print(f"There is no route (-1): {why_unsolvable(puzzle, budget)}.")
    elif not result.moves:
        print("0 moves: the goal is met at the start.")
    else:
        print(f"{count_moves(len(result.moves))}, and no route is shorter.")
        _show_routes(result, puzzle)
    if puzzle.must_turn and not result.reason and not turns_anyway(puzzle):
        _compare_with_plain_rules(result, puzzle, options)
    sys.stdout.flush()


def _show_routes(result: Result, puzzle: Puzzle) -> None:
    if result.routes_complete is None:
        print_wrapped("Moves:", words(puzzle, result.moves))
        return
    for number, route in enumerate(result.routes, 1):
        print_wrapped(f"Route {number}:", words(puzzle, route))
    if result.routes_complete:
        orders = ", apart from the order of independent moves" if len(puzzle.robots) > 1 else ""
        print(f"There is no other optimal route{orders}.")
    elif result.reason:
        print(f"{STOPS[result.reason]}, so there may be more routes.")
    else:
        print("There are more; give --all a larger number to see them.")


def _compare_with_plain_rules(result: Result, puzzle: Puzzle, options: Namespace) -> None:
    """Players who see a shorter way at a glance take the longer answer for a bug."""
    plain = solve(
        puzzle.replace(must_turn=False),
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
    )
    if plain.status == "solved" and plain.length != result.length:
        print(
            "The must-turn rule makes this longer: a robot has to turn before it meets the goal.\n"
            f"Without the rule (--no-must-turn) the optimum is {count_moves(len(plain.moves))}."
        )


def heading(puzzle: Puzzle) -> str:
    """The puzzle's name and size, and the rules in force."""
    parts = [puzzle.rules, f"{puzzle.board.rows}x{puzzle.board.cols}"]
    if len(puzzle.robots) > 1:
        parts.append(f"{len(puzzle.robots)} robots")
    if len(puzzle.robots) > 1 or puzzle.must_turn or puzzle.no_rebounds:
        parts.append("must turn" if puzzle.must_turn else "need not turn")
        parts.append("no rebounds" if puzzle.no_rebounds else "rebounds allowed")
    return ("" if puzzle.id is None else f"{printable(str(puzzle.id))}: ") + ", ".join(parts)
