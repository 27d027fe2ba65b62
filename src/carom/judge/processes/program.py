"""A harness in a child process. Its input, output and log are files in a folder of its own."""

import re
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from carom.contests.sites import Limits
from carom.judge.harnessed import Harnessed, request_for
from carom.judge.processes.child import Child
from carom.judge.processes.languages import build
from carom.judge.running import Busiest, Call, Input, Outcome
from carom.judge.source import Source
from carom.model.messages import Message

PROFILE_SECONDS = 4
BACKSTOP_SECONDS = 600  # for all the boards of one process
FILES = {"input": "carom.in", "output": "carom.out", "log": "carom.log"}
MOST_READ = {"output": 2**16, "log": 2**26}  # bytes, from the end


class Process(Harnessed[Child]):
    def __init__(
        self, folder: Path, source: Source, call: Call, limits: Limits, is_watched: bool
    ) -> None:
        self.folder = Path(mkdtemp(dir=folder))
        self.build = build(source, call, self.folder, is_watched)
        super().__init__(call, limits, self.build.one_board)

    def busiest(self, given: Input) -> Busiest | None:
        if not self.build.can_profile:
            return None
        child = self.start()
        request, text = request_for(given)
        self._send(child, f"{request} profile", text, PROFILE_SECONDS)
        reply = child.receive(PROFILE_SECONDS)
        self.stop()
        found = Busiest(*map(int, reply.text.split())) if reply.kind == "busy" else None
        return found if found and found.line else None

    def with_line(self, given: Input, crash: Outcome) -> Outcome:
        if crash.line or not self.build.find_line:
            return crash
        request, text = request_for(given)
        self._lay_out(text)
        if not (found := self.build.find_line(request)):
            return crash
        line, cause = found
        return crash._replace(line=line, value=f"{crash.value} ({cause})" if cause else crash.value)

    def _connect(self) -> Child:
        command = [*self.build.command(self.megabytes), *self.stuck]
        seconds = BACKSTOP_SECONDS + self.limits.seconds
        return Child(command, self.folder, self.megabytes, seconds, self.build.settings)

    def _send(self, child: Child, request: str, text: str, seconds: float) -> None:
        self._lay_out(text)
        child.send(request)

    def _lay_out(self, text: str) -> None:
        for name in FILES.values():  # Emptying a file would make the disk write it first.
            with suppress(OSError):
                (self.folder / name).unlink()
        (self.folder / FILES["input"]).write_bytes(text.encode())

    def _read(self, child: Child, name: str) -> str:
        with suppress(OSError), open(self.folder / FILES[name], "rb") as file:
            file.seek(max(0, file.seek(0, 2) - MOST_READ[name]))
            return file.read().decode(errors="replace")
        return ""

    def _ending(self, child: Child) -> Outcome:
        code, printed = child.exit_code(), child.printed_text()
        if code == 0 and not self.function:
            return self._printed(child)
        if "out of memory" in printed:
            return Outcome("memory")
        cause: str = Message("the program exited with code {code}", code=code)
        if code is not None and code < 0:
            cause = signal.strsignal(-code) or f"signal {-code}"
        place = re.search(r'learner\.txt", line (\d+)', printed)
        return Outcome("crash", cause, int(place[1]) if place else None)
