"""The `carom` command. Each command is a module with `configure(parser)` and `run(options)`.

`run` yields an exit code as soon as it knows of one, before it prints the details. So the worst is
kept even if the output's reader has gone.
"""

import argparse
import atexit
import gc
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib import import_module
from io import TextIOWrapper

from carom import __version__
from carom.cli.arguments import add_options
from carom.cli.output import BAD_INPUT, INTERRUPTED, STOPPED, complain, drop, say, translated, worst
from carom.cli.usage import TranslatingFormatter, description_of, translate_argparse
from carom.model.errors import PuzzleError
from carom.model.messages import Message, joined, labelled, system_reason
from carom.search import kernels

COMMANDS = {
    "solve": Message("find the fewest moves and a route"),
    "verify": Message("replay moves, and say how good they are"),
    "convert": Message("write a puzzle in another format"),
    "analyze": Message("count a level's solutions, positions and traps"),
    "check": Message("fail if a level has no route, or is not as it should be"),
    "census": Message("solve every placement of the robots at once"),
    "generate": Message("make puzzles to order"),
    "judge": Message("test a contest solution, and show the smallest board it fails on"),
    "problems": Message("list the contest problems"),
    "draw": Message("draw a puzzle, its route, its traps or its search"),
    "play": Message("play and edit in the browser"),
}
METER_MEGABYTES = 24  # for the progress bar and its thread
EXAMPLE = """  carom solve '["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]'"""
EXIT_CODES = Message(
    "exit codes:\n"
    "  0 answered   1 a fault was found   2 bad input   3 stopped at a limit   130 interrupted"
)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # Python's last collection would take a tenth of a short command's time.
        atexit.register(gc.freeze)
    _replace_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    code = 0
    try:
        try:
            for outcome in _run(sys.argv[1:] if arguments is None else list(arguments)):
                code = worst(code, outcome)
        finally:
            sys.stdout.flush()
    except PuzzleError as error:
        complain(error.message)
        return STOPPED if error.reason else BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        complain(Message("stopped at the memory limit"))
        return worst(code, STOPPED)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        drop(sys.stdout)
    except OSError as error:
        complain(
            labelled(error.filename or Message("cannot write the output"), system_reason(error))
        )
        if error.filename is None:
            drop(sys.stdout)
        return BAD_INPUT
    return code


def _run(arguments: list[str]) -> Iterator[int]:
    if arguments and arguments[0] in COMMANDS:
        options = _parsed(arguments[0], arguments[1:])
        with _within_memory_limit(options):
            yield from options.run(options)
        return

    translate_argparse()
    parser = argparse.ArgumentParser(
        prog="carom",
        description=Message("The fewest moves for robots on a grid, with proof."),
        epilog=joined([Message("examples:"), EXAMPLE, EXIT_CODES], "\n"),
        formatter_class=TranslatingFormatter,
    )
    parser.add_argument(
        "--version", action="store_true", help=Message("show the version and the kernels")
    )
    commands = parser.add_subparsers(title=say("commands"), metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=translated(summary))
    if not parser.parse_args(arguments).version:
        parser.print_help(sys.stderr)
        yield BAD_INPUT
        return
    print(f"carom {__version__} ({'compiled' if kernels.compiled() else 'uncompiled'} kernels)")


def command_parser(name: str) -> argparse.ArgumentParser:
    """A command's parser, with the flags of every rule set."""
    translate_argparse()
    parser = _bare_parser(name)
    add_options(parser, installed=True)
    return parser


def _parsed(name: str, words: list[str]) -> argparse.Namespace:
    """Loading rule sets costs start-up time, so their flags are added only if one may be meant."""
    translate_argparse()
    setup = _load_plug_ins(words)
    if {"-h", "--help"}.isdisjoint(words):
        # Without a width, argparse imports shutil to measure the terminal, and with it three
        # codecs.
        parser = _bare_parser(name, width=80)
        for installed in (False, True):
            if _has_unknown_flag(parser, words):
                add_options(parser, installed)
    else:
        parser = command_parser(name)
    # Left to itself, argparse cuts "usage: " off by its length in English.
    parser.usage = parser.format_usage().partition(": ")[2]
    parser.set_defaults(setup=setup)
    return parser.parse_intermixed_args(parser.get_default("prepare")(words))


def _add_plugin_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        action="append",
        metavar="FILE",
        help=Message("run this Python file, and use its rule sets and problems"),
    )


def _load_plug_ins(words: list[str]) -> list[Callable[[], None]]:
    """They come first, since they add flags and choices. Return the calls that load them."""
    if not any(word.startswith("--plugin") for word in words):
        return []
    from carom.api.plug_ins import PlugInFile

    parser = argparse.ArgumentParser(prog="carom", add_help=False, allow_abbrev=False)
    _add_plugin_flag(parser)
    files = [PlugInFile.read(path) for path in parser.parse_known_args(words)[0].plugin or ()]
    for file in files:
        file.load()
    return [file.load for file in files]


def _has_unknown_flag(parser: argparse.ArgumentParser, words: list[str]) -> bool:
    flags = {word.partition("=")[0] for word in words if word.startswith("--")}
    return bool(flags) and not flags <= set(re.findall(r"--[\w-]+", parser.format_usage()))


def _bare_parser(name: str, width: int | None = None) -> argparse.ArgumentParser:
    """Only the chosen command is loaded."""
    command = import_module(f"carom.cli.{name}")
    parser = argparse.ArgumentParser(
        prog=f"carom {name}",
        description=description_of(command.__doc__ or ""),
        formatter_class=partial(TranslatingFormatter, width=width),
        allow_abbrev=False,  # a later flag must not break a script that shortened an earlier one
    )
    command.configure(parser)
    _add_plugin_flag(parser)
    parser.set_defaults(run=command.run, prepare=getattr(command, "prepare", list))
    return parser


def _within_memory_limit(options: argparse.Namespace) -> AbstractContextManager[None]:
    """Where workers do the searching, the limit is for each of them."""
    given = vars(options)
    has_workers = given.get("scheduler") or (given.get("jobs") or 1) > 1
    if not given.get("has_limits") or options.memory_limit is None or has_workers:
        return nullcontext()
    from carom.machine.memory import capped

    return capped(options.memory_limit + (METER_MEGABYTES if sys.stderr.isatty() else 0))


def _replace_closed_streams() -> None:
    """Stand in for a closed stream: input is empty, messages are lost, and output fails."""
    for name, mode, access in (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, closefd=False))
