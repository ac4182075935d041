"""The compiled trainer. Read `memory` first: it draws what the other modules work on.

rounds → plan (a piece of text becomes rows) → sharing (no two workers write one row) → blocks → step

`means` serves `blocks` where an input is the mean of several rows, and `band` serves `step` in a tile.
"""
