"""Stands in for Cython, so that uncompiled kernels run where it is not installed."""

from contextlib import nullcontext
from typing import Any

compiled = False


class _Directive(nullcontext[None]):
    """Does nothing, as a decorator or in a `with` statement."""

    def __call__(self, definition: Any) -> Any:
        return definition


cclass = ccall = cfunc = final = inline = no_gc = nogil = _Directive()
const: Any = tuple  # Any class that takes a subscript will do.


def callspec(specification: str) -> _Directive:
    return _Directive()


def exceptval(value: object = None, *, check: bool) -> _Directive:
    return _Directive()


def declare(type: object, value: Any = None, *, visibility: str = "private") -> Any:
    return value
