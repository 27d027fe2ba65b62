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
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from carom.cli import arguments
from carom.cli.describing import print_scene, print_wrapped
from carom.cli.output import BAD_INPUT, FAULT, complain, print_json
from carom.cli.progress import Meter
from carom.contests import problems
from carom.judge import cache
from carom.judge.messages import say
from carom.judge.processes.program import Process
from carom.judge.report import Report
from carom.judge.source import Source, read_source
from carom.judge.verdict import Wishes, judge
from carom.judge.wording import Wording
from carom.model.errors import PuzzleError, printable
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
    for flag, unit in (("--time-limit", "SECONDS"), ("--memory-limit", "MB")):
        help = Message("for each board; default: the problem's")
        parser.add_argument(flag, type=arguments.amount, metavar=unit, help=help)
    parser.add_argument(
        "--no-cache", action="store_true", help=Message("do not try or keep the last failing board")
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help=Message("only the verdict"))
    form.add_argument("--json", action="store_true", help=Message("one JSON object"))


def run(options: Namespace) -> Iterator[int]:
    lang = options.lang or users_language()
    wishes = _wishes(options)
    try:
        source = read_source(options.file)
        report = _judged(source, wishes, lang)
    except PuzzleError as refusal:
        yield BAD_INPUT
        complain(refusal.message, lang)
        return
    if report.verdict != "pass" and report.problem and report.faults and not options.no_cache:
        text = report.problem.text_of(report.faults[0].puzzle)
        cache.remember(source.path, report.problem.id, text)
    yield 0 if report.verdict == "pass" else FAULT
    if options.json:
        print_json(report.to_json())
    elif options.quiet:
        print("pass (slow)" if report.verdict == "pass" and report.slow else report.verdict)
    else:
        _print(Wording(report, source, lang), may_cache=not options.no_cache)


def _wishes(options: Namespace) -> Wishes:
    seconds, megabytes = options.time_limit, options.memory_limit
    has_time = seconds is None or seconds >= LEAST_SECONDS
    if not (has_time and (megabytes is None or megabytes >= LEAST_MEGABYTES)):
        raise PuzzleError(
            Message(
                "a program needs at least {seconds} s and {megabytes} MB",
                seconds=LEAST_SECONDS,
                megabytes=LEAST_MEGABYTES,
            )
        )
    chosen = options.problem, options.rules, options.function, options.seed
    wishes = Wishes(*chosen, seconds, megabytes and min(megabytes, 2**20))
    return (
        wishes if options.no_cache else wishes._replace(recall=partial(cache.recall, options.file))
    )


def _judged(source: Source, wishes: Wishes, lang: str) -> Report:
    def show(step: str, count: int) -> None:
        meter.show(say(step, lang, count=count))

    folder = TemporaryDirectory(prefix="carom-", ignore_cleanup_errors=True)
    with _ending_like_ctrl_c(), Meter() as meter, folder:
        return judge(source, wishes, partial(Process, Path(folder.name)), show)


def _print(wording: Wording, may_cache: bool) -> None:
    _, source, lang = wording
    for kind, value in wording.parts():
        if kind in ("board", "step"):
            print_scene(value)
        elif kind == "route":
            print_wrapped(*value)
        elif kind == "large input":
            path = cache.save(source.path, value, may_cache)
            print(say("saved", lang, path=printable(str(path))))
        else:
            print(*map(printable, value.split("\n")), sep="\n")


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
