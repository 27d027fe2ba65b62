"""Watches a program's own search, and finds the first step at which it leaves the true one."""
