"""Reading and writing puzzles and moves. `reading` and `writing` choose among the formats."""
