"""Help and usage errors in the user's language."""

import argparse

from carom.cli.output import translated
from carom.model.language import translate, users_language
from carom.model.messages import Message, joined

# What argparse itself may say about Carom's arguments. They are listed here to be translated.
ARGPARSE_MESSAGES = (
    Message("usage: "),
    Message("options"),
    Message("positional arguments"),
    Message("show this help message and exit"),
    Message("%(prog)s: error: %(message)s\n"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("unrecognized arguments: %s"),
    Message("the following arguments are required: %s"),
    Message("not allowed with argument %s"),
    Message("ignored explicit argument %r"),
    Message("expected one argument"),
    Message("expected at most one argument"),
    Message("expected at least one argument"),
    Message("ambiguous option: %(option)s could match %(matches)s"),
    Message("invalid %(type)s value: %(value)r"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
    Message("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
)


def translate_argparse() -> None:
    """argparse looks its messages up with gettext's `_`, which finds only compiled catalogues."""
    vars(argparse)["_"] = lambda text: translate(text, users_language())


class TranslatingFormatter(argparse.RawDescriptionHelpFormatter):
    """Translates the help only when it is shown, since loading a catalogue takes time."""

    def add_text(self, text: str | None) -> None:
        super().add_text(text and translated(text))

    def add_argument(self, action: argparse.Action) -> None:
        if action.help and action.help != argparse.SUPPRESS:
            action.help = translated(action.help).replace("%", "%%")
        super().add_argument(action)


def description_of(docstring: str) -> Message:
    """A command's docstring is its description, and may end in a list of examples."""
    text, heading, examples = docstring.partition("\n\nexamples:\n")
    if not heading:
        return Message(text)
    return joined([Message(text), "", Message("examples:"), examples], "\n")
