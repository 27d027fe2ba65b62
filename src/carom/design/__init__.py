"""For level designers: analysing puzzles, and making them to order."""
