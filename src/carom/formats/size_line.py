"""The size that contests write above a board, which must match it."""

from carom.formats.legend import Legend
from carom.formats.line import NEAR, Line
from carom.formats.paste import Text
from carom.model.errors import PuzzleError


def split_off(
    lines: list[Line], numbers: list[int], taken: set[int]
) -> tuple[Line | None, list[int]]:
    """The size that is written above the rows, and the rows without it and an answer below."""
    first = lines[numbers[0]]
    before = [i for i in range(max(0, numbers[0] - NEAR), numbers[0]) if lines[i].cells]
    above = lines[before[-1]] if before and before[-1] not in taken else None
    # No matrix begins with a block, so a first line such as "10" or "11 11" is its size.
    is_matrix = len(numbers) > 1 and not lines[numbers[1]].cells.strip("01")
    if is_matrix and first.number and first.number[1]:
        counted = int(first.number[1]) == len(numbers) - 1
        if counted or len(first.cells) != len(lines[numbers[1]].cells):
            above, numbers = first, numbers[1:]
    size = above and above.comment_mark == lines[numbers[0]].comment_mark and above.number
    if not size or not size[1]:
        return None, numbers
    last = lines[numbers[-1]]
    is_answer = last.number and len(last.cells) != len(lines[numbers[0]].cells)
    return above, numbers[:-1] if is_answer and int(size[1]) == len(numbers) - 1 else numbers


def fault(
    source: Text, line: Line, above: list[Line], rows: list[Line], legend: Legend
) -> PuzzleError | None:
    size = [int(number) for number in line.number.groups() if number] if line.number else []
    found = [len(rows), max(len(row.cells) for row in rows)]
    if not legend.spells_ice(row.cells for row in rows) and len(rows) in size:
        return None  # blank cells are not counted yet
    on_two_lines = sorted(line.cells for line in above) == sorted(map(str, found))
    if on_two_lines or size in (found, found[::-1], found[:1]):
        return None
    if size[0] != found[0]:
        return source.error(line.start, f"{size[0]} rows announced, {found[0]} found")
    return source.error(line.start, f"{size[1]} columns announced, {found[1]} found")
