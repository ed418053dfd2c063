"""Network files, which network plays a game, and the same play on every processor."""

import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from helpers import DATA, GolfByHooks, NotOntoA, OneRunWins, needs_kernel

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._rules.hidden_cards import unseen_cards
from spiderfamily._solver.native import native_rules
from spiderfamily.players import BestPlayer, RandomPlayer, StrategyPlayer, play_out
from spiderfamily.players._planner import networks
from spiderfamily.players._planner.planning import new_decision
from spiderfamily.players._planner.styles import Style
from spiderfamily.players._training import result

pytestmark = needs_kernel
SAMPLE = DATA / "formats/network-1.weights"


def test_a_stored_network_keeps_opening_and_is_used():
    game = sf.Game("spiderette", 1)
    own, usual = (sf.hint(game, network=path, state_limit=500) for path in (SAMPLE, None))
    assert own.chance != usual.chance
    assert sf.win_chance(game, network=SAMPLE, state_limit=500).chance == own.chance
    assert BestPlayer(network=SAMPLE).choose(game.rules, game.view) in game.legal_moves()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:60], "cut short"),
        (lambda data: b"", "not a network file"),
        (lambda data: b"\x80\x04K\x01.", "not a network file"),
        (lambda data: data.replace(b'"version": 1', b'"version": 9'), "newer than"),
    ],
)
def test_a_spoilt_file_is_refused(spoil, words):
    Path("mine.weights").write_bytes(spoil(SAMPLE.read_bytes()))
    with pytest.raises(sf.ParseError, match=f"mine.weights: .*{words}"):
        BestPlayer(network="mine.weights")


def test_a_network_for_other_rules_is_refused():
    with pytest.raises(sf.InvalidArgumentError, match="trained for 'spiderette'"):
        sf.hint(sf.Game("spider", 1), network=SAMPLE)


def test_a_network_that_has_learnt_from_few_games_does_little_harm(monkeypatch):
    """Spider's weights are noise in Canfield."""
    rules, noise = sf.get_ruleset("canfield"), networks.shipped_network("spider")
    monkeypatch.setattr(networks, "network_name", lambda rules: None)
    monkeypatch.setattr(result, "_FEWEST_DEALS", 100)
    new, trusted = (
        result.try_against_default(rules, noise._replace(games=games), 0, None)
        for games in (100, 10**6)
    )
    assert new.won > trusted.won
    assert new.interval[1] > 0


def test_trusting_a_network_less_keeps_values_on_the_scale_of_its_estimates():
    from spiderfamily.players._planner.native import new_planner

    rules = sf.get_ruleset("spider")
    view, numbers = rules.deal(7).view(), networks.shipped_network("spider").numbers
    planner = new_planner(rules, Style(trust=0.3), numbers)
    planner.set_position(view, bytes(c._index for c in unseen_cards(rules, view)))
    planner.search(1, 1)
    ((*_, value, estimate, end),) = planner.plans(1)
    assert end == 0
    assert value == pytest.approx(estimate, abs=0.001)


@pytest.mark.parametrize("name", ["spider", "yukon", "klondike-draw-3"])
def test_every_width_of_vector_gives_the_same_plans(name):
    from spiderfamily._kernel.player.planner import Planner

    rules, found = sf.get_ruleset(name), []
    view, numbers = rules.deal(7).view(), networks.shipped_network(name).numbers
    for bits in 128, 256, 512:
        style = attrs.asdict(Style(looks_first=False))
        planner = Planner(native_rules(rules), len(rules.deck), style, numbers, bits)
        planner.set_position(view, bytes(c._index for c in unseen_cards(rules, view)))
        planner.search(2000, 2000)
        found.append(planner.plans(5, 100))
    assert found[0] and found == found[:1] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="others have a larger least stack")
