"""Royal Scorpion: court cards build in any suit, and may all fill a column."""

import attrs

import spiderfamily as sf


def build(card: sf.Card, onto: sf.Card) -> bool:
    is_court = card.rank >= sf.Rank.JACK
    return card.rank + 1 == onto.rank and (is_court or card.suit == onto.suit)


royal = attrs.evolve(
    sf.SCORPION,
    name="royal-scorpion",
    build=build,
    fill=lambda card: card.rank >= sf.Rank.JACK,
)
game = sf.Game(royal, deal=5)
assert sf.loads(sf.dumps(game)) == game  # the save holds the tables, not the functions
print(sf.solve(royal, game.layout))
