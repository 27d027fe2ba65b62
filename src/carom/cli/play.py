"""Play, edit and share puzzles in the browser. The app needs no network, and serves only you.

examples:
  carom play
  carom play level.txt --port 8000 --no-browser"""

import errno
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from carom.api.drawing import check_drawable
from carom.cli import arguments
from carom.cli.output import warn
from carom.model.errors import PuzzleError
from carom.model.puzzle import Puzzle
from carom.web.server import Server

USUAL_PORT = 8642  # always the same one if it is free, so that saved addresses open


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser, nargs="?")
    parser.add_argument(
        "--port", type=_port, metavar="N", help=f"default: {USUAL_PORT}; 0 takes any free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(options: Namespace) -> int:
    first = None if options.input is None else arguments.one_puzzle(options)
    if first:
        check_drawable(first.board.rows, first.board.cols)
    with _listening(options.port, first) as server:
        print(f"Carom is at {server.url} until you press Ctrl-C.", flush=True)
        if not options.no_browser:  # a text browser would not return until it is closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return 0


def _listening(port: int | None, first: Puzzle | None) -> Server:
    try:
        return Server(USUAL_PORT if port is None else port, first)
    except OSError as error:
        state = "is in use" if error.errno == errno.EADDRINUSE else f"is barred ({error.strerror})"
        if port is not None:
            raise PuzzleError(f"port {port} {state}; choose another with --port") from None
        warn(f"port {USUAL_PORT} {state}, so the app takes another")
        return Server(0, first)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) < 2**16):
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
