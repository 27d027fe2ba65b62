"""One tile on a board."""

from typing import Any, NamedTuple

from carom.model.geometry import Cell, as_cell, as_text, as_whole, is_listing
from carom.model.messages import Message
from carom.model.pickling import pickled_from_carom

_DIGITS = frozenset("0123456789")


@pickled_from_carom
class Mark(NamedTuple):
    """One tile on a board: the tile's name, its cells, and any words, such as a wall's side."""

    tile: str
    cells: tuple[Cell, ...]
    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, tile: str, value: Any) -> "Mark":
        """Read `[row, col]`, or a list of such cells, with any words after it."""
        items = list(value) if is_listing(value) else [value]
        words: list[str] = []
        while items and _is_word(items[-1]):
            words.insert(0, as_text(items.pop(), Message("a word"), tile).strip())

        has_several_cells = bool(items) and is_listing(items[0])
        if len(items) == 3 and not has_several_cells:  # Its word is a number, such as a price.
            words.insert(0, str(as_whole(items.pop(), Message("a word"), tile)))
        places = items if has_several_cells else [items or value]
        what = Message("each of the {key}", key=tile)
        cells = sorted(as_cell(place, what, tile) for place in places)
        return cls(tile, tuple(cells), tuple(words))

    def to_json(self) -> list[Any]:
        if len(self.cells) == 1:
            if len(self.words) == 1 and self.words[0] in _DIGITS:
                return [*self.cells[0], int(self.words[0])]
            return [*self.cells[0], *self.words]
        return [*map(list, self.cells), *self.words]


def _is_word(item: Any) -> bool:
    """A number that a spreadsheet saved as text is no word."""
    return isinstance(item, str) and not item.strip().isdecimal()
