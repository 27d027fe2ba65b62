"""Tests somebody's `solution(board)`, and finds the smallest board on which it fails."""
