"""Draw a puzzle in the terminal, or as SVG, PNG or an animated GIF. Several make a sheet.

examples:
  carom draw level.txt --traps
  carom draw level.txt --solution -o route.svg
  carom draw level.txt --search -o search.gif
  carom draw levels.jsonl --solution -o sheet.png
  carom draw levels.jsonl -o 'level-{}.png'"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from carom import Puzzle, PuzzleError
from carom.api.drawing import for_one_page, scene_for
from carom.cli import arguments
from carom.cli.describing import print_scene
from carom.cli.output import STOPPED, complain
from carom.cli.progress import Meter
from carom.cli.writing import NUMBER, input_files, numbered_path
from carom.formats.entries import raised
from carom.machine.saving import check_outputs, save
from carom.model.language import users_language
from carom.model.messages import Message, labelled
from carom.pictures.compose import check_drawable
from carom.pictures.overlays import Overlays
from carom.pictures.palette import THEMES
from carom.pictures.rendering import format_of, render
from carom.search.budget import Budget, LimitReached, stop_message


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help=Message("ending in .svg, .png, .gif or .txt"))
    add("--solution", action="store_true", help=Message("an optimal route, as numbered arrows"))
    add("--distances", action="store_true", help=Message("the fewest moves to each cell"))
    add("--traps", action="store_true", help=Message("where a player is stuck for good"))
    add("--search", action="store_true", help=Message("breadth-first search, layer by layer"))
    add("--theme", choices=THEMES, default="light", help=Message("default: light"))
    arguments.add_limits(parser)


def run(options: Namespace) -> Iterator[int]:
    name = options.output
    format = name and format_of(Path(name))
    overlays = Overlays(*(getattr(options, key) for key in Overlays._fields))
    puzzles: Iterable[Puzzle] = map(raised, arguments.entries(options, doubts=True))
    is_one_page = name and NUMBER not in name
    if name:  # all is read and checked before the first file is written
        puzzles = for_one_page(puzzles, format) if is_one_page else list(map(_drawable, puzzles))
        paths = [numbered_path(name, number) for number in range(1, len(puzzles) + 1)]
        check_outputs(paths, input_files(options.input))

    page = []
    for number, puzzle in enumerate(puzzles, 1):
        try:
            with Meter() as meter:
                limits = options.time_limit, options.memory_limit
                budget = Budget(*limits, progress=meter.without_bound)
                scene = scene_for(puzzle, format, overlays, budget)
        except LimitReached as stop:
            yield STOPPED
            not_drawn = Message("puzzle {number} was not drawn", number=number)
            complain(labelled(not_drawn, stop_message(stop.reason)))
            return
        scene = scene._replace(language=users_language())
        if is_one_page:
            page.append(scene)
        elif name:
            save(render([scene], format, options.theme), numbered_path(name, number))
        elif not print_scene(scene):
            hint = Message("draw it to a file with {flag}", flag="-o")
            raise PuzzleError(Message("this board is too large for the terminal", hint=hint))
        elif scene.caption:
            print(scene.caption_text)
    if page:
        save(render(page, format, options.theme), Path(name))


def _drawable(puzzle: Puzzle) -> Puzzle:
    check_drawable(puzzle.board.rows, puzzle.board.cols)
    return puzzle
