"""The search for rules with hooks."""
