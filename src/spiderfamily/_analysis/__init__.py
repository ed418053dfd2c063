"""Questions about one position, answered from what a player sees."""
