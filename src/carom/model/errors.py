"""The exception that bad input raises, and safe ways to show a user's text in a message."""

import reprlib
from typing import Any, Literal, NamedTuple

from carom.model.messages import Message, joined, labelled
from carom.model.pickling import pickled_from_carom

STANDARD_INPUT = Message("standard input")


@pickled_from_carom
class PuzzleError(ValueError):
    """Bad input. `cause` says what is wrong; the other attributes say where, if that is known.

    `line` and `column` count from 1, as in an editor. `field` is a key of the JSON form.
    """

    # What a batch reports for the puzzle that has this error.
    status: Literal["error", "stopped"] = "error"
    reason: Literal["memory"] | None = None

    def __init__(
        self,
        cause: str,
        *,
        line: int | None = None,
        column: int | None = None,
        source: str | None = None,
        field: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column
        self.source = source
        self.field = field
        self.id: str | int | None = None  # of the faulty puzzle, so that a batch can name it

    @property
    def message(self) -> Message:
        """The cause, with as much of its place as is known."""
        parts: list[str] = [self.source] if self.source else []
        if self.line is not None:
            parts.append(place(self.line, self.column))
        return labelled(joined(parts) if parts else None, self.cause)

    def __str__(self) -> str:
        return str(self.message)


@pickled_from_carom
class OutOfMemory(PuzzleError, MemoryError):
    """A puzzle could not even be read within the memory limit. It stands in that puzzle's place."""

    status = "stopped"
    reason = "memory"


@pickled_from_carom
class Doubt(NamedTuple):
    """A reason to think that a puzzle is not the one that its author meant.

    Such a puzzle can be opened, drawn and saved, but no optimum is stated for it.
    """

    cause: Message
    field: str | None = None
    line: int | None = None
    column: int | None = None

    @property
    def message(self) -> Message:
        return self.error().message

    def error(self, source: str | None = None) -> PuzzleError:
        return PuzzleError(
            self.cause, line=self.line, column=self.column, source=source, field=self.field
        )


def place(line: int, column: int | None = None) -> Message:
    if column is None:
        return Message("line {line}", line=line)
    return Message("line {line}, column {column}", line=line, column=column)


def error_text(error: BaseException) -> str:
    """What an exception says. If it is Carom's own, that can be translated."""
    if isinstance(error, PuzzleError):
        return error.message
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def quote(value: object, limit: int = 40) -> str:
    """A user's value as a message may show it: short, and with no control characters."""

    class Shortener(reprlib.Repr):
        def repr_int(self, x: int, level: int) -> str:
            return "..." if x.bit_length() > 128 else repr(x)

    shortener = Shortener()
    shortener.maxstring = shortener.maxother = limit
    return shortener.repr(value)


def printable(text: str) -> str:
    """A user's text with everything escaped that a terminal would obey rather than show."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def origin(entry: object) -> dict[str, Any]:
    """The `id` of a puzzle or of an error, and its `source` if that is a file."""
    source = getattr(entry, "source", None)
    id = entry.get("id") if isinstance(entry, dict) else getattr(entry, "id", None)
    if source and source != STANDARD_INPUT:
        return {"id": id, "source": source}
    return {"id": id}


def warnings_of(entry: object) -> dict[str, list[str]]:
    """The `warnings` key for a JSON result, if its puzzle has any."""
    warnings = getattr(entry, "warnings", ())
    return {"warnings": list(warnings)} if warnings else {}
