"""Weights."""
BASE = dict(column=36, head_on_card=16, base_rank=0, loose_link=22, lifted_link=12, gap=26, first_gap=4, gap_rank=0, above_lower=5, above_own_suit=2, buried=0, hidden=8, stock=20, ready=3, move=20, crowd=2, crowd_root=12)
def weights_for(rules):
    return BASE
