"""The same actions give the same games in the kernel, in Python and through Game."""

import random

import attrs
import pytest
from helpers import CATALOGUE, MAIN, NotOntoA, OneRunWins, needs_kernel, winning_lines
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import any_game

import spiderfamily as sf

pytest.importorskip("gymnasium")

import numpy as np
from gymnasium.utils.env_checker import data_equivalence

from spiderfamily.env import Encoding, SolitaireEnv, SolitaireVectorEnv

EDGE_DEALS = [1, 31_999, 32_000, 2**32 - 1, 2**32, 2**63, 2**64 - 1, 2**64, 10**20]
deal_numbers = st.sampled_from(EDGE_DEALS) | st.integers(32_000, 2**64)


def score(rules, view):
    """The score as the manual words it."""
    joined = 0
    for pile in view.tableau:
        shown = dict(pile.covered) | dict(
            enumerate(pile.face_up, len(pile) - len(pile.face_up))
        )
        joined += sum(rules._tables.joins(c, shown.get(p - 1)) for p, c in shown.items())
    finished = sum(map(len, view.homes + view.foundations))
    finished -= sum(map(len, view.tableau)) * rules.clear_to_win
    return 2 * finished + joined - sum(pile.hidden for pile in view.piles)


def check_position(encoding, game, observation, mask, reveal):
    position = game.layout if reveal else game.view
    assert np.array_equal(observation, encoding.observe(position, reveal=reveal))
    legal = game.legal_moves()
    assert mask.sum() == len(legal)
    assert mask[encoding._actions(game.view, legal)].all()


def play_both(rules, deals, seed, steps, reveal=False, engine=None):
    """Play random actions, a few of them illegal, and return how the games ended."""
    rng, size = random.Random(seed), len(deals)
    envs = SolitaireVectorEnv(
        size, rules, reward="progress", reveal=reveal, engine=engine, max_episode_steps=None
    )
    encoding, endings = envs.encoding, []
    observations, info = envs.reset(seed=seed, options={"deal": deals})
    games, ended = [sf.Game(rules, deal=deal) for deal in deals], [False] * size
    for _ in range(steps):
        actions, moves = [], []
        for i, game in enumerate(games):
            mask = info["action_mask"][i]
            check_position(encoding, game, observations[i], mask, reveal)
            if mask.any() and rng.random() < 0.9:
                moves.append(rng.choice(game.legal_moves()))
                actions.append(encoding.to_action(game.view, moves[-1]))
            else:
                moves.append(None)
                actions.append(rng.choice(np.flatnonzero(~mask)))
        observations, rewards, terminated, _, info = envs.step(actions)
        for i, (game, move) in enumerate(zip(games, moves, strict=True)):
            if ended[i]:
                games[i] = sf.Game(rules, deal=info["deal"][i])
                assert (rewards[i], terminated[i], info["illegal"][i]) == (0, False, False)
                continue
            reward, before = 0, score(rules, game.view)
            if move:
                game.play(move)
                reward = (score(rules, game.view) - before) / len(rules.deck)
                reward += game.status is sf.Status.WON
            assert abs(rewards[i] - reward) < 1e-9
            assert info["illegal"][i] == (move is None)
            assert terminated[i] == (game.status is not sf.Status.PLAYING)
            assert info["is_success"][i] == (game.status is sf.Status.WON)
            endings += [game.status] if terminated[i] else []
        ended = terminated
    assert [envs.game(i) for i in range(size)] == games
    assert observations in envs.observation_space
    return endings


@pytest.mark.parametrize("name", CATALOGUE)
@settings(max_examples=2)
@given(deal=deal_numbers, seed=st.integers(0, 2**32), reveal=st.booleans())
def test_every_game_plays_in_a_batch_as_in_a_game(name, deal, seed, reveal):
    play_both(sf.get_ruleset(name), [deal], seed, 25, reveal)


@pytest.mark.parametrize("engine", [pytest.param("native", marks=needs_kernel), "python"])
def test_small_random_games_play_to_their_ends(engine):
    rng, endings = random.Random(1), []
    for seed in range(120 if engine == "native" else 30):
        deals = [rng.randrange(1, 10**12) for _ in range(2)]
        endings += play_both(any_game(rng), deals, seed, 20, bool(seed % 2), engine)
    assert min(endings.count(sf.Status.WON), endings.count(sf.Status.STUCK)) >= 5


@needs_kernel
@pytest.mark.parametrize("name", CATALOGUE)
def test_the_kernel_deals_the_numbered_deals(name):
    rules = sf.Ruleset.based_on(sf.get_ruleset(name))
    if rules._tables.has_dealt_base:
        rules = attrs.evolve(rules, homes=sf.Homes())
    deals = [*EDGE_DEALS, random.Random(name).randrange(2**64)]
    envs = SolitaireVectorEnv(len(deals), rules, reveal=True, engine="native")
    observations, info = envs.reset(options={"deal": deals})
    assert info["deal"].tolist() == deals
    for observation, deal in zip(observations, deals, strict=True):
        assert np.array_equal(
            observation, envs.encoding.observe(rules.deal(deal), reveal=True)
        )


@needs_kernel
def test_the_largest_deck_of_the_kernel_and_a_larger_one():
    four_decks = attrs.evolve(sf.get_ruleset("spider"), deck=sf.Deck(copies=4))
    play_both(four_decks, [10**12], 0, 30, reveal=True, engine="native")
    play_both(attrs.evolve(four_decks, deck=sf.Deck(copies=8)), [10**12], 0, 5, reveal=True)


@pytest.mark.parametrize("rules", MAIN, ids=lambda rules: rules.name)
def test_a_winning_line_wins_in_both_engines(rules):
    deal, line = winning_lines(rules.name)[0]
    envs = [SolitaireEnv(rules, engine=engine) for engine in (None, "python")]
    assert data_equivalence(
        *(env.reset(options={"deal": deal}) for env in envs), exact=True
    )
    game, encoding, outcomes = sf.Game(rules, deal=deal), Encoding(rules), []
    for text in line:
        step = game.play(text)
        ours, theirs = (
            env.step(encoding.to_action(step.before, step.move)) for env in envs
        )
        assert data_equivalence(ours, theirs, exact=True)
        outcomes.append((*ours[1:3], ours[4]["is_success"]))
    assert outcomes == [(0, False, False)] * (len(line) - 1) + [(1, True, True)]


class Backwards(sf.Ruleset):
    def deal(self, number):
        layout = super().deal(number)
        return attrs.evolve(layout, tableau=layout.tableau[::-1])


class AnyOntoA(sf.Ruleset):
    def extra_moves(self, view):
        return [sf.Transfer(i, 0) for i, pile in enumerate(view.piles) if i and pile]


@pytest.mark.parametrize("kind", [NotOntoA, OneRunWins, Backwards, AnyOntoA])
def test_a_subclass_plays_by_its_own_code(kind):
    small = sf.Pattern.from_heights([3, 3, 2], face_down=1)
    rules = kind.based_on(sf.SCORPION, deck=sf.Deck(suits="SH", ranks=5), pattern=small)
    play_both(rules, [1, 10**10], 0, 40)
    with pytest.raises(sf.InvalidArgumentError, match="cannot run a subclass's"):
        SolitaireEnv(rules, engine="native")
