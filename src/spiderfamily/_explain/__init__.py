"""Why a card can move or cannot, from what a player sees and without a search."""
