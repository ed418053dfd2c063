"""Many games at once, for the learning environment."""