def test_every_search_fits_a_small_stack():
    """A thread of musl's has 128 KB, and Python needs some of it: more since 3.14."""
    script = """
import platform, sys, threading, spiderfamily as sf
def work():
    for name in "yukon spider wasp simple-simon klondike golf canfield bebop".split():
        game = sf.Game(name, 3)
        sf.solve(game, state_limit=20000 if name != "bebop" else 50, shortest=True)
        print(bool(sf.hint(game, state_limit=20000 if name != "bebop" else 50)), end=" ")
work()
is_lean = platform.machine() == "x86_64" and sys.version_info < (3, 14)
threading.stack_size(1024 * (64 if is_lean else 128))
threading.Thread(target=work).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"True " * 16


class GolfWithProgress(GolfByHooks):
    def progress(self, view):
        return 1 - sum(map(len, view.tableau)) / 35


@pytest.mark.parametrize(
    "rules",
    [
        GolfByHooks.with_columns(),
        GolfWithProgress.with_columns(),
        NotOntoA.based_on(sf.get_ruleset("spider-1-suit")),
        OneRunWins.based_on(sf.get_ruleset("wasp")),
    ],
    ids=lambda rules: type(rules).__name__,
)
def test_under_hooks_the_best_player_is_no_worse_than_the_simpler_ones(rules):
    def left(player):
        games = [play_out(rules, rules.deal(n), player, max_moves=250) for n in range(1, 9)]
        views = [game.view for game in games if game.status != "won"]
        return sum(view.hidden + sum(map(len, view.tableau)) for view in views)

    simpler = min(left(RandomPlayer(1)), left(StrategyPlayer()))
    assert left(BestPlayer(state_limit=200)) <= simpler


@pytest.mark.parametrize(
    ("name", "is_own"),
    [
        *[(name, True) for name in ("yukon", "scorpion", "canfield", "westcliff")],
        *[(name, False) for name in ("alaska", "thumb-and-pouch")],
    ],
)
def test_a_shipped_network_is_trusted_more_in_the_game_that_it_learnt(name, is_own):
    rules = sf.get_ruleset(name)
    view, network = rules.deal(1).view(), networks.network_for(rules, None)
    assert new_decision(rules, view, (), 0, {}, Budget(), network).has_own_network is is_own


@pytest.mark.parametrize(
    ("name", "network"),
    [
        ("easy-scorpion", "scorpion"),
        ("wasp-2", "wasp"),
        ("scorpion-tail", "yukon"),
        ("russian-solitaire", "yukon"),
        ("will-o-the-wisp", "spiderette"),
        ("big-spider", "spider"),
    ],
)
def test_a_game_without_a_network_borrows_that_of_its_nearest_relative(name, network):
    assert networks.network_for(sf.get_ruleset(name), None).game == network


@pytest.mark.parametrize("name", ["big-spider", "farmers-wife", "double-klondike"])
def test_a_borrowed_network_gives_no_chance(name):
    """It would say 100% in the second, which is mostly lost, and 0% in the last."""
    assert sf.hint(sf.Game(name, 1), state_limit=500).chance is None


@pytest.mark.parametrize("name", ["casino-klondike", "wasp", "spiderette"])
def test_a_games_own_network_gives_a_chance(name):
    """The solver wins all of Wasp's guesses here, which no player would."""
    assert 0.05 < sf.hint(sf.Game(name, 1), state_limit=20_000).chance < 0.95


def test_three_passes_have_one_network_whatever_the_draw():
    rules = attrs.evolve(sf.get_ruleset("casino-klondike"), stock_draw=3)
    assert networks.network_name(rules) == "casino-klondike"


@pytest.mark.parametrize(
    ("change", "network"),
    [
        ({"stock_draw": 1}, "canfield"),
        ({"lift_whole": False}, "canfield"),
        ({"stock_passes": 3}, None),
        ({"build": "any-suit-wrap", "lift": "any-suit-wrap"}, None),
        ({"build": "same-suit-wrap", "lift": "same-suit-wrap"}, None),
    ],
)
def test_canfields_network_is_lent_only_where_it_helps(change, network):
    rules = attrs.evolve(sf.get_ruleset("canfield"), **change)
    assert networks.network_name(rules) == network


def test_canfields_network_wins_far_more_than_the_plain_score(monkeypatch):
    rules = sf.get_ruleset("canfield")

    def wins():
        player = BestPlayer(state_limit=300)
        return sum(
            play_out(rules, rules.deal(n), player).status == "won" for n in range(1, 21)
        )

    trained = wins()
    monkeypatch.setattr(networks, "network_name", lambda rules: None)
    assert trained >= wins() + 4


def test_a_users_network_gives_its_own_chance_and_not_the_share_of_solved_guesses():
    """The solver wins every guess at this deal."""
    path = Path(networks.__file__).parent / "weights/wasp.weights"
    found = sf.win_chance(sf.Game("wasp", 1), network=path, state_limit=20_000)
    assert 0.05 < found.chance < 0.95


def test_a_nearly_sure_game_is_given_its_networks_chance_and_never_called_certain():
    game = sf.Game("westcliff", 1)
    assert sf.win_chance(game, state_limit=500).chance > 0.9
    found = attrs.evolve(sf.hint(game, choices=2, state_limit=500), chance=0.999)
    assert str(found).splitlines()[0].endswith("It wins about 99%.")
