"""A learner's program inside a harness, wherever that runs.

The harness gets the input as a text, with an empty line between two arguments, and one request.
That has the kind of each argument, which is `strings`, `matrix` or `row`, or else `text` for
standard input. Then may follow `profile`, or `watch N`, which has a rewritten program keep a log
and reverse its Nth test. The harness replies with lines:

    importing N, running N   it is about to run top-level statement N
    left-out LINE TEXT       it does without that statement. TEXT is empty for a test.
    ready                    it has loaded the file
    load-error LINE TEXT     the file does not load
    no-solution              there is no such function for this kind of argument
    peak KILOBYTES           the most memory that a forked process held. Another reply follows.
    answer TEXT              what the function returned
    ended CODE               the program has ended, and its output can be read
    crash LINE TEXT, memory  why it did not. LINE is 0 if it is not known.
    busy LINE PERCENT LIST   the profile's busiest line, and 1 if that searches a list
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from carom.contests.sites import Limits
from carom.judge.running import Busiest, Call, Input, LoadError, Outcome
from carom.model.messages import Message

START_SECONDS = 30
STATEMENT_SECONDS = 2  # a top-level statement that takes longer is left out
WATCH_SECONDS = 3
MAX_STUCK = 8
KEPT_OUTPUT = 300
FAR_OVER = 1.25  # A site measures memory in its own way, so only so much more than its limit fails.
UNLOADABLE = ("no-solution", "load-error")


class Reply(NamedTuple):
    """A harness's line, or what happened instead: `timeout`, `memory`, `output` or `exit`."""

    kind: str
    text: str = ""


class Connection(Protocol):
    seconds: float  # that the harness has worked, in all

    def receive(self, seconds: float) -> Reply: ...

    def close(self) -> None: ...


Child = TypeVar("Child", bound=Connection)


class Harnessed(ABC, Generic[Child]):
    """A `Program`. Making one raises LoadError if it does not start."""

    def __init__(self, call: Call, limits: Limits, one_board: bool) -> None:
        self.function, self.limits, self.one_board = call.function, limits, one_board
        self.stuck: list[str] = []
        self.left_out: dict[int, str] = {}
        self.child: Child | None = None
        self.start()

    @abstractmethod
    def _connect(self) -> Child:
        """Start the harness, without the `stuck` statements."""

    @abstractmethod
    def _send(self, child: Child, request: str, text: str, seconds: float) -> None: ...

    @abstractmethod
    def _read(self, child: Child, name: str) -> str:
        """The "output" or the "log" of the last request."""

    @abstractmethod
    def _ending(self, child: Child) -> Outcome:
        """What it means that the harness has gone without a reply."""

    def start(self) -> Child:
        """A fresh harness. Where a top-level statement hangs, it starts again without that one."""
        while True:
            self.stop()
            self.megabytes = FAR_OVER * self.limits.megabytes
            self.child = child = self._connect()
            statement, reply = None, child.receive(START_SECONDS)
            while reply.kind in ("importing", "running", "left-out"):
                statement = reply.text if reply.kind == "running" else None
                if reply.kind == "left-out":
                    line, cause = _located(reply.text)
                    self.left_out[line or 0] = cause
                reply = child.receive(STATEMENT_SECONDS if statement else START_SECONDS)
            if reply.kind == "ready":
                return child
            if statement is None or len(self.stuck) == MAX_STUCK or reply.kind in UNLOADABLE:
                why = self._ending(child).value if reply.kind == "exit" else reply.kind
                self.stop()
                _raise_if_unloadable(reply)
                raise LoadError(
                    None, Message("it did not get as far as the first board ({cause})", cause=why)
                )
            self.stuck.append(statement)

    def stop(self) -> None:
        if self.child:
            self.child.close()
            self.child = None

    def run(self, given: Input, seconds: float, fresh: bool = False) -> Outcome:
        return self._run(given, seconds, fresh, "")[0]

    def watch(self, given: Input, reversed_test: int) -> tuple[Outcome, str]:
        outcome, child = self._run(given, WATCH_SECONDS, False, f" watch {reversed_test}")
        return outcome, self._read(child, "log")

    def busiest(self, given: Input) -> Busiest | None:
        return None

    def with_line(self, given: Input, crash: Outcome) -> Outcome:
        return crash

    def _run(self, given: Input, seconds: float, fresh: bool, wish: str) -> tuple[Outcome, Child]:
        has_same_limit = self.megabytes == FAR_OVER * self.limits.megabytes
        child = self.child if self.child and has_same_limit and not fresh else self.start()
        (request, text), began = request_for(given), child.seconds
        self._send(child, request + wish, text, seconds)
        reply = child.receive(seconds)
        if reply.kind == "peak":
            is_over = int(reply.text) > self.megabytes * 1024
            reply = Reply("memory") if is_over else child.receive(seconds)
        outcome = self._outcome(reply, child)._replace(seconds=child.seconds - began)
        if self.one_board or reply.kind not in ("answer", "ended", "crash"):
            self.stop()
        return outcome, child

    def _outcome(self, reply: Reply, child: Child) -> Outcome:
        _raise_if_unloadable(reply)
        if reply == ("ended", "0") and not self.function:
            return self._printed(child)
        if reply.kind == "answer":
            return Outcome("answer", reply.text)
        if reply.kind == "ended":
            return Outcome("crash", Message("the program exited with code {code}", code=reply.text))
        if reply.kind == "crash":
            line, cause = _located(reply.text)
            return Outcome("crash", cause, line)
        if reply.kind == "timeout":
            return Outcome("timeout")
        if reply.kind == "memory":
            return Outcome("memory")
        if reply.kind == "output":
            return Outcome("crash", Message("it printed more than 256 MB"))
        return self._ending(child)

    def _printed(self, child: Child) -> Outcome:
        """The end of the output, where the answer is."""
        output = self._read(child, "output").strip()
        return Outcome("answer", f"…{output[-KEPT_OUTPUT:]}" if output[KEPT_OUTPUT:] else output)


def request_for(given: Input) -> tuple[str, str]:
    """The kinds of the arguments, and their text."""
    if isinstance(given, str):
        return "text", given
    kinds, texts = zip(*map(_as_text, given), strict=True)
    return ",".join(kinds), "\n".join(texts)


def _as_text(argument: list[Any]) -> tuple[str, str]:
    if isinstance(argument[0], str):
        return "strings", "".join(f"{row}\n" for row in argument)
    kind, rows = ("matrix", argument) if isinstance(argument[0], list) else ("row", [argument])
    return kind, "".join(" ".join(map(str, row)) + "\n" for row in rows)


def _raise_if_unloadable(reply: Reply) -> None:
    if reply.kind in UNLOADABLE:
        raise LoadError(*_located(reply.text)) if reply.text else LoadError()


def _located(text: str) -> tuple[int | None, str]:
    line, _, cause = text.partition(" ")
    return int(line) if line.isdecimal() and int(line) > 0 else None, cause
