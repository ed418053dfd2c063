"""The pruning rules, each with its argument."""
