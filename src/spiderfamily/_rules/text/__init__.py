"""Rules and refusals in a player's words."""
