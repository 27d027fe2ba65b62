"""Draw a puzzle in the terminal, or as SVG, PNG or an animated GIF.

examples:
  carom draw level.txt --traps
  carom draw level.txt --solution -o route.svg
  carom draw level.txt --search -o search.gif"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from carom.api.drawing import overlays_for
from carom.cli import arguments
from carom.cli.output import STOPPED, complain, print_scene
from carom.cli.progress import Meter
from carom.model.errors import PuzzleError
from carom.pictures import files
from carom.pictures.palette import THEMES
from carom.pictures.staging import Overlays, stage
from carom.search.budget import Budget, LimitReached


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser, nargs=None)
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="ending in .svg, .png, .gif or .txt")
    add("--solution", action="store_true", help="an optimal route, as numbered arrows")
    add("--distances", action="store_true", help="the fewest moves to each cell")
    add("--traps", action="store_true", help="where a player is stuck for good")
    add("--search", action="store_true", help="breadth-first search, layer by layer")
    add("--theme", choices=THEMES, default="light", help="default: light")
    arguments.add_limits(parser)


def run(options: Namespace) -> int:
    format = options.output and files.format_of(options.output)
    puzzle = arguments.one_puzzle(options)
    overlays = overlays_for(format, Overlays(*(getattr(options, key) for key in Overlays._fields)))
    try:
        with Meter() as meter:
            budget = Budget(options.time_limit, options.memory_limit, progress=meter.without_bound)
            scene = stage(puzzle, overlays, budget)
    except LimitReached as stop:
        complain(f"stopped at the {stop.reason} limit, so nothing was drawn")
        return STOPPED
    if options.output:
        files.save(files.render(scene, format, options.theme), options.output)
    elif not print_scene(scene):
        raise PuzzleError("this board is too large for the terminal; draw it to a file with -o")
    elif scene.caption:
        print(scene.caption)
    return 0
