"""Carom's own format: one puzzle, a pack of them, or one on each line."""
