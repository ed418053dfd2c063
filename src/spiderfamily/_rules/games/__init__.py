"""The built-in games, and finding a game by its name."""
