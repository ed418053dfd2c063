"""Promises that hold for any play of the three main games, endgames included."""

import contextlib
from collections import Counter

from helpers import main_games, shuffle_hidden
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

import spiderfamily as sf

any_move = st.just(sf.DealStock()) | st.builds(
    sf.Transfer, st.integers(-11, 11), st.integers(-11, 11), st.integers(-3, 20)
)


class Playing(RuleBasedStateMachine):
    @initialize(game=main_games)
    def start(self, game):
        self.game = game
        self.past = [game.start, *(step.after for step in game.history)]
        self.future = []

    @precondition(lambda self: self.game.legal_moves())
    @rule(data=st.data(), as_text=st.booleans())
    def play(self, data, as_text):
        game = self.game
        move = data.draw(st.sampled_from(game.legal_moves()))
        step = game.play(sf.format_move(game.rules, game.view, move) if as_text else move)
        assert step.move == move
        assert step.undo() == step.before == self.past[-1]
        self.past.append(game.rules.apply(step.before, move))
        self.future = []

    @precondition(lambda self: self.game.can_undo)
    @rule()
    def undo(self):
        self.game.undo()
        self.future.append(self.past.pop())

    @precondition(lambda self: self.game.can_redo)
    @rule()
    def redo(self):
        self.game.redo()
        self.past.append(self.future.pop())

    @rule()
    def save_and_load(self):
        loaded = sf.loads(sf.dumps(self.game))
        assert loaded == self.game == sf.from_dict(sf.to_dict(self.game))
        self.game = loaded

    @invariant()
    def follows_the_model_with_every_card_once(self):
        layout = self.game.layout
        assert layout == self.past[-1]
        assert self.game.can_redo == bool(self.future)
        groups = [p.face_down + p.face_up for p in layout.tableau]
        cards = Counter(sum([*groups, layout.stock, *layout.foundations], ()))
        assert len(cards) == cards.total() == 52

    def teardown(self):
        if game := getattr(self, "game", None):
            while game.can_undo:
                game.undo()
            assert game.layout == game.rules.deal(game.deal_number)


TestPlaying = Playing.TestCase
TestPlaying.settings = settings(max_examples=40, stateful_step_count=30)


@settings(max_examples=40)
@given(main_games, st.lists(any_move, max_size=20))
def test_apply_accepts_exactly_the_legal_moves(game, odd_moves):
    span = range(-1, len(game.layout.tableau) + 1)
    grid = [sf.Transfer(s, t, n) for s in span for t in span for n in range(-1, 15)]
    accepted = set()
    for move in [*odd_moves, *grid, *game.legal_moves()]:
        with contextlib.suppress(sf.IllegalMoveError):
            game.rules.apply(game.layout, move)
            accepted.add(move)
    assert accepted == set(game.legal_moves())


@given(main_games)
def test_every_form_of_a_layout_round_trips(game):
    layout = game.layout
    assert sf.parse_layout(sf.format_layout(layout)) == layout
    assert sf.parse_layout(sf.format_layout(layout), game.rules) == layout
    assert sf.loads(sf.dumps(layout)) == sf.from_dict(sf.to_dict(layout)) == layout
    for move in game.legal_moves():
        assert sf.parse_move(game.rules, layout, str(move)) == move


@given(main_games, st.integers(), any_move)
def test_hidden_cards_change_nothing_that_a_player_sees(game, seed, move):
    rules, layout = game.rules, game.layout
    other = shuffle_hidden(layout, seed)
    assert other.view() == layout.view()
    assert str(other) == str(layout)
    assert repr(other.view()) == repr(layout.view())
    for position in (other, other.view()):
        assert rules.legal_moves(position) == rules.legal_moves(layout)
        assert rules.useful_moves(position) == rules.useful_moves(layout)
        assert rules.status(position) is rules.status(layout)
        assert rules.why_not(position, move) == rules.why_not(layout, move)


PIECES = [
    *"abz:<>#-\n \ufeff",
    "10",
    "7H",
    "KS",
    "<2C>",
    "stock:",
    "Founds:",
    "H-K",
    "deal",
    ">",
]
texts = st.text() | st.lists(st.sampled_from(PIECES)).map("".join)


@settings(max_examples=300)
@given(texts)
def test_parsers_raise_only_our_errors(text):
    layout = sf.SCORPION.deal(1)
    for parse, kind in [
        (sf.Card.parse, sf.Card),
        (sf.Pile.parse, sf.Pile),
        (sf.parse_layout, sf.Layout),
        (lambda text: sf.parse_layout(text, sf.SIMPLE_SIMON), sf.Layout),
        (lambda text: sf.parse_move(sf.SCORPION, layout, text), sf.Move),
        (sf.loads, sf.Game),
    ]:
        with contextlib.suppress(sf.SpiderFamilyError):
            assert isinstance(parse(text), kind)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


SAVED = ["scorpion", "simple-simon", "cicely", "the-jolly-roger", "applegate", "bebop"]


def slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


@settings(max_examples=500)
@given(st.data(), st.sampled_from(SAVED), json_values)
def test_an_edited_save_raises_only_our_errors(data, name, value):
    game = sf.Game(sf.get_ruleset(name), deal=1)
    game.play(game.legal_moves()[0])
    document = sf.to_dict(game)
    every = list(slots(document))
    holder, key = every[data.draw(st.integers(0, len(every) - 1))]
    holder[key] = value
    try:
        loaded = sf.from_dict(document)
    except sf.SpiderFamilyError:
        return
    assert sf.loads(sf.dumps(loaded)) == loaded
