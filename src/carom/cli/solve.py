"""Find the fewest moves and a route.

examples:
  carom solve board.txt
  carom solve -q '[[0,0,0],[0,0,0],[1,0,0]]'
  carom solve 0765+42+2E21BD0F+93 --no-rebounds
  carom solve '1A 2D 3B 4C red=0,0 blue=5,5 target=red-circle' --then vortex
  carom solve --json --jobs 4 puzzles.jsonl"""

import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing

import carom
from carom import Progress, Puzzle
from carom.api.batches import Job, processes, results
from carom.api.reading import Entry
from carom.cli import arguments
from carom.cli.output import complain, exit_code, print_in_pieces, print_json, worst
from carom.cli.progress import Meter
from carom.model.result import Result

DEFAULT_ROUTES = 1000
LONG = 2000  # moves, which take a kilobyte each as JSON values
PATIENCE = 0.05  # seconds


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
    parser.add_argument(
        "--then",
        action="append",
        default=[],
        metavar="TARGET",
        help="go on from where the route ends to a new target, such as red-circle or red@3,4",
    )
    parser.add_argument(
        "--after",
        metavar="MOVES",
        help="with --then: the moves that were played in the first round",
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

    def report(progress: Progress) -> None:
        sys.stdout.flush()
        meter(progress)

    with Meter(lambda: arguments.count_lines(options)) as meter:
        job = Job(options.time_limit, options.memory_limit, options.all, progress=report)
        if options.then or options.after is not None:
            from carom.api.rounds import rounds

            solved = rounds(arguments.entries(options), options.after, options.then, job)
        else:
            workers = processes(options.jobs, options.scheduler, options.memory_limit)
            solved = results(_unanswered(options, printer, meter), job, workers)
        with closing(solved):
            for result in solved:
                printer.show(result)
                meter.advance()
                if result.reason or result.status == "error":
                    code = worst(code, exit_code(result.status, result.reason))
    return code


def _unanswered(options: Namespace, printer: "Printer", meter: Meter) -> Iterator[Entry]:
    """The puzzles, less those that a short cut answers as they come."""
    entries = arguments.entries(options)
    limits = options.time_limit, options.memory_limit, options.all or None
    if options.json and limits == (None, None, None) and not options.problem:
        from carom.api.short_cut import json_line

        for entry in entries:
            if isinstance(entry, Puzzle) and (line := json_line(entry)):
                printer.show_line(line)
                meter.advance()
                continue
            yield entry
            if options.jobs or options.scheduler:  # its answer may come after the next is read
                break
    yield from entries


class Printer:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.shown = 0
        self.held_back = ""
        self.problem = carom.problem(options.problem) if options.problem else None
        # A write for each of many easy puzzles costs more than solving them. But an answer must not
        # wait for input to arrive, or for a worker, which reports no progress.
        is_steady = all(map(os.path.isfile, options.input)) and not (
            options.jobs or options.scheduler
        )
        self.patience, self.flush_at = PATIENCE * is_steady, 0.0

    def show(self, result: Result) -> None:
        if result.status == "error":
            complain(result.message or "")
        answer = result.cost
        if self.problem and answer is not None:
            answer = self.problem.answer(answer)
        if self.options.json:
            is_long = sum(map(len, (result.moves, *result.routes))) > LONG
            record = result.to_json(lazy=is_long)
            if self.problem:
                record |= {"problem": self.problem.id, "answer": answer}
            if self.options.then and result.puzzle:
                from carom.api.writing import to_record

                record["puzzle"] = to_record(result.puzzle)
            print_in_pieces(record) if is_long else print_json(record, flush=False)
        elif self.options.quiet:
            self.show_number(result, answer)
        elif result.puzzle:
            from carom.cli import solve_report

            if self.shown:
                print()
            solve_report.show(result, result.puzzle, self.options)
            if self.problem and answer is not None:
                print(f"The answer to {self.problem.id} is {answer}.")
        self.count()

    def show_line(self, line: str) -> None:
        sys.stdout.write(line + "\n")
        self.count()

    def count(self) -> None:
        self.shown += 1
        if (now := time.perf_counter()) >= self.flush_at:
            sys.stdout.flush()
            self.flush_at = now + self.patience

    def show_number(self, result: Result, answer: int | None) -> None:
        """In a batch a word stands in for a missing number, so that the lines still match up."""
        if result.status == "stopped":
            complain(f"stopped ({result.reason}); the optimum is at least {result.lower_bound}")
        if answer is None and not self.shown:
            self.held_back = f"{result.status}\n"
        else:
            print(f"{self.held_back}{result.status if answer is None else answer}")
            self.held_back = ""
