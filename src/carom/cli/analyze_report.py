"""What `carom analyze` prints for a person to read."""

import sys

from carom import Analysis, Puzzle
from carom.api.describing import amount, heading, is_priced, sketch, words
from carom.cli.output import print_scene, print_wrapped
from carom.cli.solve_report import STOPS
from carom.model.geometry import show as show_cell

LISTED_BLOCKS = 40


def show(report: Analysis, puzzle: Puzzle) -> None:
    print(heading(puzzle))
    print_scene(sketch(puzzle, report.moves, report.trap_cells))
    if report.cost is None:
        _line("Optimum", f"at least {amount(puzzle, report.lower_bound or 0)}")
    elif report.cost < 0:
        _line("Optimum", "there is no route")
    else:
        _line("Optimum", amount(puzzle, report.cost, report.length))
    if report.moves:
        print_wrapped(_label("Moves"), words(puzzle, report.moves))
    _line("Solutions", _count(report.solutions) + " (unique)" * (report.solutions == 1))
    _line("Positions", _count(report.reachable))
    _line("Traps", _count(report.traps) + " (nobody can get stuck)" * (report.traps == 0))
    if report.win_chance is not None and report.cost and report.cost > 0:
        _line("Win chance", f"{100 * report.win_chance:.3g}% for a player who moves at random")
    if report.trap_route:
        print_wrapped(_label("Stuck after"), words(puzzle, report.trap_route))
    if report.idle_blocks is not None and puzzle.board.blocks:
        cells = [show_cell(cell) for cell in report.idle_blocks[:LISTED_BLOCKS]]
        if more := len(report.idle_blocks) - len(cells):
            cells.append(f"and {more:,} more")
        print_wrapped(_label("Idle blocks"), [*cells, "(any one can go)" if cells else "none"])
    if report.hardest_goal:
        cell, moves = report.hardest_goal
        _line(
            "Hardest goal",
            f"{show_cell(cell)}, {'at' if is_priced(puzzle) else 'in'} {amount(puzzle, moves)}",
        )
    if report.targets:
        print("Targets:")
    for cell, color, shape, length in report.targets or ():
        answer = (
            "not solved" if length is None else "no route" if length < 0 else amount(puzzle, length)
        )
        print(f"  {f'{color} {shape}':16}{show_cell(cell):9}{answer}")
    if report.reason:
        print(f"{STOPS[report.reason]}, so the report is not whole.")
    elif report.message:
        print(f"Note: {report.message}.")
    sys.stdout.flush()


def _label(name: str) -> str:
    return f"{name}:".ljust(13)


def _line(name: str, text: str) -> None:
    print(_label(name), text)


def _count(number: int | None) -> str:
    return "not counted" if number is None else f"{number:,}"
