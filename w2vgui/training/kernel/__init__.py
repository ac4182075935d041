"""The compiled trainer. docs/architecture.md explains its design.

rounds → plan (a piece of text becomes rows) → sharing (no two threads write one row) → blocks → step
"""
