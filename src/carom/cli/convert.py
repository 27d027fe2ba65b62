"""Write puzzles in another format. What the format cannot hold is refused, never dropped.

examples:
  carom convert board.txt --to json
  carom convert board.txt --to java
  carom convert pack.jsonl -o 'level-{}.tmx'
  carom convert pack.jsonl -o pack.ldtk"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from carom import PuzzleError
from carom.cli import arguments
from carom.cli.output import BAD_INPUT, complain, print_json
from carom.cli.writing import Writer, add_output, format_for
from carom.formats.entries import raised
from carom.formats.table import WRITE_FORMATS
from carom.model.errors import origin, warnings_of
from carom.model.messages import Message, labelled


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    parser.add_argument(
        "--to", choices=WRITE_FORMATS, help=Message("default: json, or as the output's name ends")
    )
    add_output(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-q", "--quiet", action="store_true", help=Message("no warnings"))
    form.add_argument("--json", action="store_true", help=Message("each text inside a JSON object"))


def run(options: Namespace) -> Iterator[int]:
    to = options.to or format_for(options.output)
    writer = Writer(to, options.output, options.input, options.quiet, options.legend)
    writer.check_room_for(1)
    has_failed = False
    is_wrapped = options.json and to != "json"
    if is_wrapped and options.output:
        raise PuzzleError(Message("{flag} prints the texts, so it takes no file", flag="--json"))
    for entry in arguments.entries(options, warnings=not options.quiet, doubts=True):
        try:
            text = writer.text_of(puzzle := raised(entry))
        except PuzzleError as error:
            yield BAD_INPUT
            has_failed = True
            complain(labelled(entry.id, error.message))
            if options.json:
                print_json(origin(entry) | {"status": "error", "message": str(error)})
        else:
            if is_wrapped:
                print_json(origin(entry) | {"format": to, "text": text} | warnings_of(entry))
            else:
                writer.write(puzzle, text)
    if not (has_failed and options.output):  # A part of a pack must not replace a whole one.
        writer.finish()
