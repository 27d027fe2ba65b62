"""Printing: results to standard output, everything else to standard error."""

import os
import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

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

    sys.stdout.flush()  # so that the two streams stay in order
    language = language or users_language()
    text = printable(translated(message, language))
    print(f"carom: {say(label, language, 'part')}{text}", file=sys.stderr)


def warn(message: str) -> None:
    complain(message, "warning: ")


def print_json(record: dict[str, Any], flush: bool = True) -> None:
    sys.stdout.write(_encoder()(record) + "\n")
    if flush:
        sys.stdout.flush()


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
