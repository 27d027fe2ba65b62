"""Printing: results to standard output, everything else to standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TextIO

from carom.model.errors import printable

if TYPE_CHECKING:
    from carom.api.describing import Scene

FAULT, BAD_INPUT, STOPPED, INTERRUPTED = 1, 2, 3, 130


def worst(*codes: int) -> int:
    return max(codes, key=(0, FAULT, STOPPED, BAD_INPUT, INTERRUPTED).index)


def exit_code(status: str, reason: str | None) -> int:
    if reason:
        return INTERRUPTED if reason == "interrupt" else STOPPED
    return BAD_INPUT if status == "error" else 0


def complain(message: str, label: str = "", language: str | None = None) -> None:
    from carom.model.language import say, translated, users_language

    with suppress(OSError):  # that fault may be the message
        sys.stdout.flush()  # so that the two streams stay in order
    language = language or users_language()
    text = printable(translated(message, language))
    try:
        print(f"carom: {say(label, language, 'part')}{text}", file=sys.stderr)
    except OSError:  # the answers do not depend on it
        drop(sys.stderr)


def drop(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would report the same failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(message: str) -> None:
    complain(message, "warning: ")


def print_json(record: dict[str, Any], flush: bool = True) -> None:
    sys.stdout.write(_encoder()(record) + "\n")
    if flush:
        sys.stdout.flush()


def print_in_pieces(record: dict[str, Any]) -> None:
    """Like `print_json`, where an iterator stands for a list that is too long to hold."""
    sys.stdout.writelines(_pieces(record))
    print(flush=True)


def _pieces(value: Any) -> Iterator[str]:
    encode = _encoder()
    if isinstance(value, Iterator):
        yield "["
        yield from (", " * bool(number) + encode(item) for number, item in enumerate(value))
        yield "]"
    elif isinstance(value, list | dict):
        is_dict = isinstance(value, dict)
        yield "[{"[is_dict]
        for number, item in enumerate(value):
            yield ", " * bool(number) + (f"{encode(item)}: " if is_dict else "")
            yield from _pieces(value[item] if is_dict else item)
        yield "]}"[is_dict]
    else:
        yield encode(value)


@cache
def _encoder() -> Callable[[Any], str]:
    import json

    return json.JSONEncoder(check_circular=False).encode


def print_wrapped(lead: str, words: Any) -> None:
    """Words that may be too many to hold at once, in lines as wide as the terminal."""
    import shutil

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    column = sys.stdout.write(lead)
    for word in words:
        if column + len(word) >= width and column > len(lead):
            column = sys.stdout.write("\n" + " " * len(lead)) - 1
        column += sys.stdout.write(f" {word}")
    print()


def print_scene(scene: "Scene") -> bool:
    """Show a scene if the terminal has room for it."""
    import shutil

    from carom.api import describing

    columns, lines = shutil.get_terminal_size()
    is_ascii = not (sys.stdout.encoding or "utf").lower().startswith("utf")
    if (spans := describing.spans(scene, columns, lines, is_ascii)) is None:
        return False
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.console import Console
        from rich.text import Text

        Console().print(Text.assemble(*spans), end="", soft_wrap=True)
    else:
        sys.stdout.write("".join(text for text, _ in spans))
    return True
