"""Positions, moves and stores, which the rest of the kernel compiles in."""
