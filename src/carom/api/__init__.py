"""The library's functions: each takes a puzzle in any form, and joins reading to searching."""
