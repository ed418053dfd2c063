"""The best player's search and network."""
