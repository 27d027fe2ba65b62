"""Chooses between a rule set's own part and the general one."""

from typing import ClassVar, Self

from carom.model.loading import resolve
from carom.rules.base import Rules


class Part:
    """Answers one kind of question about one puzzle, under any rules.

    A rule set may have a subclass that is faster or says more. That lists the tiles and options
    that it `knows`, and gets no puzzle with any other, since it would take an unknown tile for ice.
    """

    knows: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @classmethod
    def chosen(cls, rules: Rules, own_part: str | None) -> Self:
        rules.puzzle.check_is_certain()
        if own_part is not None:
            subclass: type[Self] = resolve(own_part)
            if rules.features <= subclass.knows:
                return subclass(rules)
        return cls(rules)
