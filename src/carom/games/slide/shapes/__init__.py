"""The search for sliding robots that each have a goal, as in Atomix.

`arena` numbers the cells and packs positions, `bounds` builds the tables, `meeting` searches one
placement of the goals from both ends, and `search` tries every placement at each length in turn.
"""
