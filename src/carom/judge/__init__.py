"""Tests somebody's contest solution, and finds the smallest board on which it fails."""
