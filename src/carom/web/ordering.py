"""Puzzles that the app orders."""

from contextlib import nullcontext
from typing import Any

from carom import OrderNotMet, PuzzleError
from carom.api.designing import fill
from carom.design.order import Order
from carom.formats.json.record import to_record
from carom.model.messages import Message
from carom.pictures.compose import check_drawable
from carom.web.request import Request

MAX_PUZZLES = 100  # of one order
GENERATE_SECONDS = 20


def generated(request: Request) -> dict[str, Any]:
    """Each puzzle is sent as soon as it is made, so that a pack that is stopped is not lost."""
    switches = ("unique", "trap_free", "ramp", "lean", "catching_goal")
    wishes: dict[str, Any] = {key: request.get(key, False) for key in switches}
    wishes |= {key: request.get(key, "") or None for key in ("size", "moves", "symmetry", "like")}
    order = Order(
        request.get("kind", ""),
        robots=request.get("robots", 0) or None,
        tiles=request.get("tiles", list[str]()),
        options=request.get("options", dict[str, Any]()),
        wrong_turns=request.get("wrong_turns", 0),
        **wishes,
    )
    check_drawable(order.drafts.rows, order.drafts.cols)
    count = request.get("count", 1)
    if not 1 <= count <= MAX_PUZZLES:
        raise PuzzleError(Message("the app makes 1 to {most} puzzles at a time", most=MAX_PUZZLES))
    try:
        for puzzle in fill(order, count, None, GENERATE_SECONDS, nullcontext(), request.hung_up):
            request.tell({"progress": {"puzzle": to_record(puzzle)}})
    except OrderNotMet as miss:
        raise PuzzleError(miss.message) from miss
    return {"warnings": order.warnings}
