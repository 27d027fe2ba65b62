"""Find the fewest moves and a route.

examples:
  carom solve board.txt
  carom solve -q '[[0,0,0],[0,0,0],[1,0,0]]'
  carom solve --json puzzles.jsonl"""

from argparse import ArgumentParser, Namespace

from carom.cli import arguments
from carom.cli.output import BAD_INPUT, INTERRUPTED, STOPPED, complain, print_json, worst
from carom.cli.progress import SearchMeter
from carom.model.errors import PuzzleError
from carom.model.result import Result
from carom.search import solver
from carom.search.budget import Budget


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    arguments.add_limits(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help="only the number; -1 if no route")
    form.add_argument("--json", action="store_true", help="one JSON object for each puzzle")


def run(options: Namespace) -> int:
    code, meter, printer = 0, SearchMeter(), Printer(options)
    for entry in arguments.entries(options):
        if isinstance(entry, PuzzleError):
            result = Result(status="error", message=str(entry), id=entry.id)
        else:
            with meter:
                budget = Budget(options.time_limit, options.memory_limit, progress=meter)
                result = solver.solve(entry, budget)
        printer.show(result)
        code = worst(code, exit_code(result))
        if code == INTERRUPTED:
            break
    return code


def exit_code(result: Result) -> int:
    if result.status == "stopped":
        return INTERRUPTED if result.reason == "interrupt" else STOPPED
    return BAD_INPUT if result.status == "error" else 0


class Printer:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.shown = 0
        self.held_back = ""

    def show(self, result: Result) -> None:
        if result.status == "error":
            complain(result.message or "")
        if self.options.json:
            print_json(result.to_json())
        elif self.options.quiet:
            self.show_number(result)
        elif result.puzzle:
            from carom.cli import solve_report

            if self.shown:
                print()
            solve_report.show(result, result.puzzle, self.options)
        self.shown += 1

    def show_number(self, result: Result) -> None:
        """In a batch a word stands in for a missing number, so that the lines still match up."""
        if result.status == "stopped":
            complain(f"stopped ({result.reason}); no route is shorter than {result.lower_bound}")
        if result.length is None and not self.shown:
            self.held_back = f"{result.status}\n"
        else:
            print(
                f"{self.held_back}{result.status if result.length is None else result.length}",
                flush=True,
            )
            self.held_back = ""
