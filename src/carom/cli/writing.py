"""Writes the puzzles of `convert` and `generate`, to standard output or to files."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from carom import Puzzle, PuzzleError, convert
from carom.cli.output import warn
from carom.formats.table import FORMATS, WRITE_FORMATS
from carom.formats.writing import caveat
from carom.machine.saving import check_outputs, save
from carom.model.errors import printable
from carom.model.messages import Message

NUMBER = "{}"  # in a file's name
STDIN_DESCRIPTOR = 0
FORMAT_OF_ENDING = {"": "json", "jsonl": "json", "py": "python", "lp": "asp"}  # and their own names


def add_output(parser: ArgumentParser) -> None:
    text = Message(
        "write to this file; {mark} in its name stands for each puzzle's number", mark=NUMBER
    )
    parser.add_argument("-o", "--output", metavar="FILE", help=text)


def numbered_path(name: str, number: int) -> Path:
    return Path(name.replace(NUMBER, str(number)))


def input_files(sources: Iterable[str]) -> list[str | int]:
    return [STDIN_DESCRIPTOR if source == "-" else source for source in sources]


def format_for(output: str | None) -> str:
    """The format that a file's ending names. Without an ending it is JSON."""
    ending = Path(output or "").suffix[1:].lower()
    name = FORMAT_OF_ENDING.get(ending, ending)
    if name not in WRITE_FORMATS:
        hint = Message("choose one with {flag}", flag="--to")
        cause = Message("this file's ending names no format", hint=hint)
        raise PuzzleError(cause, source=printable(str(output)))
    return name


class Writer:
    """Puzzles are printed as they come. Files and projects are written whole, at the end."""

    def __init__(
        self,
        format: str,
        output: str | None,
        inputs: Iterable[str],
        quiet: bool = False,
        legend: str | None = None,
    ) -> None:
        self.format, self.output, self.inputs = FORMATS[format], output, input_files(inputs)
        self.quiet, self.legend = quiet, legend
        self.has_file_for_each = NUMBER in (output or "")
        self.count = 0
        self.kept: list[tuple[Puzzle, str]] = []

    def check_room_for(self, count: int) -> None:
        """Refuse now what could not be written after so many puzzles are made."""
        self._check_format_holds(count)
        check_outputs(self._paths(count), self.inputs)

    def text_of(self, puzzle: Puzzle) -> str:
        self._check_format_holds(self.count + 1)
        text = convert(puzzle, self.format.name, legend=self.legend)
        if not self.quiet and (note := caveat(puzzle, self.format.name)):
            warn(note)
            self.quiet = True
        return text

    def write(self, puzzle: Puzzle, text: str) -> None:
        self.count += 1
        if self.output or self.format.has_tileset:
            self.kept.append((puzzle, text))
        else:
            print(self._heading(self.count) + text, flush=True)

    def finish(self) -> None:
        if not self.kept:
            return
        if self.output:
            self._save()
            return
        print(self._joined(self.kept), flush=True)
        if not self.quiet:
            warn(Message("with {flag}, the tileset's image is written too", flag="-o FILE"))

    def finish_early(self) -> None:
        """Keep what was made. It is printed if it would replace a file, which may be whole."""
        if not (self.kept and any(path.is_file() for path in self._paths(self.count))):
            self.finish()
            return
        warn(
            Message(
                "{name} is left as it was, and the puzzles made so far are printed",
                name=printable(str(self.output)),
            )
        )
        for puzzle, _ in self.kept:
            print(convert(puzzle), flush=True)

    def _check_format_holds(self, count: int) -> None:
        if count > 1 and self.format.holds_one and not self.has_file_for_each:
            flag = f"-o 'level-{NUMBER}.{self.format.name}'"
            hint = Message("write a file for each with {flag}", flag=flag)
            name = self.format.name.upper()
            cause = Message("one {format} file holds one puzzle", format=name, hint=hint)
            raise PuzzleError(cause)

    def _paths(self, count: int) -> list[Path]:
        """The files into which so many puzzles go."""
        if not self.output:
            return []
        numbers = range(1, count + 1) if self.has_file_for_each else [1]
        return [numbered_path(self.output, number) for number in numbers]

    def _heading(self, number: int) -> str:
        """What lets a batch be read back."""
        return f"\nPuzzle {number}\n" if number > 1 and self.format.has_legend else ""

    def _joined(self, kept: list[tuple[Puzzle, str]]) -> str:
        if self.format.write_pack:
            return self.format.write_pack([puzzle for puzzle, _ in kept])
        return "\n".join(self._heading(n) + text for n, (_, text) in enumerate(kept, 1))

    def _save(self) -> None:
        from carom.formats.editors.words import Tileset
        from carom.pictures import raster
        from carom.pictures.tileset import tileset_drawing

        contents: dict[Path, bytes] = {}
        groups = [[each] for each in self.kept] if self.has_file_for_each else [self.kept]
        for path, kept in zip(self._paths(self.count), groups, strict=True):
            contents[path] = f"{self._joined(kept)}\n".encode()
            if self.format.has_tileset:
                tileset = Tileset(puzzle.rules for puzzle, _ in kept)
                if (image := path.with_name(tileset.image_name)) not in contents:
                    contents[image] = raster.png(tileset_drawing(tileset))
        check_outputs(contents, self.inputs)
        for path, data in contents.items():
            save(data, path)
