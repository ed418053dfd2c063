"""The rules as data, and the one implementation of them."""
