"""A learner's program, ready to be asked about boards.

The board lies in the file `carom.in`. A harness reads one request a line: the kind of argument,
which is `strings`, `matrix`, or `text` for standard input, and perhaps `profile`. It replies with
tagged lines:

    importing N, running N   it is about to run top-level statement N
    left-out LINE TEXT       it does without that statement. TEXT is empty for a test.
    ready                    it has loaded the file
    load-error LINE TEXT     the file does not load
    no-solution              there is no such function for this kind of argument
    answer TEXT              what the function returned
    ended CODE               the program has ended, and its output is in `carom.out`
    crash LINE TEXT, memory  why it did not. LINE is 0 if it is not known.
    busy LINE PERCENT LIST   the profile's busiest line, and 1 if that searches a list
"""

import re
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from carom.contests.base import Given
from carom.judge.child import Child, Reply
from carom.judge.languages import LoadError, build
from carom.judge.source import Source
from carom.model.messages import Message

START_SECONDS = 30
STATEMENT_SECONDS = 2  # a top-level statement that takes longer is left out
PROFILE_SECONDS = 4
MAX_STUCK = 8
KEPT_OUTPUT = 300


class Limits(NamedTuple):
    """For one board."""

    seconds: float = 5
    megabytes: float = 1024


class Outcome(NamedTuple):
    """`value` is the answer, as text unless it is a whole number; or else the error."""

    kind: Literal["answer", "crash", "timeout", "memory"]
    value: int | str | None = None
    line: int | None = None
    seconds: float = 0.0

    @property
    def ran_out(self) -> bool:
        return self.kind in ("timeout", "memory")


class Busiest(NamedTuple):
    line: int
    percent: int
    searches_list: int


class Program:
    """It calls the `function`, or without one runs the whole file on standard input."""

    def __init__(self, source: Source, function: str | None, folder: Path, limits: Limits) -> None:
        self.function, self.folder, self.limits = function, folder, limits
        self.build = build(source, function, folder, limits.megabytes)
        self.one_board = self.build.one_board
        self.stuck: list[str] = []
        self.left_out: dict[int, str] = {}
        self.child: Child | None = None

    def start(self) -> Child:
        """A fresh process. Where a top-level statement hangs, it starts again without that one."""
        while True:
            self.stop()
            command, (seconds, megabytes) = [*self.build.command, *self.stuck], self.limits
            self.child = Child(command, self.folder, megabytes, 120 + seconds, self.build.settings)
            statement, reply = None, self.child.receive(START_SECONDS)
            while reply.kind in ("importing", "running", "left-out"):
                statement = reply.text if reply.kind == "running" else None
                if reply.kind == "left-out":
                    line, cause = _located(reply.text)
                    self.left_out[line or 0] = cause
                reply = self.child.receive(STATEMENT_SECONDS if statement else START_SECONDS)
            if reply.kind == "ready":
                return self.child
            if statement is None or len(self.stuck) == MAX_STUCK or reply.kind in UNLOADABLE:
                cause = _last_words(self.child) if reply.kind == "exit" else reply.kind
                self.stop()
                _raise_if_unloadable(reply)
                raise LoadError(
                    None, Message("it did not get as far as the first board ({cause})", cause=cause)
                )
            self.stuck.append(statement)

    def stop(self) -> None:
        if self.child:
            self.child.close()
            self.child = None

    def run(self, given: Given, seconds: float, fresh: bool = False) -> Outcome:
        child = self.start() if fresh or not self.child else self.child
        request, began = self._lay_out(given), time.perf_counter()
        child.send(request)
        reply = child.receive(seconds)
        outcome = self._outcome(reply, child)._replace(seconds=time.perf_counter() - began)
        if self.one_board or reply.kind not in ("answer", "ended", "crash"):
            self.stop()
        return outcome

    def busiest(self, given: Given) -> Busiest | None:
        if not self.build.can_profile:
            return None
        child = self.start()
        child.send(f"{self._lay_out(given)} profile")
        reply = child.receive(PROFILE_SECONDS)
        self.stop()
        found = Busiest(*map(int, reply.text.split())) if reply.kind == "busy" else None
        return found if found and found.line else None

    def with_line(self, given: Given, crash: Outcome) -> Outcome:
        find = self.build.find_line
        if crash.line or not find or not (found := find(self._lay_out(given))):
            return crash
        line, cause = found
        return crash._replace(line=line, value=f"{crash.value} ({cause})" if cause else crash.value)

    def _lay_out(self, given: Given) -> str:
        """Write the board, and return its request."""
        if isinstance(given, str):
            kind, text = "text", given
        else:
            kind = "strings" if isinstance(given[0], str) else "matrix"
            lines = (r if isinstance(r, str) else " ".join(map(str, r)) for r in given)
            text = "\n".join([*lines, ""])
        for name in ("carom.in", "carom.out"):  # emptying a file would make the disk write it first
            with suppress(OSError):
                (self.folder / name).unlink()
        (self.folder / "carom.in").write_bytes(text.encode())
        return kind

    def _outcome(self, reply: Reply, child: Child) -> Outcome:
        _raise_if_unloadable(reply)
        has_ended = reply == ("ended", "0") or (reply.kind == "exit" and child.exit_code() == 0)
        if has_ended and not self.function:
            return _answer(self._printed())
        if reply.kind == "answer":
            return _answer(reply.text)
        if reply.kind == "ended":
            return Outcome("crash", Message("the program exited with code {code}", code=reply.text))
        if reply.kind == "crash":
            line, cause = _located(reply.text)
            return Outcome("crash", cause, line)
        if reply.kind == "timeout":
            return Outcome("timeout")
        if reply.kind == "memory" or "out of memory" in child.printed_text():
            return Outcome("memory")
        if reply.kind == "output":
            return Outcome("crash", Message("it printed more than 256 MB"))
        place = re.search(r'learner\.txt", line (\d+)', child.printed_text())
        return Outcome("crash", _last_words(child), int(place[1]) if place else None)

    def _printed(self) -> str:
        """The end of the output, where the answer is."""
        with suppress(OSError), open(self.folder / "carom.out", "rb") as file:
            skipped = file.seek(max(0, file.seek(0, 2) - KEPT_OUTPUT))
            ending = file.read().decode(errors="replace").strip()
            return f"…{ending}" if skipped else ending
        return ""


UNLOADABLE = ("no-solution", "load-error")


def _answer(text: str) -> Outcome:
    return Outcome("answer", int(text) if re.fullmatch(r"-?[0-9]+", text) else text)


def _raise_if_unloadable(reply: Reply) -> None:
    if reply.kind in UNLOADABLE:
        raise LoadError(*_located(reply.text)) if reply.text else LoadError()


def _located(text: str) -> tuple[int | None, str]:
    line, _, cause = text.partition(" ")
    return int(line) if line.isdecimal() and int(line) > 0 else None, cause


def _last_words(child: Child) -> str:
    code = child.exit_code()
    if code is not None and code < 0:
        return signal.strsignal(-code) or f"signal {-code}"
    return Message("the program exited with code {code}", code=code)
