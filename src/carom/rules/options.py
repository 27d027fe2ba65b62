"""A rule that a puzzle may switch on. Declaring it makes a flag, a JSON key and a form's field."""

from typing import Any, NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.geometry import as_whole
from carom.model.messages import Message
from carom.model.pickling import pickled_from_carom
from carom.model.puzzle import Setting, as_switch


@pickled_from_carom
class Option(NamedTuple):
    """Without `values` it is a switch. Else it is a number from a range, or one of some words.

    A puzzle that does not set it has it off: false, 0, or the first of the words.
    """

    name: str
    label: str
    help: str = ""
    values: range | tuple[str, ...] = ()
    is_aim: bool = False  # A puzzle that has it on needs no goal.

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
            number = as_whole(value, self.name, self.name)
            if number in self.values:
                return number
            cause = Message(
                "{option} must be from {least} to {most}, not {value}",
                option=self.name,
                least=self.values[0],
                most=self.values[-1],
                value=quote(value),
            )
        else:
            word = value.strip().lower() if isinstance(value, str) else ""
            if word in self.values:
                return word
            cause = Message(
                "{option} must be one of {choices}, not {value}",
                option=self.name,
                choices=", ".join(self.values),
                value=quote(value),
            )
        raise PuzzleError(cause, field=self.name)


def advice_to_set(switch: str) -> Message:
    return Message("pass {flag} to set it", flag="--" + switch.replace("_", "-"))


def advice_to_drop(switch: str) -> Message:
    """The opposite of a flag --x is --no-x, and that of --no-x is --x."""
    opposite = switch.removeprefix("no_") if switch.startswith("no_") else f"no_{switch}"
    return Message("pass {flag} to drop it", flag="--" + opposite.replace("_", "-"))
