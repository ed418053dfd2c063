"""Games, layouts and rules as versioned JSON."""
