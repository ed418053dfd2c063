"""Moves and boards as text."""
