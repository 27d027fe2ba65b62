"""Compiles a program with the machine's own tools, and runs it in processes."""
