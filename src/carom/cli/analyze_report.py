"""What `carom analyze` prints for a person to read."""

import sys

from carom import Analysis, Puzzle
from carom.cli.describing import (
    amount,
    heading,
    is_priced,
    padded,
    print_scene,
    print_wrapped,
    sketch,
    words,
)
from carom.cli.output import say, translated
from carom.cli.printing_time import PrintingTime
from carom.cli.solve_report import STOPS, show_if_cut
from carom.model.geometry import show as show_cell
from carom.model.messages import Message, as_message, robot_name

LISTED_BLOCKS = 40
LABEL_WIDTH = 13
SHAPES = {
    term.id: term
    for term in (
        Message("circle"),
        Message("triangle"),
        Message("square"),
        Message("hexagon"),
        Message("vortex"),
    )
}


def show(report: Analysis, puzzle: Puzzle, printing: PrintingTime) -> None:
    print(translated(heading(puzzle)))
    print_scene(sketch(puzzle, report.moves, report.trap_cells))
    _line(say("Optimum"), _optimum(report, puzzle))
    if report.moves:
        print_wrapped(_label(say("Moves")), printing.moves(words(puzzle, report.moves)))
    _show_counts(report)
    if report.trap_route:
        print_wrapped(_label(say("Stuck after")), printing.moves(words(puzzle, report.trap_route)))
    if report.idle_blocks is not None and puzzle.board.blocks:
        _show_idle_blocks([show_cell(cell) for cell in report.idle_blocks])
    if report.hardest_goal:
        cell, optimum = show_cell(report.hardest_goal[0]), amount(puzzle, report.hardest_goal[1])
        if is_priced(puzzle):
            _line(say("Hardest goal"), say("{cell}, at {amount}", cell=cell, amount=optimum))
        else:
            _line(say("Hardest goal"), say("{cell}, in {amount}", cell=cell, amount=optimum))
    if report.targets:
        _show_targets(report, puzzle)

    show_if_cut(printing)
    if report.reason:
        print(translated(STOPS[report.reason]), say("The report is not whole."))
    elif report.message:
        print(say("Note: {message}.", message=as_message(report.message)))
    sys.stdout.flush()


def _optimum(report: Analysis, puzzle: Puzzle) -> str:
    if report.cost is None:
        return say("at least {amount}", amount=amount(puzzle, report.lower_bound or 0))
    if report.cost < 0:
        return say("there is no route")
    return translated(amount(puzzle, report.cost, report.length))


def _show_counts(report: Analysis) -> None:
    _line(
        say("Solutions"), say("1 (unique)") if report.solutions == 1 else _count(report.solutions)
    )
    _line(say("Positions"), _count(report.reachable))
    _line(
        say("Traps"), say("0 (nobody can get stuck)") if report.traps == 0 else _count(report.traps)
    )
    if report.win_chance is not None and report.cost and report.cost > 0:
        percent = f"{100 * report.win_chance:.3g}%"
        _line(say("Win chance"), say("{percent} for a player who moves at random", percent=percent))
    if report.difficulty:
        _line(say("Difficulty"), f"{report.difficulty:.1f}")
    if report.wrong_turns is not None:
        _line(say("Wrong turns"), say("{count} tempting", count=report.wrong_turns))


def _show_idle_blocks(cells: list[str]) -> None:
    shown = cells[:LISTED_BLOCKS]
    if more := len(cells) - len(shown):
        shown.append(say("and {count:,} more", count=more))
    shown.append(say("(any one can go)") if cells else say("none"))
    print_wrapped(_label(say("Idle blocks")), shown)


def _show_targets(report: Analysis, puzzle: Puzzle) -> None:
    print(say("Targets") + ":")
    for cell, color, shape, length in report.targets or ():
        if length is None:
            answer = say("not solved")
        else:
            answer = say("no route") if length < 0 else translated(amount(puzzle, length))
        name = f"{translated(robot_name(color))} {translated(SHAPES[shape])}"
        print(f"  {padded(name, 16)}{show_cell(cell):9}{answer}")


def _label(name: str) -> str:
    return padded(f"{name}:", LABEL_WIDTH)


def _line(name: str, text: str) -> None:
    print(_label(name), text)


def _count(number: int | None) -> str:
    return say("not counted") if number is None else f"{number:,}"
