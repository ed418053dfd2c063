"""Searches for rules so plain that a position fits in a few words."""
