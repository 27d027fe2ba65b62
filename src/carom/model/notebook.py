"""Lets a value show itself as a picture in a notebook."""

from carom.model.errors import PuzzleError
from carom.model.loading import resolve


class ShownInNotebooks:
    def _repr_svg_(self) -> str | None:
        """A notebook calls this. It shows the `repr` instead if the answer is None."""
        try:
            return str(resolve("carom:draw")(self))
        except PuzzleError:
            return None
