"""`register`, and plug-ins that are one Python file."""

import sys
import traceback
from hashlib import sha256
from types import ModuleType
from typing import NamedTuple, TypeVar

from carom.contests import register_problem
from carom.contests.base import Problem
from carom.model.errors import PuzzleError, error_text, printable, quote
from carom.model.messages import Message, system_reason
from carom.rules import register_rules
from carom.rules.base import Rules

PlugIn = TypeVar("PlugIn", bound=type[Rules] | type[Problem])


def register(plug_in: PlugIn, /) -> PlugIn:
    """A class decorator that adds a rule set or a contest problem for this program alone."""
    if isinstance(plug_in, type) and issubclass(plug_in, Problem):
        register_problem(plug_in)
    elif isinstance(plug_in, type) and issubclass(plug_in, Rules):
        register_rules(plug_in)
    else:
        cause = Message(
            "{value} is no subclass of carom.Rules or carom.Problem", value=quote(plug_in)
        )
        raise PuzzleError(cause)
    return plug_in


class PlugInFile(NamedTuple):
    """A file that the user has named. A worker gets its text, so it needs no copy of the file."""

    path: str
    source: bytes
    module: str

    @classmethod
    def read(cls, path: str) -> "PlugInFile":
        try:
            with open(path, "rb") as file:
                source = file.read()
        except OSError as error:
            cause = Message("cannot be read: {reason}", reason=system_reason(error))
            raise PuzzleError(cause, source=printable(path)) from None
        return cls(path, source, f"carom_plug_in_{sha256(source).hexdigest()[:16]}")

    def load(self) -> None:
        """Run the file, and register each class in it that sets a `name` or an `id` of its own."""
        try:
            module = sys.modules.get(self.module) or self._run()
            own = [value for value in vars(module).values() if self._is_plug_in(value)]
            if not own:
                raise PuzzleError(
                    Message("it has no rule set with a name, and no problem with an id")
                )
            for plug_in in own:
                register(plug_in)
        except Exception as error:  # Somebody else's file can fail in any way.
            cause = error_text(error)
            if not isinstance(error, PuzzleError):
                cause = f"{type(error).__name__}: {cause}"
            line = self._line_of(error)
            raise PuzzleError(cause, line=line, source=printable(self.path)) from error

    def _run(self) -> ModuleType:
        module = sys.modules[self.module] = ModuleType(self.module)
        module.__file__ = self.path
        try:
            exec(compile(self.source, self.path, "exec"), vars(module))
        except BaseException:
            del sys.modules[self.module]
            raise
        return module

    def _is_plug_in(self, value: object) -> bool:
        if not isinstance(value, type) or value.__module__ != self.module:
            return False
        if issubclass(value, Rules):
            return "name" in vars(value)
        return issubclass(value, Problem) and "id" in vars(value)

    def _line_of(self, error: Exception) -> int | None:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.path]
        return lines[-1] if lines else getattr(error, "lineno", None)
