"""Trying plans on guesses at the hidden cards."""
