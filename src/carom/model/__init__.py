"""Immutable values, checked when they are built."""
