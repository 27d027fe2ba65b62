"""A walk through a maze, one cell at a time."""
