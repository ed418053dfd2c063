"""The solver's searches."""
