"""Finds optimal routes and explores positions, within limits of time and memory."""
