"""A two-cell robot that steps and turns: Programmers 60063."""
