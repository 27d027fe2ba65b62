"""A designer's report: the optimum, how many solutions there are, and whether one can get stuck.

examples:
  carom analyze level.txt
  carom analyze --json levels.jsonl
  carom analyze 0765+42+2E21BD0F+93 --targets"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from carom import Analysis, PuzzleError
from carom.cli import analyze_report, arguments
from carom.cli.output import STOPPED, complain, exit_code, print_json
from carom.cli.printing_time import PrintingTime
from carom.cli.progress import Meter
from carom.design.analysis import analyze
from carom.formats.entries import raised
from carom.model.errors import origin
from carom.model.messages import Message
from carom.rules import rules_for
from carom.search.budget import Budget


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    arguments.add_limits(parser)
    parser.add_argument(
        "--targets",
        action="store_true",
        help=Message("the optimum for each target of a printed board"),
    )
    parser.add_argument(
        "--json", action="store_true", help=Message("one JSON object for each puzzle")
    )
    parser.add_argument(
        "--details",
        action="store_true",
        help=Message("with --json: all that the readable report has"),
    )


def run(options: Namespace) -> Iterator[int]:
    details = options.details or not options.json
    with Meter(lambda: arguments.count_lines(options)) as meter:
        for entry in arguments.entries(options):
            budget = Budget(options.time_limit, options.memory_limit, progress=meter.without_bound)
            try:
                report = analyze(rules_for(raised(entry)), budget, details, options.targets)
            except PuzzleError as error:
                complain(error.message)
                report = Analysis(
                    status=error.status, reason=error.reason, message=error.message, **origin(entry)
                )
            yield exit_code(report.status, report.reason)

            printing = PrintingTime(options.time_limit, report.seconds)
            with _numbers_of_any_length():
                if options.json:
                    print_json(report.to_json())
                elif report.puzzle:
                    print(end="\n" if meter.done else "")
                    analyze_report.show(report, report.puzzle, printing)
            if printing.ran_out:
                yield STOPPED
            meter.advance()
            if report.reason == "interrupt":
                break


@contextmanager
def _numbers_of_any_length() -> Iterator[None]:
    """A count of solutions may have thousands of digits. Input must keep Python's limit."""
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(before)
