"""Scorpion with every policy written as a function."""

import attrs

import spiderfamily as sf

SCRIPTED = attrs.evolve(
    sf.SCORPION,
    name="scorpion with lambdas",
    build=lambda card, onto: card.suit == onto.suit and card.rank + 1 == onto.rank,
    complete=lambda card, onto: card.suit == onto.suit and card.rank + 1 == onto.rank,
    fill=lambda card: card.rank == sf.Rank.KING,
)
