"""Write puzzles in another format. What the format cannot hold is refused, never dropped.

examples:
  carom convert board.txt --to json
  carom convert board.txt --to java"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from carom import Puzzle, PuzzleError, convert
from carom.cli import arguments
from carom.cli.output import BAD_INPUT, complain, print_json, warn
from carom.formats.entries import raised
from carom.formats.table import WRITE_FORMATS
from carom.formats.writing import caveat
from carom.model.errors import origin, warnings_of
from carom.model.messages import Message, labelled


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    parser.add_argument(
        "--to", choices=WRITE_FORMATS, default="json", help=Message("default: json")
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help=Message("no warnings"))
    form.add_argument("--json", action="store_true", help=Message("each text inside a JSON object"))


def run(options: Namespace) -> Iterator[int]:
    writer = Writer(options.to, options.quiet, options.legend)
    for entry in arguments.entries(options, warnings=not options.quiet, doubts=True):
        try:
            text = writer.text_of(raised(entry))
        except PuzzleError as error:
            yield BAD_INPUT
            complain(labelled(entry.id, error.message))
            if options.json:
                print_json(origin(entry) | {"status": "error", "message": str(error)})
        else:
            if options.json and options.to != "json":
                record = origin(entry) | {"format": options.to, "text": text}
                print_json(record | warnings_of(entry))
            else:
                writer.write(text)


class Writer:
    """Prints puzzles one after another, so that they can be read back as a batch."""

    def __init__(self, format: str, quiet: bool = False, legend: str | None = None) -> None:
        self.format, self.quiet, self.legend = format, quiet, legend
        self.written = 0

    def text_of(self, puzzle: Puzzle) -> str:
        if self.written and self.format == "asp":
            raise PuzzleError(Message("an ASP file holds one puzzle, and this is a second"))
        text = convert(puzzle, self.format, legend=self.legend)
        if not self.quiet and (note := caveat(puzzle, self.format)):
            warn(note)
            self.quiet = True
        return text

    def write(self, text: str) -> None:
        self.written += 1
        if self.written > 1 and self.format in ("grid", "drawing"):
            print(f"\nPuzzle {self.written}")
        print(text, flush=True)
