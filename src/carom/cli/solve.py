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
from typing import Any

import carom
from carom import Progress
from carom.api.batches import Job, processes, results
from carom.cli import arguments
from carom.cli.output import STOPPED, complain, exit_code, print_in_pieces, print_json, say
from carom.cli.printing_time import PrintingTime
from carom.cli.progress import Meter
from carom.model.messages import Message, followed_by
from carom.model.result import Result
from carom.search.budget import stop_message

DEFAULT_ROUTES = 1000
MAX_MOVES_HELD = 2000  # More are printed in pieces, since each takes a kilobyte as a JSON value.
LAST_KEYS = ("routes_complete", "reason")
SECONDS_BETWEEN_FLUSHES = 0.05


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    arguments.add_limits(parser)
    arguments.add_workers(parser)
    arguments.add_threads(parser)
    routes = parser.add_mutually_exclusive_group()
    routes.add_argument(
        "--simplest",
        action="store_true",
        help=Message("the optimal route with the fewest robots, and the fewest changes of robot"),
    )
    routes.add_argument(
        "--all",
        nargs="?",
        type=arguments.count,
        const=DEFAULT_ROUTES,
        default=0,
        metavar="N",
        help=Message(
            "list up to N optimal routes (default {default}), in one order each",
            default=DEFAULT_ROUTES,
        ),
    )
    parser.add_argument(
        "--then",
        action="append",
        default=[],
        metavar="TARGET",
        help=Message(
            "go on from where the route ends to a new target, such as red-circle or red@3,4"
        ),
    )
    parser.add_argument(
        "--after",
        metavar="MOVES",
        help=Message("with --then: the moves that were played in the first round"),
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "-q", "--quiet", action="store_true", help=Message("only the optimum; -1 if no route")
    )
    form.add_argument(
        "--json", action="store_true", help=Message("one JSON object for each puzzle")
    )


def prepare(words: list[str]) -> list[str]:
    """In `--all board.txt`, the file is not the N."""
    return [
        f"--all={DEFAULT_ROUTES}"
        if word == "--all" and not following.lstrip("-").isdigit()
        else word
        for word, following in zip(words, [*words[1:], ""], strict=False)
    ]


def run(options: Namespace) -> Iterator[int]:
    printer = Printer(options)

    def report(progress: Progress) -> None:
        sys.stdout.flush()
        meter(progress)

    with Meter(lambda: arguments.count_lines(options)) as meter:
        job = Job(
            options.time_limit,
            options.memory_limit,
            options.all,
            progress=report,
            threads=options.threads,
            simplest=options.simplest,
        )
        if options.then or options.after is not None:
            from carom.api.rounds import rounds

            solved = rounds(arguments.entries(options), options.after, options.then, job)
        else:
            workers = processes(
                options.jobs, options.scheduler, options.memory_limit, options.setup
            )
            solved = results(arguments.entries(options), job, workers)
        with closing(solved):
            for result in solved:
                yield exit_code(result.status, result.reason)
                printing = PrintingTime(options.time_limit, result.seconds)
                printer.show(result, printing)
                if printing.ran_out:
                    yield STOPPED
                meter.advance()


class Printer:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.shown = 0
        self.held_back = ""
        self.problem = carom.problem(options.problem) if options.problem else None
        # A write for each of many easy puzzles costs more than solving them. But an answer must not
        # wait for input to arrive, or for a worker, which reports no progress.
        has_workers = options.jobs or options.scheduler
        never_waits = all(map(os.path.isfile, options.input)) and not has_workers
        self.flush_interval = SECONDS_BETWEEN_FLUSHES if never_waits else 0
        self.flush_at = 0.0

    def show(self, result: Result, printing: PrintingTime) -> None:
        if result.message:
            complain(result.message)
        answer: int | str | None = result.cost
        if self.problem and result.puzzle and result.cost is not None:
            answer = self.problem.answer_for(result.puzzle, result.cost)
        if self.options.json:
            self.show_json(result, answer, printing)
        elif self.options.quiet:
            if self.problem and answer is not None:
                answer = self.problem.printed(answer, result.id if type(result.id) is int else 1)
            self.show_number(result, answer)
        elif result.puzzle:
            from carom.cli import solve_report

            if self.shown:
                print()
            solve_report.show(result, result.puzzle, self.options, printing)
            if self.problem and answer is not None:
                print(say("The answer to {id} is {answer}.", id=self.problem.id, answer=answer))

        self.shown += 1
        now = time.perf_counter()
        if now >= self.flush_at:
            sys.stdout.flush()
            self.flush_at = now + self.flush_interval

    def show_json(self, result: Result, answer: int | str | None, printing: PrintingTime) -> None:
        is_long = len(result.moves) * (1 + len(result.routes)) > MAX_MOVES_HELD
        record = result.to_json(lazy=is_long)
        if self.problem:
            record |= {"problem": self.problem.id, "answer": answer}
        if self.options.then and result.puzzle:
            from carom.formats.json.record import to_record

            record["puzzle"] = to_record(result.puzzle)
        if is_long:
            _print_long_record(record, printing)
        else:
            print_json(record, flush=False)

    def show_number(self, result: Result, answer: int | str | None) -> None:
        """In a batch a word stands in for a missing number, so that the lines still match up."""
        if result.status == "stopped" and result.reason and not result.message:
            bound = Message("the optimum is at least {bound}", bound=result.lower_bound)
            complain(followed_by(stop_message(result.reason), bound))
        if answer is None and not self.shown:
            self.held_back = f"{result.status}\n"
        else:
            print(f"{self.held_back}{result.status if answer is None else answer}")
            self.held_back = ""


def _print_long_record(record: dict[str, Any], printing: PrintingTime) -> None:
    """Its routes are iterators. The keys that say whether they are whole have to come last."""
    began = time.process_time()
    ending = {key: record.pop(key) for key in list(record) if key in LAST_KEYS}

    def routes(listed: list[Any]) -> Iterator[Any]:
        yield from printing.routes(listed, time.process_time() - began)  # "moves" took that long

    def last_keys() -> dict[str, Any]:
        if printing.cut_moves:
            ending["moves_complete"] = False
        if printing.cut_routes:
            ending["routes_complete"] = False
        return ending | {"reason": "time"} if printing.ran_out else ending

    record["moves"] = printing.moves(record["moves"])
    if "routes" in record:
        record["routes"] = routes(record["routes"])
    print_in_pieces(record, last_keys)
