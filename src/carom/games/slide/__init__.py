"""Sliding robots: Programmers 169199, ice puzzles and Ricochet Robots."""
