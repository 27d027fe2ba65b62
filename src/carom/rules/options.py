"""A rule that a puzzle may switch on. Declaring it makes a flag, a JSON key and a form's field."""

from typing import Any, NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.geometry import as_whole
from carom.model.puzzle import Setting, as_switch


class Option(NamedTuple):
    """Without `values` it is a switch. Else it is a number from a range, or one of some words.

    A puzzle that does not set it has it off: false, 0, or the first of the words.
    """

    name: str
    label: str
    help: str = ""
    values: range | tuple[str, ...] = ()

    @property
    def default(self) -> Setting:
        return self.values[0] if self.values else False

    def read(self, value: Any) -> Setting:
        """The value, also as it is typed. Raises PuzzleError if the option cannot take it."""
        if not self.values:
            return as_switch(value, self.name)
        if value is None:
            return self.default
        if isinstance(self.values, range):
            setting: Setting = as_whole(value, self.name, self.name)
            wanted = f"from {self.values[0]} to {self.values[-1]}"
        else:
            setting = value.strip().lower() if isinstance(value, str) else ""
            wanted = f"one of {', '.join(self.values)}"
        if setting not in self.values:
            raise PuzzleError(f"{self.name} must be {wanted}, not {quote(value)}", field=self.name)
        return setting
