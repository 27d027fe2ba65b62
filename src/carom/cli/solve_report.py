"""What `carom solve` prints for a person to read."""

import sys
from argparse import Namespace

from carom import Puzzle, Result
from carom.api.describing import (
    amount,
    heading,
    is_priced,
    one_line,
    remark,
    sketch,
    why_unsolvable,
    words,
)
from carom.cli.output import print_scene, print_wrapped

STOPS = {
    "time": "Stopped at the time limit",
    "memory": "Stopped at the memory limit",
    "interrupt": "Interrupted",
}


def show(result: Result, puzzle: Puzzle, options: Namespace) -> None:
    print(heading(puzzle))
    if options.then:  # to go on from here without the earlier rounds
        print(one_line(puzzle))
    print_scene(sketch(puzzle, result.moves))
    limits = options.time_limit, options.memory_limit
    better = "cheaper" if is_priced(puzzle) else "shorter"
    if result.cost is None and result.reason:
        bound = amount(puzzle, result.lower_bound or 0)
        print(f"{STOPS[result.reason]}. No route is {better} than {bound}.")
    elif result.status == "unsolvable":
        print(f"There is no route (-1): {why_unsolvable(puzzle, *limits)}.")
    elif not result.cost:
        print("0 moves: the goal is met at the start.")
    else:
        print(f"{amount(puzzle, result.cost, result.length)}, and no route is {better}.")
        _show_routes(result, puzzle)
    if (
        result.cost is not None
        and not result.reason
        and (text := remark(puzzle, result.cost, *limits))
    ):
        print(text)
    sys.stdout.flush()


def _show_routes(result: Result, puzzle: Puzzle) -> None:
    if result.routes_complete is None:
        print_wrapped("Moves:", words(puzzle, result.moves))
        return
    for number, route in enumerate(result.routes, 1):
        print_wrapped(f"Route {number}:", words(puzzle, route))
    if result.routes_complete:
        first = next(words(puzzle, result.moves))
        orders = ", apart from the order of independent moves" if ":" in first else ""
        print(f"There is no other optimal route{orders}.")
    elif result.reason:
        print(f"{STOPS[result.reason]}, so there may be more routes.")
    else:
        print("There are more; give --all a larger number to see them.")
