"""From a request to the lines of its answer, in the page's language, whatever carries them."""

import json
from collections.abc import Callable
from http import HTTPStatus
from threading import Event
from typing import Any

from carom import PuzzleError
from carom.model.language import LANGUAGES, render
from carom.model.limits import Flag
from carom.model.messages import Message, joined
from carom.search.budget import STOPS, reason_for, stop_message
from carom.web import routes
from carom.web.request import Request, Wait

Json = dict[str, Any]
Send = Callable[[str, HTTPStatus], None]
FIELDS = {"--legend": Message("Legend"), "--rules": Message("Rules")}  # the page's, by their flags


def answer(
    route: Callable[[Request], Json], data: str | bytes, hung_up: Flag, send: Send, wait: Wait
) -> None:
    """Any number of `progress` lines are sent, and then the result or an `error`."""
    language = "en"

    def tell(line: Json, status: HTTPStatus = HTTPStatus.OK) -> None:
        for holder in (line, *line.get("actions", ())):
            for key in holder.keys() & {"error", "warning", "why"}:
                holder[key] = holder[key] and _for_the_page(holder[key], language)
        if line.get("warnings"):
            line["warnings"] = [_for_the_page(note, language) for note in line["warnings"]]
        send(json.dumps(line), status)

    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        tell({"error": Message("the request is not JSON")}, HTTPStatus.BAD_REQUEST)
        return
    if isinstance(body, dict) and body.get("language") in LANGUAGES:
        language = body["language"]
    try:
        tell(route(Request(body, hung_up, tell, wait)))
    except PuzzleError as error:
        place = {"line": error.line, "column": error.column}
        tell({"error": error.message, **place}, HTTPStatus.BAD_REQUEST)
    except STOPS as stop:
        reason = reason_for(stop)
        tell({"error": stop_message(reason), "stopped": reason})


def in_worker(name: str, text: str, send: Callable[[str], None], wait: Wait) -> None:
    """For the static site. Its page stops a search by ending the worker, so it never hangs up."""
    route = (routes.QUICK | routes.SEARCHES)[name]
    answer(route, text, Event(), lambda line, status: send(line), wait)


def _for_the_page(message: str, language: str) -> str:
    return render(message, language, _without_flags)


def _without_flags(hint: Message) -> Message | None:
    """The page has no flags. It has fields for two of them, and advice on the rest is left out."""
    if "flag" not in hint.arguments:
        return None if "--problem" in hint else hint
    if field := FIELDS.get(hint.arguments["flag"]):
        arguments = hint.arguments | {"flag": joined(["“", field, "”"], "")}
        return Message(hint.id, hint=hint.hint, **arguments)
    return None
