"""Hypothesis strategies."""

from __future__ import annotations

from collections.abc import Iterator

import attrs
from hypothesis import strategies as st

from .._core.cards import ALL_CARDS, Card
from .._core.deals import LAST_DEAL
from .._core.layout import Layout
from .._core.moves import Move
from .._game.game import Game
from .._rules.arguments import AnyRules, to_rules


@attrs.frozen
class Script:
    """A way to play a deal that shrinks well and suits any rules."""

    deal: int
    choices: list[int]

    def moves(self, game: Game) -> Iterator[Move]:
        """The next move for a game that the caller plays on in between."""
        for choice in self.choices:
            legal = game.legal_moves()
            if not legal:
                return
            yield legal[choice % len(legal)]


@st.composite
def scripts(draw: st.DrawFn, max_moves: int) -> Script:
    deal = draw(st.integers(1, LAST_DEAL))
    length = draw(st.integers(0, max_moves))
    return Script(
        deal, draw(st.lists(st.integers(0, 255), min_size=length, max_size=length))
    )


def cards(rules: AnyRules | None = None) -> st.SearchStrategy[Card]:
    """Any card, or any card of a game's deck.

    >>> from hypothesis import given
    >>> @given(cards())
    ... def test_text(card):
    ...     assert sf.Card.parse(str(card)) == card
    >>> test_text()
    """
    return st.sampled_from(ALL_CARDS if rules is None else to_rules(rules).deck.cards)


def games(rules: AnyRules, *, max_moves: int = 60) -> st.SearchStrategy[Game]:
    """Numbered deals with some legal moves played. They shrink to deal 1, unplayed.

    >>> from hypothesis import given
    >>> @given(games(sf.SCORPION, max_moves=5))
    ... def test_short(game):
    ...     assert len(game.history) <= 5
    >>> test_short()
    """

    ruleset = to_rules(rules)

    def played(script: Script) -> Game:
        game = Game(ruleset, deal=script.deal)
        for move in script.moves(game):
            game.play(move)
        return game

    return scripts(max_moves).map(played)


def layouts(rules: AnyRules, *, max_moves: int = 60) -> st.SearchStrategy[Layout]:
    """Layouts that legal play reaches.

    >>> from hypothesis import given
    >>> @given(layouts(sf.SCORPION))
    ... def test_valid(layout):
    ...     sf.SCORPION.validate(layout)
    >>> test_valid()
    """
    return games(rules, max_moves=max_moves).map(lambda game: game.layout)
