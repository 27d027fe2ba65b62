"""What a reader is asked, and what it answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from carom.formats.text import Text
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message
from carom.model.puzzle import Puzzle

# A faulty puzzle must not cost the others of a batch their answers, so its error takes its place.
Entry = Puzzle | PuzzleError
Letters = tuple[tuple[str, str], ...]  # a user's legend: each letter or name, with its meaning

NAMED_LETTERS = {"space": " ", "comma": ","}
SEVERAL_PUZZLES = Message("there are several puzzles here, where one is needed")


class ReadOptions(NamedTuple):
    """What the user has said about an input. `rules` take the place of the input's own."""

    format: str | None = None
    rules: str | None = None
    legend: Letters = ()  # as it was given
    encoding: str | None = None
    memory_limit: float | None = None  # in megabytes
    path: str | None = None  # of the file. The files that a map names are found from there,
    companions: tuple[tuple[str, bytes], ...] = ()  # or among these, by their names.

    @property
    def letters(self) -> Letters:
        """The legend as a grid takes it."""
        return letters_in(self.legend)


def letters_in(legend: Letters) -> Letters:
    """Each character on the left of a legend's entry is a letter with that meaning."""
    letters: dict[str, str] = {}
    for left, meaning in legend:
        # An emoji may carry a selector for its colour, which is no cell.
        for letter in NAMED_LETTERS.get(left, left).replace("\ufe0f", ""):
            if not letter.isprintable():
                raise PuzzleError(
                    Message("{letter} cannot be a letter of a legend", letter=quote(letter))
                )
            if letters.setdefault(letter, meaning) != meaning:
                raise PuzzleError(
                    Message("the legend gives {letter} two meanings", letter=quote(letter))
                )
    return tuple(letters.items())


class Claim(NamedTuple):
    """A span of a text that a reader has used, and the entries that it stands for.

    `asides` are parts inside the span that were not used, such as a remark after a row.
    """

    start: int
    end: int
    entries: Sequence[Entry] = ()
    asides: Sequence[Text] = ()


Reader = Callable[[Text, ReadOptions], Iterable[Claim]]


def claims_in_turn(source: Text, readers: Iterable[Reader], options: ReadOptions) -> list[Claim]:
    """Offer each reader the gaps that those before it have left. The claims come in order."""
    claims: list[Claim] = []
    for read in readers:
        for start, end in gaps_between(claims, len(source.text)):
            claims += [shifted(claim, start) for claim in read(source.part(start, end), options)]
        claims.sort(key=lambda claim: claim.start)
    return claims


def shifted(claim: Claim, offset: int) -> Claim:
    return claim._replace(start=claim.start + offset, end=claim.end + offset)


def gaps_between(claims: Iterable[Claim], length: int) -> list[tuple[int, int]]:
    """The spans of a text of that length that none of the sorted claims covers."""
    gaps, done = [], 0
    for claim in claims:
        gaps.append((done, claim.start))
        done = max(done, claim.end)
    gaps.append((done, length))
    return [(start, end) for start, end in gaps if start < end]


def attempt(read: Callable[..., Puzzle], *arguments: Any) -> Entry:
    try:
        return read(*arguments)
    except PuzzleError as error:
        return error


def raised(entry: Entry) -> Puzzle:
    if isinstance(entry, PuzzleError):
        raise entry
    return entry


def only(entries: Iterable[Entry]) -> Puzzle:
    remaining: Iterator[Entry] = iter(entries)
    first = raised(next(remaining))
    second = next(remaining, None)
    if second is not None:
        raised(second)
        raise PuzzleError(SEVERAL_PUZZLES)
    return first
