"""Make puzzles to order. Each is proved to meet the order, and differs from the others.

examples:
  carom generate slide --size 12x12 --moves 20 --unique --trap-free --count 10
  carom generate pivot --size 10x10 --moves 40 --to java
  carom generate game --moves 15 --to game-id
  carom generate slide --size 8x8 --hardest --time-limit 5 --to grid"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from random import Random

from carom.api.designing import fresh_seed
from carom.cli import arguments
from carom.cli.convert import Writer
from carom.cli.output import STOPPED, complain
from carom.cli.progress import Meter
from carom.design.drafts import random_puzzle
from carom.design.generation import HARDEST_TIME_LIMIT, TIME_LIMIT, OrderNotMet, puzzles_to_order
from carom.design.order import KINDS, order_of
from carom.formats.names import WRITE_FORMATS
from carom.formats.writing import convert
from carom.model.errors import PuzzleError

# The rule with which these formats are read back, so that the optimum stays as ordered.
MUST_TURN = {"game-id": True, "dump": True, "asp": False, "pddl": False}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", choices=KINDS, help="game deals robots on the printed Ricochet Robots boards")
    add("--size", metavar="ROWSxCOLS", help="default: 10x10")
    add("--moves", metavar="N|A-B", help="the optimum; default: to suit the size")
    add("--hardest", action="store_true", help="as many moves as the time limit allows")
    add("--unique", action="store_true", help="only one optimal move sequence")
    add("--trap-free", action="store_true", help="a player can never get stuck")
    add("--robots", type=arguments.count, metavar="N", help="default: 4 for game, else 1")
    arguments.add_rules(parser)
    add("--count", type=arguments.count, default=1, metavar="N", help="default: 1")
    add("--seed", type=int, metavar="N", help="default: a fresh one, which shows in the ids")
    add("--to", choices=WRITE_FORMATS, default="json", help="default: json, one puzzle a line")
    add("--json", dest="to", action="store_const", const="json", help="the same as --to json")
    add(
        "--time-limit",
        type=arguments.amount,
        metavar="SECONDS",
        help=f"for each puzzle (default {TIME_LIMIT}, or {HARDEST_TIME_LIMIT} with --hardest)",
    )
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    order = order_of(
        options.kind,
        size=options.size,
        moves=options.moves,
        robots=options.robots,
        hardest=options.hardest,
        unique=options.unique,
        trap_free=options.trap_free,
        must_turn=_must_turn(options),
        no_rebounds=options.rebounds is False,
    )
    convert(random_puzzle(order, Random(0)), options.to)  # refuses now what it would refuse later
    if options.to == "asp" and options.count > 1:
        raise PuzzleError("an ASP file holds one puzzle, so --count must be 1")
    seed, writer = fresh_seed() if options.seed is None else options.seed, Writer(options.to)
    with Meter(lambda: options.count) as meter, arguments.workers(options) as pool:
        puzzles = puzzles_to_order(order, options.count, seed, options.time_limit, pool)
        meter.show_now()
        try:
            with closing(puzzles):
                for puzzle in puzzles:
                    writer.write(writer.text_of(puzzle))
                    meter.advance()
        except OrderNotMet as miss:
            complain(str(miss))
            return STOPPED
    return 0


def _must_turn(options: Namespace) -> bool | None:
    asked: bool | None = options.must_turn
    return MUST_TURN.get(options.to) if asked is None and options.kind != "pivot" else asked
