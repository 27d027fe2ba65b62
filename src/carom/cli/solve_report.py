"""What `carom solve` prints for a person to read."""

import sys
from argparse import Namespace

from carom import Puzzle, Result
from carom.cli.describing import (
    amount,
    heading,
    is_priced,
    print_scene,
    print_wrapped,
    remark,
    sketch,
    why_unsolvable,
    words,
)
from carom.cli.output import say, translated
from carom.cli.printing_time import PrintingTime
from carom.model.messages import Message
from carom.ricochet.shorthand import one_line

STOPS = {
    "time": Message("Stopped at the time limit."),
    "memory": Message("Stopped at the memory limit."),
    "interrupt": Message("Interrupted."),
}


def show(result: Result, puzzle: Puzzle, options: Namespace, printing: PrintingTime) -> None:
    print(translated(heading(puzzle)))
    if options.then:  # to go on from here without the earlier rounds
        print(one_line(puzzle))
    print_scene(sketch(puzzle, result.moves))
    if result.cost is None and result.reason:
        print(translated(STOPS[result.reason]), _bound(puzzle, result.lower_bound or 0))
    elif result.status == "unsolvable":
        reason = why_unsolvable(puzzle, printing.seconds_left, options.memory_limit)
        print(say("There is no route (-1): {reason}.", reason=reason))
    elif result.cost is None or not result.moves:
        print(say("0 moves: the goal is met at the start."))
    else:
        print(_optimum(puzzle, result.cost, result.length))
        _show_routes(result, puzzle, printing)

    if result.cost is not None and not (result.reason or printing.ran_out):
        text = remark(puzzle, result.cost, printing.seconds_left, options.memory_limit)
        if text:
            print(translated(text))
    sys.stdout.flush()


def show_if_cut(printing: PrintingTime) -> None:
    if printing.cut_moves:
        print(translated(STOPS["time"]), say("The route is longer than is shown."))


def _bound(puzzle: Puzzle, cost: int) -> str:
    if is_priced(puzzle):
        return say("No route is cheaper than {amount}.", amount=amount(puzzle, cost))
    return say("No route is shorter than {amount}.", amount=amount(puzzle, cost))


def _optimum(puzzle: Puzzle, cost: int, length: int | None) -> str:
    if is_priced(puzzle):
        return say("{amount}, and no route is cheaper.", amount=amount(puzzle, cost, length))
    return say("{amount}, and no route is shorter.", amount=amount(puzzle, cost))


def _show_routes(result: Result, puzzle: Puzzle, printing: PrintingTime) -> None:
    if result.routes_complete is None:
        print_wrapped(say("Moves:"), printing.moves(words(puzzle, result.moves)))
        if result.reason:
            print(translated(STOPS[result.reason]), say("There may be a simpler route."))
    for number, route in enumerate(printing.routes(result.routes), 1):
        print_wrapped(say("Route {number}:", number=number), printing.moves(words(puzzle, route)))
    show_if_cut(printing)
    if result.routes_complete is None or printing.cut_moves:
        return

    if reason := "time" if printing.cut_routes else result.reason:
        print(translated(STOPS[reason]), say("There may be more routes."))
    elif not result.routes_complete:
        print(say("There are more; give --all a larger number to see them."))
    elif ":" in next(words(puzzle, result.moves)):  # the moves name their robots
        print(say("There is no other optimal route, apart from the order of independent moves."))
    else:
        print(say("There is no other optimal route."))
