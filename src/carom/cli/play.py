"""Play, edit and share puzzles in the browser. The app needs no network, and serves only you.

examples:
  carom play
  carom play level.txt --port 8000 --no-browser"""

import errno
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable

from carom.cli import arguments
from carom.cli.output import say, warn
from carom.model.errors import PuzzleError
from carom.model.messages import Message, followed_by, system_reason
from carom.model.puzzle import Puzzle
from carom.pictures.compose import check_drawable
from carom.web.server import Server

USUAL_PORT = 8642  # always the same one if it is free, so that saved addresses open


def configure(parser: ArgumentParser) -> None:
    arguments.add_input(parser, nargs="?")
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help=Message("default: {default}; 0 takes any free one", default=USUAL_PORT),
    )
    parser.add_argument("--no-browser", action="store_true", help=Message("only print the address"))


def run(options: Namespace) -> Iterable[int]:
    first = None if options.input is None else arguments.one_puzzle(options, doubts=True)
    if first:
        check_drawable(first.board.rows, first.board.cols)
    with _listening(options.port, first) as server:
        print(say("Carom is at {url} until you press Ctrl-C.", url=server.url), flush=True)
        if not options.no_browser:  # a text browser would not return until it is closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return ()


def _listening(port: int | None, first: Puzzle | None) -> Server:
    wanted = USUAL_PORT if port is None else port
    try:
        return Server(wanted, first)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = Message("port {port} is in use", port=wanted)
        else:
            cause = Message(
                "port {port} is barred ({reason})", port=wanted, reason=system_reason(error)
            )
    if port is not None:
        raise PuzzleError(followed_by(cause, Message("choose another with {flag}", flag="--port")))
    warn(followed_by(cause, Message("the app takes another")))
    return Server(0, first)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) < 2**16):
        raise ArgumentTypeError(say("{text} is not a port from 0 to 65535", text=repr(text)))
    return int(text)
