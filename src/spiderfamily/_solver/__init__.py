"""Winning a position, or proving it lost."""
