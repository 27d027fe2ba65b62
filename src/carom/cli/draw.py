"""Draw a puzzle in the terminal, or as SVG, PNG or an animated GIF. Several make a sheet.

examples:
  carom draw level.txt --traps
  carom draw level.txt --solution -o route.svg
  carom draw level.txt --search -o search.gif
  carom draw levels.jsonl --solution -o sheet.png
  carom draw levels.jsonl -o 'level-{}.png'"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from carom import Puzzle, PuzzleError
from carom.api.drawing import THEMES, Overlays, for_one_page, format_of, render, save, scene_for
from carom.api.reading import raised
from carom.api.searching import Budget, LimitReached
from carom.cli import arguments
from carom.cli.output import STOPPED, complain, print_scene
from carom.cli.progress import Meter

NUMBER = "{}"


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="ending in .svg, .png, .gif or .txt")
    add("--solution", action="store_true", help="an optimal route, as numbered arrows")
    add("--distances", action="store_true", help="the fewest moves to each cell")
    add("--traps", action="store_true", help="where a player is stuck for good")
    add("--search", action="store_true", help="breadth-first search, layer by layer")
    add("--theme", choices=THEMES, default="light", help="default: light")
    arguments.add_limits(parser)


def run(options: Namespace) -> int:
    name = options.output
    format = name and format_of(Path(name))
    overlays = Overlays(*(getattr(options, key) for key in Overlays._fields))
    puzzles: Iterable[Puzzle] = map(raised, arguments.entries(options))
    page, is_one_page = [], name and NUMBER not in name
    if is_one_page:
        puzzles = for_one_page(puzzles, format)
    for number, puzzle in enumerate(puzzles, 1):
        try:
            with Meter() as meter:
                limits = options.time_limit, options.memory_limit
                budget = Budget(*limits, progress=meter.without_bound)
                scene = scene_for(puzzle, format, overlays, budget)
        except LimitReached as stop:
            complain(f"stopped at the {stop.reason} limit, so puzzle {number} was not drawn")
            return STOPPED
        if is_one_page:
            page.append(scene)
        elif name:
            save(render([scene], format, options.theme), Path(name.replace(NUMBER, str(number))))
        elif not print_scene(scene):
            raise PuzzleError("this board is too large for the terminal; draw it to a file with -o")
        elif scene.caption:
            print(scene.caption)
    if page:
        save(render(page, format, options.theme), Path(name))
    return 0
