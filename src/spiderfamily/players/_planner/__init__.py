"""How the best player chooses a plan, without seeing the hidden cards."""
