"""Test a solution to a contest problem, and show the smallest board on which it fails.

The file may be Python, JavaScript, C++ or Java, just as it is; it is never changed.
The judge RUNS THE FILE WITH YOUR RIGHTS. It is no sandbox, so judge only code that you trust.

examples:
  carom judge my_solution.py
  carom judge Main.java --problem 2206 --lang ko"""

import signal
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from carom.cli import arguments, judge_report
from carom.cli.output import BAD_INPUT, FAULT, complain, print_json
from carom.cli.progress import Meter
from carom.contests import problems
from carom.judge.messages import say
from carom.judge.program import Limits
from carom.judge.source import read_source
from carom.judge.verdict import Wishes, judge
from carom.model.errors import PuzzleError
from carom.model.language import LANGUAGES, users_language
from carom.model.messages import Message

LEAST_SECONDS, LEAST_MEGABYTES = 0.1, 64


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=Message("a function, or a whole program")
    )
    parser.add_argument(
        "--problem", metavar="ID", help=Message("such as 2206; default: as the file shows")
    )
    rules = list(dict.fromkeys(problem.rules for problem in problems()))
    parser.add_argument("--rules", choices=rules, help=Message("only the problems of those rules"))
    parser.add_argument(
        "--function", metavar="NAME", help=Message("default: solution, or its last attempt")
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help=Message("for other boards")
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, help=Message("of the report; default: the locale's")
    )
    seconds, megabytes = Limits()
    for flag, unit, default in (("time", "SECONDS", seconds), ("memory", "MB", megabytes)):
        parser.add_argument(
            f"--{flag}-limit",
            type=arguments.amount,
            default=default,
            metavar=unit,
            help=Message("for each board (default {default})", default=default),
        )
    parser.add_argument(
        "--no-cache", action="store_true", help=Message("do not try or keep the last failing board")
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help=Message("only the verdict"))
    form.add_argument("--json", action="store_true", help=Message("one JSON object"))


def run(options: Namespace) -> Iterator[int]:
    lang = options.lang or users_language()
    limits = Limits(options.time_limit, min(options.memory_limit, 2**20))
    if limits.seconds < LEAST_SECONDS or limits.megabytes < LEAST_MEGABYTES:
        raise PuzzleError(
            Message(
                "a program needs at least {seconds} s and {megabytes} MB",
                seconds=LEAST_SECONDS,
                megabytes=LEAST_MEGABYTES,
            )
        )
    chosen = options.problem, options.rules, options.function, options.seed
    wishes = Wishes(*chosen, limits, not options.no_cache)
    try:
        source = read_source(options.file)
        with _ending_like_ctrl_c(), Meter() as meter:
            report = judge(
                source, wishes, lambda step, count: meter.show(say(step, lang, count=count))
            )
    except PuzzleError as refusal:
        yield BAD_INPUT
        complain(refusal.message, lang)
        return
    yield 0 if report.verdict == "pass" else FAULT
    if options.json:
        print_json(report.to_json())
    elif options.quiet:
        print(report.verdict)
    else:
        judge_report.Printer(report, source, wishes, lang).show()


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """The learner's program has a session of its own, so it must be ended from here."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
