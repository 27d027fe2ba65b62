"""What the judge needs from a running program, be it in a process or in a browser's worker."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol

from carom.contests.sites import Limits
from carom.judge.source import Source

Input = str | list[Any]  # the text on standard input, or the function's arguments


class LoadError(Exception):
    """The file does not compile or start. Without a cause, it has no fitting function."""

    def __init__(self, line: int | None = None, cause: str | None = None) -> None:
        super().__init__(cause)
        self.line, self.cause = line or None, cause


class Call(NamedTuple):
    """How a file is used. Without a `function`, it is run whole."""

    function: str | None = None
    arguments: int = 1
    imports_library: bool = False


class Outcome(NamedTuple):
    """`value` is the answer, as text unless it is a whole number; or else the error."""

    kind: Literal["answer", "crash", "timeout", "memory"]
    value: int | str | None = None
    line: int | None = None
    seconds: float = 0.0
    has_extra_output: bool = False

    @property
    def ran_out(self) -> bool:
        return self.kind in ("timeout", "memory")


class Busiest(NamedTuple):
    line: int
    percent: int
    searches_list: int


class Program(Protocol):
    left_out: dict[int, str]  # the top-level statements, by line: why, or "" for a test
    one_board: bool  # whether each board needs a fresh start
    limits: Limits

    def run(self, given: Input, seconds: float, fresh: bool = False) -> Outcome:
        """An answer's value is still the text that was returned or printed."""

    def watch(self, given: Input, reversed_test: int) -> tuple[Outcome, str]:
        """Run a program that was rewritten for tracing, and return its log too."""

    def busiest(self, given: Input) -> Busiest | None: ...

    def with_line(self, given: Input, crash: Outcome) -> Outcome: ...

    def stop(self) -> None: ...


# It takes a source, a call, the limits, and whether the source was rewritten for tracing.
Launch = Callable[[Source, Call, Limits, bool], Program]
