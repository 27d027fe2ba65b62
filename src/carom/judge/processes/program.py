"""A learner's program, ready to be asked about boards.

The input lies in the file `carom.in`, with an empty line between two arguments. A harness reads one
request a line. It has the kind of each argument, which is `strings`, `matrix` or `row`, or else
`text` for standard input. Then may follow `profile`, or `watch N`, which has a rewritten program
log to `carom.log` and reverse its Nth test. The harness replies with tagged lines:

    importing N, running N   it is about to run top-level statement N
    left-out LINE TEXT       it does without that statement. TEXT is empty for a test.
    ready                    it has loaded the file
    load-error LINE TEXT     the file does not load
    no-solution              there is no such function for this kind of argument
    peak KILOBYTES           the most memory that a forked process held. Another reply follows.
    answer TEXT              what the function returned
    ended CODE               the program has ended, and its output is in `carom.out`
    crash LINE TEXT, memory  why it did not. LINE is 0 if it is not known.
    busy LINE PERCENT LIST   the profile's busiest line, and 1 if that searches a list
"""

import re
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from carom.contests.sites import Limits
from carom.judge.processes.child import Child, Reply
from carom.judge.processes.languages import build
from carom.judge.running import Busiest, Call, Input, LoadError, Outcome
from carom.judge.source import Source
from carom.model.messages import Message

START_SECONDS = 30
STATEMENT_SECONDS = 2  # a top-level statement that takes longer is left out
PROFILE_SECONDS = 4
MAX_STUCK = 8
KEPT_OUTPUT = 300
WATCH_SECONDS = 3
FAR_OVER = 1.25  # A site measures memory in its own way, so only so much more than its limit fails.


class Process:
    """A `Program` that runs in a child process. Raises LoadError if it does not start."""

    def __init__(
        self, folder: Path, source: Source, call: Call, limits: Limits, is_watched: bool
    ) -> None:
        self.function, self.limits = call.function, limits
        self.folder = Path(mkdtemp(dir=folder))
        self.build = build(source, call, self.folder, is_watched)
        self.one_board = self.build.one_board
        self.stuck: list[str] = []
        self.left_out: dict[int, str] = {}
        self.child: Child | None = None
        self.start()

    def start(self) -> Child:
        """A fresh process. Where a top-level statement hangs, it starts again without that one."""
        while True:
            self.stop()
            seconds, megabytes = self.limits
            self._megabytes = most = FAR_OVER * megabytes
            command = [*self.build.command(most), *self.stuck]
            self.child = Child(command, self.folder, most, 600 + seconds, self.build.settings)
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

    def run(self, given: Input, seconds: float, fresh: bool = False, wish: str = "") -> Outcome:
        has_same_limit = self._megabytes == FAR_OVER * self.limits.megabytes
        child = self.child if self.child and has_same_limit and not fresh else self.start()
        began = child.seconds
        child.send(f"{self._lay_out(given)} {wish}".strip())
        reply = child.receive(seconds)
        if reply.kind == "peak":
            is_over = int(reply.text) > self._megabytes * 1024
            reply = Reply("memory") if is_over else child.receive(seconds)
        outcome = self._outcome(reply, child)._replace(seconds=child.seconds - began)
        if self.one_board or reply.kind not in ("answer", "ended", "crash"):
            self.stop()
        return outcome

    def watch(self, given: Input, reversed_test: int) -> tuple[Outcome, str]:
        log = self.folder / "carom.log"
        log.unlink(missing_ok=True)
        outcome = self.run(given, WATCH_SECONDS, wish=f"watch {reversed_test}")
        return outcome, log.read_text("ascii") if log.exists() else ""

    def busiest(self, given: Input) -> Busiest | None:
        if not self.build.can_profile:
            return None
        child = self.start()
        child.send(f"{self._lay_out(given)} profile")
        reply = child.receive(PROFILE_SECONDS)
        self.stop()
        found = Busiest(*map(int, reply.text.split())) if reply.kind == "busy" else None
        return found if found and found.line else None

    def with_line(self, given: Input, crash: Outcome) -> Outcome:
        find = self.build.find_line
        if crash.line or not find or not (found := find(self._lay_out(given))):
            return crash
        line, cause = found
        return crash._replace(line=line, value=f"{crash.value} ({cause})" if cause else crash.value)

    def _lay_out(self, given: Input) -> str:
        """Write the board, and return its request."""
        if isinstance(given, str):
            kind, text = "text", given
        else:
            kinds, texts = zip(*map(_as_text, given), strict=True)
            kind, text = ",".join(kinds), "\n".join(texts)
        for name in ("carom.in", "carom.out"):  # emptying a file would make the disk write it first
            with suppress(OSError):
                (self.folder / name).unlink()
        (self.folder / "carom.in").write_bytes(text.encode())
        return kind

    def _outcome(self, reply: Reply, child: Child) -> Outcome:
        _raise_if_unloadable(reply)
        has_ended = reply == ("ended", "0") or (reply.kind == "exit" and child.exit_code() == 0)
        if has_ended and not self.function:
            return Outcome("answer", self._printed())
        if reply.kind == "answer":
            return Outcome("answer", reply.text)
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


def _as_text(argument: list[Any]) -> tuple[str, str]:
    """Its kind, and its lines."""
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


def _last_words(child: Child) -> str:
    code = child.exit_code()
    if code is not None and code < 0:
        return signal.strsignal(-code) or f"signal {-code}"
    return Message("the program exited with code {code}", code=code)
