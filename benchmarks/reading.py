"""Whether reading takes time in step with the input's length, faulty input too."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path

from report import best_of, duration, in_turns, row, table

import carom
from carom.contests import problems
from carom.formats.reading import entries_of_text
from carom.judge import identify
from carom.judge.source import Source

RECORD = {"rows": 1, "cols": 2, "robots": {"red": [0, 0]}, "goals": [{"cell": [0, 1]}]}
FAULTY = {"board": ["..R", ".X.", "G.."]}


def read(text):
    return list(entries_of_text(text))


def verify(text):
    with suppress(carom.PuzzleError):
        carom.verify("R.G", text)


def guess(text):
    source = Source(Path("solution.js"), text, "js")
    return identify.named_in(source, problems()), [
        identify.clues_for(p, source) for p in problems()
    ]


def drawing(n):
    return "+-+-+\n|R G|\n" + "+ +-+\n| | |\n" * n + "+-+-+"


# Each is a function, and its input for a count.
INPUTS = {
    "faulty boards in a JSON array": (read, lambda n: json.dumps([FAULTY] * n, indent=1)),
    "faulty boards in one JSON object": (read, lambda n: json.dumps({"levels": [FAULTY] * n})),
    "faulty literals on one line": (read, lambda n: json.dumps([FAULTY["board"]] * n)),
    "faulty grids under titles": (read, lambda n: "Level 1\n..R\n.X.\nG..\n" * n),
    "grids parted by blank lines": (read, lambda n: "..R\n.O.\nG..\n\n" * n),
    "rows of one double-spaced grid": (read, lambda n: "R..G\n\n" + "....\n\n" * n),
    "rows of a spreadsheet": (read, lambda n: "R,,,G\n" + ",,D,\n" * 10 * n),
    "rows on one line": (read, lambda n: "R..G" + "/...." * 10 * n),
    "rows of a wall drawing": (read, drawing),
    "records as Python prints them": (read, lambda n: repr([RECORD] * n)),
    "open comments": (read, lambda n: "[#" * 10 * n + "{/*" * 10 * n),
    "escapes in an open string": (read, lambda n: '{"rows":' + '"\\' * 100 * n),
    "spaces in a title": (read, lambda n: "a" + " " * 100 * n + "b\nR.G"),
    "a comment between rows": (read, lambda n: '["R..",\n/*' + "x" * 1000 * n + '*/ "..G"]'),
    "spaces before a move": (verify, lambda n: " " * 100 * n + "right"),
    "moves": (verify, lambda n: "right left " * 10 * n),
    "open comments in a solution": (guess, lambda n: "/* " * 100 * n),
    "open strings in a solution": (guess, lambda n: '"\\' * 100 * n),
}


def run(options):
    table("Reading", "Input", "Short", "Ten times as long", "Ratio")
    for name, (work, make) in INPUTS.items():
        timers = [partial(best_of, 1, partial(work, make(count))) for count in (200, 2000)]
        short, long = in_turns(3, timers)
        cells = duration(short), duration(long), f"{long / short:.1f}×"
        row(name, *cells)
