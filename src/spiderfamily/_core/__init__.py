"""Cards, piles, positions, moves and errors, and the helpers that every layer uses."""
