"""A learner's program, ready to be asked about boards.

A harness reads one request a line: the rules' name, then the rows. It replies with tagged lines:

    importing N, running N   it is about to run top-level statement N
    ready, no-solution       it has loaded the file
    load-error LINE TEXT     the file does not load
    answer TEXT              what `solution` returned
    crash LINE TEXT, memory  why it did not return. LINE is 0 if it is not known.
"""

import re
import signal
import time
from pathlib import Path
from typing import Literal, NamedTuple, Self

from carom.formats.grid_writer import rows_of
from carom.judge.child import Child, Reply
from carom.judge.languages import LoadError, build
from carom.judge.source import Source
from carom.model.puzzle import Puzzle

START_SECONDS = 30
STATEMENT_SECONDS = 2  # a top-level statement that takes longer is left out
MAX_STUCK = 8


class Limits(NamedTuple):
    """For one board."""

    seconds: float = 5
    megabytes: float = 1024


class Outcome(NamedTuple):
    """`value` is what was returned, as text unless it is a whole number; or else the error."""

    kind: Literal["answer", "crash", "timeout", "memory"]
    value: int | str | None = None
    line: int | None = None
    seconds: float = 0.0

    @property
    def ran_out(self) -> bool:
        return self.kind in ("timeout", "memory")


class Program:
    def __init__(self, source: Source, rules: str | None, folder: Path, limits: Limits) -> None:
        self.rules, self.folder, self.limits = rules, folder, limits
        self.build = build(source, rules, folder, limits.megabytes)
        self.one_board = self.build.one_board
        self.stuck: list[str] = []
        self.child: Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> Child:
        """A fresh process. Where a top-level statement hangs, it starts again without that one."""
        while True:
            self.stop()
            command, (seconds, megabytes) = [*self.build.command, *self.stuck], self.limits
            self.child = Child(command, self.folder, megabytes, 120 + seconds, self.build.settings)
            statement, reply = None, self.child.receive(START_SECONDS)
            while reply.kind in ("importing", "running"):
                statement = reply.text if reply.kind == "running" else None
                reply = self.child.receive(STATEMENT_SECONDS if statement else START_SECONDS)
            if reply.kind == "ready":
                return self.child
            _raise_if_unloadable(reply)
            if statement is None or len(self.stuck) == MAX_STUCK:
                cause = _last_words(self.child) if reply.kind == "exit" else reply.kind
                raise LoadError(None, f"it did not get as far as the first board ({cause})")
            self.stuck.append(statement)

    def stop(self) -> None:
        if self.child:
            self.child.close()
            self.child = None

    def run(self, puzzle: Puzzle, seconds: float, fresh: bool = False) -> Outcome:
        child = self.start() if fresh or not self.child else self.child
        began = time.perf_counter()
        child.send(self._request(puzzle))
        reply = child.receive(seconds)
        outcome = _outcome(reply, child)._replace(seconds=time.perf_counter() - began)
        if self.one_board or reply.kind not in ("answer", "crash"):
            self.stop()
        return outcome

    def with_line(self, puzzle: Puzzle, crash: Outcome) -> Outcome:
        find = self.build.find_line
        if crash.line or not find or not (found := find(self._request(puzzle))):
            return crash
        line, cause = found
        return crash._replace(line=line, value=f"{crash.value} ({cause})" if cause else crash.value)

    def _request(self, puzzle: Puzzle) -> str:
        return f"{self.rules} {' '.join(rows_of(puzzle))}"


def _outcome(reply: Reply, child: Child) -> Outcome:
    _raise_if_unloadable(reply)
    if reply.kind == "answer":
        whole = re.fullmatch(r"-?[0-9]+", reply.text)
        return Outcome("answer", int(reply.text) if whole else reply.text)
    if reply.kind == "crash":
        line, cause = _located(reply.text)
        return Outcome("crash", cause, line)
    if reply.kind == "timeout":
        return Outcome("timeout")
    if reply.kind == "memory" or "out of memory" in child.printed_text():
        return Outcome("memory")
    if reply.kind == "output":
        return Outcome("crash", "it printed more than 256 MB")
    place = re.search(r'learner\.txt", line (\d+)', child.printed_text())
    return Outcome("crash", _last_words(child), int(place[1]) if place else None)


def _raise_if_unloadable(reply: Reply) -> None:
    if reply.kind == "no-solution":
        raise LoadError
    if reply.kind == "load-error":
        raise LoadError(*_located(reply.text))


def _located(text: str) -> tuple[int | None, str]:
    line, _, cause = text.partition(" ")
    return int(line) or None if line.isdecimal() else None, cause


def _last_words(child: Child) -> str:
    code = child.exit_code()
    if code is not None and code < 0:
        return signal.strsignal(-code) or f"signal {-code}"
    return f"the program exited with code {code}"
