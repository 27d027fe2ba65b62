"""Boards that are written as rows of cells: plain grids, sheets, literals and wall drawings.

`literal`, `blocks` and `drawing` find a board's rows in a text, and `cells` splits them. `grid`
then applies the legend, and allows nothing but one known character for each cell.
"""
