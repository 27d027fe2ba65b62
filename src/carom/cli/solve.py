"""Find the fewest moves and a route.

examples:
  carom solve board.txt
  carom solve -q '[[0,0,0],[0,0,0],[1,0,0]]'
  carom solve 0765+42+2E21BD0F+93 --no-rebounds
  carom solve --json --jobs 4 puzzles.jsonl"""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from carom.api.batches import Job, processes, results
from carom.cli import arguments
from carom.cli.output import complain, exit_code, print_json, worst
from carom.cli.progress import Meter
from carom.model.result import Result

DEFAULT_ROUTES = 1000


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    arguments.add_limits(parser)
    arguments.add_workers(parser)
    parser.add_argument(
        "--all",
        nargs="?",
        type=arguments.count,
        const=DEFAULT_ROUTES,
        default=0,
        metavar="N",
        help=f"list up to N optimal routes (default {DEFAULT_ROUTES}), in one order each",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help="only the optimum; -1 if no route")
    form.add_argument("--json", action="store_true", help="one JSON object for each puzzle")


def prepare(words: list[str]) -> list[str]:
    """In `--all board.txt`, the file is not the N."""
    return [
        f"--all={DEFAULT_ROUTES}"
        if word == "--all" and not following.lstrip("-").isdigit()
        else word
        for word, following in zip(words, [*words[1:], ""], strict=False)
    ]


def run(options: Namespace) -> int:
    code, printer = 0, Printer(options)
    with Meter(lambda: arguments.count_lines(options)) as meter:
        job = Job(options.time_limit, options.memory_limit, options.all, progress=meter)
        workers = processes(options.jobs, options.scheduler)
        with closing(results(arguments.entries(options), job, workers)) as solved:
            for result in solved:
                printer.show(result)
                meter.advance()
                code = worst(code, exit_code(result.status, result.reason))
    return code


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
            complain(f"stopped ({result.reason}); the optimum is at least {result.lower_bound}")
        if result.cost is None and not self.shown:
            self.held_back = f"{result.status}\n"
        else:
            print(
                f"{self.held_back}{result.status if result.cost is None else result.cost}",
                flush=True,
            )
            self.held_back = ""
