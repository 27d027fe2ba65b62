"""How a value shows itself in a notebook, though pictures are layers above it."""

from collections.abc import Callable

# The package's `__init__` puts `carom.draw` here.
draw: Callable[[object], object] = str


def picture_of(value: object) -> str | None:
    """SVG, or None if it cannot be drawn."""
    from carom.model.errors import PuzzleError  # `import carom` loads nothing but this module

    try:
        return str(draw(value))
    except PuzzleError:
        return None
