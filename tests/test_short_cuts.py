"""The short cut that reads the contests' own lists must change nothing."""

import json

from support import random_matrix, seeds

import carom
from carom.formats.json import contest_lists


def letters(rng):
    rows, cols = rng.randint(2, 7), rng.randint(2, 7)
    cells = [rng.choice("....D") for _ in range(rows * cols)]
    for at, letter in zip(rng.sample(range(rows * cols), 2), "RG", strict=True):
        cells[at] = letter
    return ["".join(cells[at : at + cols]) for at in range(0, rows * cols, cols)]


def line(rng):
    """Most are clean, and some have one character changed."""
    side = rng.randint(2, 6)
    board = rng.choice([letters(rng), random_matrix(rng, side, side + rng.randint(0, 1), 0.2)])
    record = rng.choice([board, {"board": board}, {"id": rng.choice([7, "a b"]), "board": board}])
    text = json.dumps(record, separators=rng.choice([(",", ":"), (", ", ": ")]))
    at = rng.randrange(len(text))
    return (
        text if rng.random() < 0.6 else text[:at] + rng.choice(["", *'RGD01,"]']) + text[at + 1 :]
    )


def test_the_short_cut_gives_what_the_long_way_does(monkeypatch):
    read = {text: contest_lists.from_line(text) for text in map(line, seeds(1500))}
    read = {text: puzzle for text, puzzle in read.items() if puzzle}
    monkeypatch.setattr(contest_lists, "MAX_CELLS", 0)
    for text, puzzle in read.items():
        assert contest_lists.from_line(text) is None
        slow = carom.parse(text)
        assert (puzzle, puzzle.id, puzzle.warnings) == (slow, slow.id, slow.warnings)
    assert len(read) > len(seeds(1500)) // 2
