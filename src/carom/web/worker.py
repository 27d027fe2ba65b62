"""The app's routes inside a browser's worker, where the static site runs them under Pyodide."""

from collections.abc import Callable
from threading import Event

from carom.web import routes
from carom.web.answer import answer


def handle(name: str, text: str, send: Callable[[str], None]) -> None:
    """The page stops a search by ending the worker, so nothing ever hangs up here."""
    answer((routes.QUICK | routes.SEARCHES)[name], text, Event(), lambda line, status: send(line))
