"""`convert`."""

from carom.api.reading import Source, parse
from carom.formats.grids.legend import LegendLike
from carom.formats.writing import write


def convert(
    puzzle: Source, to: str = "json", *, rules: str | None = None, legend: LegendLike | None = None
) -> str:
    """Write the puzzle as text. Raises PuzzleError if that format cannot hold it.

    `legend` chooses the letters of a grid or a wall drawing, both to read and to write.
    """
    return write(parse(puzzle, rules=rules, legend=legend), to, legend)
