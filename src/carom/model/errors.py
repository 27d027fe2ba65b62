"""The one exception that bad input raises."""

from typing import Any

STANDARD_INPUT = "standard input"


class PuzzleError(ValueError):
    """Bad input. `cause` says what is wrong; the other attributes say where, if that is known.

    `line` and `column` count from 1, as in an editor. `field` is a key of the JSON form.
    """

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

    def __str__(self) -> str:
        place = [self.source] if self.source else []
        if self.line is not None:
            place.append(f"line {self.line}")
        if self.column is not None:
            place.append(f"column {self.column}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


def quote(value: object, limit: int = 40) -> str:
    """A user's value as a message may show it: short, and with no control characters."""
    import reprlib

    class Shortener(reprlib.Repr):
        def repr_int(self, x: int, level: int) -> str:
            return "a huge number" if x.bit_length() > 128 else repr(x)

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
    file = {"source": source} if source and source != STANDARD_INPUT else {}
    return {"id": entry.get("id") if isinstance(entry, dict) else getattr(entry, "id", None)} | file
