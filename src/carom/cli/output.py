"""Printing: results to standard output, everything else to standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any, TextIO

from carom.model.errors import printable
from carom.model.language import render, users_language
from carom.model.messages import Message, as_message

FAULT, BAD_INPUT, STOPPED, INTERRUPTED = 1, 2, 3, 130


def worst(*codes: int) -> int:
    return max(codes, key=(0, FAULT, STOPPED, BAD_INPUT, INTERRUPTED).index)


def exit_code(status: str, reason: str | None) -> int:
    if reason:
        return INTERRUPTED if reason == "interrupt" else STOPPED
    return BAD_INPUT if status == "error" else 0


def say(id: str, /, **arguments: Any) -> str:
    """The sentence with that id, in the user's language."""
    return translated(Message(id, **arguments))


def translated(message: str) -> str:
    return render(message, users_language())


def complain(message: str, language: str | None = None) -> None:
    with suppress(OSError):  # that fault may be the message
        sys.stdout.flush()  # so that the two streams stay in order
    text = printable(render(message, language or users_language()))
    try:
        print(f"carom: {text}", file=sys.stderr)
    except OSError:  # the answers do not depend on it
        drop(sys.stderr)


def drop(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would report the same failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(message: str) -> None:
    complain(Message("warning: {message}", message=as_message(message)))


def print_json(record: dict[str, Any], flush: bool = True) -> None:
    sys.stdout.write(_encoder()(record) + "\n")
    if flush:
        sys.stdout.flush()


def print_in_pieces(record: dict[str, Any], last_keys: Callable[[], dict[str, Any]]) -> None:
    """Like `print_json`, where an iterator stands for a list that is too long to hold.

    `last_keys` is asked once the rest is written, so it can say whether those lists are whole.
    """
    sys.stdout.write("{")
    for number, (key, value) in enumerate(chain(record.items(), _items_of(last_keys))):
        sys.stdout.write(f"{', ' if number else ''}{_encoder()(key)}: ")
        sys.stdout.writelines(_pieces(value))
    print("}", flush=True)


def _items_of(make_record: Callable[[], dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    yield from make_record().items()


def _pieces(value: Any) -> Iterator[str]:
    if not isinstance(value, Iterator):
        yield _encoder()(value)
        return
    yield "["
    for number, item in enumerate(value):
        if number:
            yield ", "
        yield from _pieces(item)
    yield "]"


@cache
def _encoder() -> Callable[[Any], str]:
    import json

    return json.JSONEncoder(check_circular=False).encode
