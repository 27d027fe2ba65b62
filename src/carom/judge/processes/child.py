"""A child process under limits on its time, memory and output. This is no sandbox."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from carom.judge.harnessed import Reply

TAG = b"\x1ecarom "
TICK = 0.03  # seconds between two looks at the child's time and memory
LEAST_STALL = (
    2.0  # A child that uses no processor for so long is waiting, and not just crowded out.
)
STALL_CPU_SECONDS = 0.05  # A virtual machine's own threads use a little all the time.
KEPT_OUTPUT = 2**16
MAX_OUTPUT = 2**28  # between two requests. A harness drops what is printed in the usual ways.
MAX_FILE = 2**28


class Child:
    def __init__(
        self,
        command: Sequence[str | Path],
        folder: Path,
        megabytes: float,
        cpu_seconds: float,
        settings: Mapping[str, str] | None = None,
    ) -> None:
        self.megabytes = megabytes
        self.replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        self.output, self.printed = bytearray(), 0
        self.process = subprocess.Popen(
            command,
            bufsize=0,
            cwd=folder,
            env={**os.environ, **(settings or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self.head = psutil.Process(self.process.pid)
        self.seconds = 0.0  # of processor time, in all
        _set_backstops(self.process.pid, cpu_seconds)
        self.guard = _guard(self.process.pid)
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def send(self, line: str) -> None:
        assert self.process.stdin
        self.output, self.printed = bytearray(), 0
        with suppress(OSError):  # it has ended, which `receive` reports
            self.process.stdin.write(f"{line}\n".encode())

    def receive(self, seconds: float) -> Reply:
        """Wait for up to that much processor time, so that a busy machine changes no outcome.

        A child that sleeps or is blocked is charged the time on the clock.
        """
        began = self.seconds
        active_at, seconds_then, ended = time.monotonic(), began, False
        while True:
            with suppress(queue.Empty):
                reply = self.replies.get(timeout=TICK)
                is_swollen = self._measure([self.head]) > self.megabytes * 2**20
                return Reply("memory") if is_swollen else reply
            if self._measure(self._family()) > self.megabytes * 2**20:
                return Reply("memory")
            if ended:  # a process that it started holds the pipe open
                return Reply("exit")
            ended = self.process.poll() is not None
            if self.seconds > seconds_then + STALL_CPU_SECONDS:
                active_at, seconds_then = time.monotonic(), self.seconds
            if time.monotonic() - active_at > max(seconds, LEAST_STALL):
                self.seconds = began + seconds
                return Reply("timeout")
            if self.seconds - began >= seconds and not ended:
                return Reply("timeout")

    def printed_text(self) -> str:
        return self.output.decode(errors="replace")

    def exit_code(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        return self.process.returncode

    def close(self) -> None:
        """End the child, and all that it started."""
        family = self._family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in family:  # those that left the group, and everything on Windows
            with suppress(psutil.Error):
                member.kill()
        if self.guard and self.guard.returncode is None:
            self.guard.kill()
            self.guard.communicate()
        self.process.wait()
        assert self.process.stdin
        self.process.stdin.close()

    def _family(self) -> list[psutil.Process]:
        if self.process.returncode is None:
            with suppress(psutil.Error):
                return [self.head, *self.head.children(recursive=True)]
        return []

    def _measure(self, members: list[psutil.Process]) -> int:
        """Update `seconds`, and return the most memory that one of them holds."""
        seconds, most_bytes = 0.0, 0
        for member in members:
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:4])  # with the children that it has waited for
                most_bytes = max(most_bytes, member.memory_info().rss)
        self.seconds = max(self.seconds, seconds)
        return most_bytes

    def _listen(self) -> None:
        assert self.process.stdout
        pending = b""
        with self.process.stdout as stream:
            while self.printed <= MAX_OUTPUT and (chunk := stream.read(2**16)):
                self.printed += len(chunk)
                self.output += chunk[: KEPT_OUTPUT - len(self.output)]
                whole, _, pending = (pending + chunk).rpartition(b"\n")
                pending = pending[:KEPT_OUTPUT]
                for part in whole.split(TAG)[1:]:
                    line = part.partition(b"\n")[0].decode(errors="replace").strip()
                    self.replies.put(Reply(*line.split(" ", 1)))
            self.replies.put(Reply("output" if self.printed > MAX_OUTPUT else "exit"))


def _guard(group: int) -> "subprocess.Popen[bytes] | None":
    """A shell that ends that process group once the judge is gone, even if it was killed."""
    if sys.platform == "win32":
        return None
    command, nowhere = ["/bin/sh", "-c", f"read _; kill -s KILL -- -{group}"], subprocess.DEVNULL
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True
    )


def _set_backstops(pid: int, cpu_seconds: float) -> None:
    """Limits that hold even for a process that leaves its group."""
    if sys.platform == "linux":
        import resource

        limits = {
            resource.RLIMIT_CPU: int(min(cpu_seconds, 10**6)),
            resource.RLIMIT_FSIZE: MAX_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for which, limit in limits.items():
            with suppress(OSError, ValueError):
                resource.prlimit(pid, which, (limit, limit))
