"""A message for a person, as a value that can be put into any language later."""

import errno
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, Self

from carom.model.pickling import pickled_from_carom


@pickled_from_carom
class Message(str):
    """A sentence with its arguments. As a string, it is the sentence in English.

    `id` is the whole sentence with a `{field}` for each argument, and is the key of its
    translation. An id without arguments is taken as it is, braces included. `context` tells two
    equal ids apart, as in gettext. `hint` is advice on what to do, which follows the sentence.

    An argument that is itself a Message, such as the term "a block", is translated too. Any other
    argument is never changed, so a user's text stays as it was written.
    """

    id: str
    context: str | None
    arguments: dict[str, Any]
    hint: "Message | None"

    def __new__(
        cls,
        id: str,
        /,
        *,
        hint: "Message | None" = None,
        context: str | None = None,
        **arguments: Any,
    ) -> Self:
        english = id.format_map(arguments) if arguments else id
        message = super().__new__(cls, english if hint is None else f"{english}; {hint}")
        message.id = id
        message.context = context
        message.arguments = arguments
        message.hint = hint
        return message

    def __reduce__(self) -> tuple[Callable[..., "Message"], tuple[str]]:
        rebuild = partial(Message, hint=self.hint, context=self.context, **self.arguments)
        return rebuild, (self.id,)


def as_message(text: str) -> Message:
    """Make a Message of a plain sentence or term, such as one that a plug-in gives."""
    return text if isinstance(text, Message) else Message(text)


def joined(parts: Iterable[object], separator: str = ", ") -> Message:
    """Put items in a list, or whole sentences one after another."""
    items: dict[str, Any] = {f"item{number}": part for number, part in enumerate(parts)}
    template = separator.join(f"{{{name}}}" for name in items)
    return Message(template, **items)


def followed_by(first: str, second: Message) -> Message:
    """Put a second sentence after the first, in the way that a hint follows its message."""
    only_the_first = "{first}"
    return Message(only_the_first, first=as_message(first), hint=second)


def either(choices: Iterable[object]) -> Message:
    """List the choices, as in "up, down or left"."""
    *others, last = choices
    if not others:
        return joined([last])
    return Message("{others} or {last}", others=joined(others), last=last)


def labelled(label: object, message: str) -> Message:
    """Put a place or a name before a message, with a colon. A label of None is left out."""
    if label is None:
        return as_message(message)
    return joined([label, as_message(message)], ": ")


@lru_cache(256)
def robot_name(name: str) -> Message:
    """A robot's name as a term. Only the names that are colours have translations."""
    return Message(name, context="robot")


def system_reason(error: OSError) -> Message:
    """Why the operating system refused, in words that have a translation where it is usual."""
    reasons = {
        errno.ENOENT: Message("No such file or directory"),
        errno.EISDIR: Message("Is a directory"),
        errno.ENOTDIR: Message("Not a directory"),
        errno.EACCES: Message("Permission denied"),
        errno.EPERM: Message("Operation not permitted"),
        errno.ENOSPC: Message("No space left on device"),
        errno.EROFS: Message("Read-only file system"),
        errno.ENAMETOOLONG: Message("File name too long"),
        errno.EBADF: Message("Bad file descriptor"),
    }
    return reasons.get(error.errno or 0) or as_message(error.strerror or str(error))
