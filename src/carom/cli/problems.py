"""List the contest problems that `judge` and `--problem` know."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from carom.cli.output import print_json
from carom.contests import problems
from carom.judge.messages import title_of
from carom.model.language import users_language
from carom.model.messages import Message


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--json", action="store_true", help=Message("one JSON object for each problem")
    )


def run(options: Namespace) -> Iterable[int]:
    for problem in problems():
        takes = "standard input" if problem.takes is str else "function"
        if options.json:
            print_json(
                {"id": problem.id, "title": problem.title, "rules": problem.rules, "input": takes}
            )
        else:
            print(f"{problem.id:20}{problem.rules:9}{title_of(problem, users_language())}")
    return ()
