"""Finds things by name, so that they are loaded only when they are needed."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar

from carom.model.errors import PuzzleError, error_text, quote
from carom.model.messages import Message

Item = TypeVar("Item")


@cache
def resolve(target: str) -> Any:
    """Import the object that a text such as "package.module:name" stands for."""
    module, _, name = target.partition(":")
    return getattr(import_module(module), name)


class Registry(Generic[Item]):
    """The built-in and the installed things of one kind, such as rule sets, by their names.

    Installed ones are the entry points of `group`. Listing those takes as long as solving a small
    board, so it is done only for a name that is not built in.

    `prepare` takes a name and the object that was imported for it. It returns the item, or raises
    an exception if the object is not fit to be one. `field` is the JSON key that holds such a name.
    """

    def __init__(
        self,
        group: str,
        built_in: Mapping[str, str],
        prepare: Callable[[str, Any], Item],
        field: str | None = None,
    ) -> None:
        self.group = group
        self.built_in = built_in
        self.prepare = prepare
        self.field = field
        self.loaded: dict[str, Item] = {}

    def names(self, installed: bool = True) -> list[str]:
        if not installed:
            return list(self.built_in)
        return list(dict.fromkeys([*self.built_in, *self.loaded, *self._installed]))

    def get(self, name: str) -> Item | None:
        """Return None for an unknown name. Raise PuzzleError if the item cannot be loaded."""
        if name not in self.loaded:
            target = self.built_in.get(name) or self._installed.get(name)
            if target is None:
                return None
            self.loaded[name] = self._load(name, target)
        return self.loaded[name]

    def all(self, installed: bool = True) -> list[Item]:
        """Every item that can be loaded. A broken one says why when it is asked for by name."""
        items = []
        for name in self.names(installed):
            try:
                item = self.get(name)
            except PuzzleError:
                continue
            assert item is not None
            items.append(item)
        return items

    @cached_property
    def _installed(self) -> dict[str, str]:
        from importlib.metadata import entry_points

        return dict(sorted((point.name, point.value) for point in entry_points(group=self.group)))

    def _load(self, name: str, target: str) -> Item:
        try:
            return self.prepare(name, resolve(target))
        except Exception as error:  # Somebody else's package can fail in any way.
            cause = Message(
                "the plug-in {name}, at {target}, cannot be loaded: {error}",
                name=quote(name),
                target=target,
                error=error_text(error),
            )
            raise PuzzleError(cause, field=self.field) from error
