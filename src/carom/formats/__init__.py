"""Reading and writing puzzles and moves.

`table` lists the formats, and `reading` and `writing` are the way in. Each reader claims the spans
of the input that it understands, and `accounting` refuses the input unless the rest is prose.
"""
