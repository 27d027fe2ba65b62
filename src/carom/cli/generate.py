"""Make puzzles to order. Each is proved to meet the order, and differs from the others.

examples:
  carom generate slide --size 12x12 --moves 20 --unique --trap-free --count 10
  carom generate slide --size 12x12 --moves 4-24 --count 21 --ramp --catching-goal --lean
  carom generate slide --moves 15 --symmetry turn --tiles teleporter,one-way
  carom generate --plan pack.toml -o pack.ldtk
  carom generate pivot --size 10x10 --moves 40 --to java
  carom generate game --moves 15 --barriers --to deal
  carom generate --problem 2206 --size 20x30
  carom generate slide --size 8x8 --hardest --time-limit 5 --to grid"""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import carom
from carom import OrderNotMet, Puzzle, PuzzleError
from carom.api.batches import processes
from carom.api.designing import ONLY_A_GAME, fill, follow, kind_for, load_plan, order_for_format
from carom.cli import arguments
from carom.cli.output import STOPPED, complain, warn
from carom.cli.progress import Meter
from carom.cli.writing import Writer, add_output, format_for
from carom.design.board_wishes import SYMMETRIES
from carom.design.generation import HARDEST_TIME_LIMIT, TIME_LIMIT
from carom.design.order import Order, kinds
from carom.design.plans import Plan
from carom.formats.table import WRITE_FORMATS
from carom.model.messages import Message

WISHES = ("size", "moves", "robots", "hardest", "unique", "trap_free")
LEVEL_WISHES = (
    "ramp",
    "lean",
    "catching_goal",
    "symmetry",
    "tiles",
    "like",
    "wrong_turns",
    "difficulty",
)


class Kinds:
    """The choices of a kind. Plug-ins are looked for only if they have to be."""

    def __contains__(self, name: object) -> bool:
        return name in kinds(installed=False) or name in kinds()

    def __iter__(self) -> Iterator[str]:
        return iter(kinds())


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "kind",
        nargs="?",
        choices=Kinds(),
        metavar="KIND",
        help=Message(
            "slide, pivot, walk, tilt, log, a plug-in's name, or game for the printed boards"
        ),
    )
    add(
        "--problem",
        metavar="ID",
        help=Message("in place of a kind: inputs for that contest problem"),
    )
    add("--plan", metavar="FILE", help=Message("in place of a kind: a whole pack, planned in TOML"))
    add("--size", metavar="ROWSxCOLS", help=Message("default: 10x10"))
    add("--moves", metavar="N|A-B", help=Message("the optimum; default: to suit the size"))
    add("--hardest", action="store_true", help=Message("as many moves as the time limit allows"))
    add("--unique", action="store_true", help=Message("only one optimal move sequence"))
    add("--trap-free", action="store_true", help=Message("a player can never get stuck"))
    add("--ramp", action="store_true", help=Message("the optima rise evenly through --moves A-B"))
    add(
        "--wrong-turns",
        type=arguments.count,
        default=0,
        metavar="N",
        help=Message("at least so many tempting wrong turns"),
    )
    add(
        "--difficulty",
        type=arguments.amount,
        default=0,
        metavar="N",
        help=Message("at least so hard, as analyze measures it"),
    )
    add("--lean", action="store_true", help=Message("no block could be taken away"))
    add(
        "--catching-goal",
        action="store_true",
        help=Message("on floor, so it stops a passing robot"),
    )
    add(
        "--symmetry",
        choices=SYMMETRIES,
        help=Message("of the blocks: left to right, or a half turn"),
    )
    add(
        "--tiles",
        metavar="NAME,...",
        help=Message("to place besides blocks, such as hole,gem=5"),
    )
    add(
        "--like",
        type=_file_or_text,
        metavar="FILE",
        help=Message("a grid; only its ? cells may change"),
    )
    add("--robots", type=arguments.count, metavar="N", help=Message("default: to suit the kind"))
    add("--barriers", action="store_true", help=Message("a game with D sides, and their barriers"))
    parser.set_defaults(takes_options=True)
    add("--count", type=arguments.count, default=1, metavar="N", help=Message("default: 1"))
    add(
        "--seed",
        type=int,
        metavar="N",
        help=Message("default: a fresh one, which shows in the ids"),
    )
    add("--to", choices=WRITE_FORMATS, help=Message("default: json, one puzzle a line"))
    add_output(parser)
    add(
        "--json",
        action="store_true",
        help=Message('the default; with --problem, "input" and "answer"'),
    )
    add(
        "--time-limit",
        type=arguments.amount,
        metavar="SECONDS",
        help=Message(
            "for each puzzle (default {default}, or {hardest} with --hardest)",
            default=TIME_LIMIT,
            hardest=HARDEST_TIME_LIMIT,
        ),
    )
    arguments.add_workers(parser)


def run(options: Namespace) -> Iterator[int]:
    to = "json" if options.json else options.to or format_for(options.output)
    inputs = [str(path) for path in (options.plan, options.like) if path]
    writer = Writer(to, options.output, inputs)
    if sum(map(bool, (options.kind, options.problem, options.plan))) != 1:
        raise PuzzleError(Message("name a kind, such as slide, or else a --problem or a --plan"))
    workers = processes(options.jobs, options.scheduler, None, options.setup)
    if options.plan:
        plan = _plan(options, to)
        count, puzzles = len(plan.orders), follow(plan, options.seed, options.time_limit, workers)
    else:
        count = options.count
        puzzles = fill(_order(options, to), count, options.seed, options.time_limit, workers)
    writer.check_room_for(count)
    is_input = options.problem and not options.to
    try:
        with Meter(lambda: count) as meter, closing(puzzles):
            meter.show_now()
            for puzzle in puzzles:
                text = _input(puzzle, options) if is_input else writer.text_of(puzzle)
                writer.write(puzzle, text)
                meter.advance()
    except OrderNotMet as miss:
        yield STOPPED
        complain(miss.message)
    finally:
        if writer.count < count:
            writer.finish_early()
        else:
            writer.finish()


def _order(options: Namespace, to: str) -> Order:
    wishes = {name: getattr(options, name) for name in WISHES + LEVEL_WISHES}
    settings = arguments.rule_options(options)
    if options.problem and options.barriers:
        raise PuzzleError(ONLY_A_GAME)
    if options.problem:
        from carom.cli.contest_inputs import order_for

        order = order_for(options.problem, options=settings, **wishes)
    else:
        order = order_for_format(to, kind_for(options.kind, options.barriers), settings, **wishes)
    for warning in order.warnings:
        warn(warning)
    return order


def _plan(options: Namespace, to: str) -> Plan:
    """What the format would refuse later is refused now."""
    has_wishes = any(getattr(options, name) for name in (*WISHES, *LEVEL_WISHES, "barriers"))
    if has_wishes or options.count != 1 or arguments.rule_options(options):
        raise PuzzleError(Message("a plan holds the whole order, so put these wishes into it"))
    plan = load_plan(options.plan)
    for order in plan.orders:
        carom.convert(order.sample, to)
    return plan


def _file_or_text(word: str) -> Path | str:
    return word if "?" in word and not os.path.exists(word) else Path(word)


def _input(puzzle: Puzzle, options: Namespace) -> str:
    problem = carom.problem(options.problem)
    if not options.json:
        needs_gap = problem.takes is str and options.count > 1
        return problem.text_of(puzzle) + ("\n" if needs_gap else "")
    given, answer = problem.input_of(puzzle), problem.expected(puzzle)
    return json.dumps({"id": puzzle.id, "problem": problem.id, "input": given, "answer": answer})
