"""Puzzles as text, for those who write many."""

from carom.formats.json_form import to_record
from carom.formats.writing import caveat

__all__ = ["caveat", "to_record"]
