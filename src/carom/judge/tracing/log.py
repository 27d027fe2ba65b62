"""The log of a rewritten program.

Each line has a kind, the number of a site, and the whole numbers in a value:

    put, take     a value enters or leaves a container
    call, return  a recursive function begins with those arguments, or ends
    test          an operand of a condition is 0 or 1
    cut           the log is full, and the program is ended
"""

from typing import NamedTuple

Values = tuple[int, ...]


class Event(NamedTuple):
    kind: str
    site: int
    values: Values
    tests_before: int


class Log(NamedTuple):
    events: list[Event]  # all but the tests
    tests: list[tuple[int, bool]]  # the site and the outcome of each
    is_cut: bool


def read_log(text: str) -> Log:
    events: list[Event] = []
    tests: list[tuple[int, bool]] = []
    for line in text.split("\n")[:-1]:
        kind, site, *words = line.split()
        if kind == "cut":
            return Log(events, tests, is_cut=True)
        if kind == "test":
            tests.append((int(site), words == ["1"]))
        else:
            events.append(Event(kind, int(site), tuple(map(int, words)), len(tests)))
    return Log(events, tests, is_cut=False)
