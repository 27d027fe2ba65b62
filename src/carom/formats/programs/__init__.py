"""The level files of other programs, which Carom reads but does not write."""
