"""The contest problems: their inputs as puzzles, and puzzles to order as their inputs."""

import os
import sys
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from carom.cli.inputs import looks_like_path, read_whole
from carom.contests import problem
from carom.design.order import Order
from carom.formats.encoding import TextFile
from carom.formats.entries import Entry
from carom.model.errors import STANDARD_INPUT, PuzzleError, printable
from carom.model.messages import Message, as_message


def entries(source: str, id: str, encoding: str | None = None) -> Iterator[Entry]:
    """Each input in a file, in `-`, or in the text itself. One past the limits gets a warning."""
    meant, name = problem(id), printable(source)
    if source == "-":
        data, name = read_whole(sys.stdin.buffer), STANDARD_INPUT
    elif os.path.exists(source):
        with open(source, "rb") as stream:
            data = read_whole(stream)
    elif looks_like_path(source):
        yield PuzzleError(Message("there is no such file"), source=name)
        return
    else:
        data, name = os.fsencode(source.replace("\\n", "\n").replace("/", "\n")), ""
    file = TextFile(BytesIO(data), encoding)
    for entry in meant.entries("".join(file.blocks())):
        if isinstance(entry, PuzzleError):
            file.explain(entry).source = name
            yield entry
        else:
            path = name if os.path.isfile(source) else None
            yield entry.replace(warnings=list(map(as_message, meant.breaches(entry))), source=path)


def order_for(id: str, **wishes: Any) -> Order:
    """Raises PuzzleError unless its puzzles will be legal inputs."""
    meant = problem(id)
    order = meant.order(**wishes)
    for cause in meant.breaches(order.sample):
        raise PuzzleError(cause)
    if not meant.holds(order.sample):
        raise PuzzleError(Message("an input of {id} cannot hold such a puzzle", id=meant.id))
    return order
