"""What a rewritten Python program calls, so that its search can be watched.

`judge/tracing/log.py` describes the lines that it writes.
"""

from __future__ import annotations

import functools
import re
from typing import Any, Callable, Iterable, Iterator  # noqa: UP035

MOST_EVENTS = 150_000
MOST_FIELDS = 12


def fields_of(value: Any, depth: int = 0) -> list[int]:
    """The whole numbers in a value, in their order."""
    if isinstance(value, int):
        return [int(value)]
    if isinstance(value, float):
        return [int(value) if abs(value) < 2**62 else -1]
    if isinstance(value, str):
        return [int(word) for word in re.findall(r"-?[0-9]{1,18}", value)] or [
            ord(value[:1] or " ")
        ]
    if isinstance(value, (set, frozenset)):
        parts = sorted(fields_of(part, depth + 1) for part in list(value)[:MOST_FIELDS])
    elif depth < 3 and (inner := parts_of(value)) is not None:
        parts = [fields_of(part, depth + 1) for part in inner[:MOST_FIELDS]]
    else:
        return [-1]
    return [number for part in parts for number in part][:MOST_FIELDS]


def parts_of(value: Any) -> Any:
    if isinstance(value, (tuple, list)):
        return value
    if isinstance(value, dict):
        return list(value.values())
    if hasattr(value, "__slots__"):
        return [getattr(value, name, -1) for name in value.__slots__]
    return list(vars(value).values()) if hasattr(value, "__dict__") else None


def is_table(value: Any) -> bool:
    """A function's arguments may include the board, which is no part of a position."""
    is_cell = type(value) is list and len(value) == 2 and type(value[0]) is int
    return isinstance(value, (list, dict, set, str)) and not is_cell


class Watch:
    def __init__(self, write: Callable[[str], object], stop: Callable[[], object]) -> None:
        self.write, self.stop = write, stop
        self.events = self.tests = 0
        self.reversed_test = 0  # Tests count from 1.

    def log(self, kind: str, site: int, fields: list[int]) -> None:
        self.events += 1
        if self.events > MOST_EVENTS:
            self.write("cut 0\n")
            self.stop()
        self.write(f"{kind} {site} {' '.join(map(str, fields))}\n")

    def put(self, site: int, value: Any) -> Any:
        self.log("put", site, fields_of(value))
        return value

    def take(self, site: int, value: Any) -> Any:
        self.log("take", site, fields_of(value))
        return value

    def put_each(self, site: int, values: Iterable[Any]) -> list[Any]:
        return [self.put(site, value) for value in values]

    def take_each(self, site: int, values: Iterable[Any]) -> Iterator[Any]:
        return (self.take(site, value) for value in values)

    def test(self, site: int, value: object) -> bool:
        self.tests += 1
        outcome = bool(value) != (self.tests == self.reversed_test)
        self.log("test", site, [int(outcome)])
        return outcome

    def calls(self, site: int) -> Callable[[Any], Any]:
        def decorate(function: Any) -> Any:
            @functools.wraps(function)
            def watched(*arguments: Any, **named: Any) -> Any:
                values = [each for each in (*arguments, *named.values()) if not is_table(each)]
                self.log("call", site, fields_of(values))
                try:
                    return function(*arguments, **named)
                finally:
                    self.log("return", site, [])

            return watched

        return decorate
