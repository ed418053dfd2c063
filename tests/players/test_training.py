"""Training a network."""

import multiprocessing
import random
import threading
from array import array
from pathlib import Path

import attrs
import pytest
from helpers import SPIDER, NotOntoA, needs_kernel

import spiderfamily as sf
from spiderfamily._rules.hidden_cards import unseen_cards
from spiderfamily.players import train
from spiderfamily.players._planner import networks
from spiderfamily.players._planner.styles import Style
from spiderfamily.players._training import result

pytestmark = needs_kernel
SMALL = attrs.evolve(
    SPIDER, deck=sf.Deck(suits="SH", ranks=6), pattern=sf.Pattern(["DDDD", "UUUU"])
)


def test_training_goes_on_from_its_checkpoint_and_replaces_no_other_file():
    pytest.importorskip("scipy")
    first = train(SMALL, "mine.weights", minutes=0)
    assert train(SMALL, "mine.weights", minutes=0) == first
    assert first.games > 0
    assert sf.hint(sf.Game(SMALL, 1), network="mine.weights")
    Path("notes.txt").write_text("mine")
    with pytest.raises(sf.InvalidArgumentError, match="left as it is"):
        train(SMALL, "notes.txt")
    assert Path("notes.txt").read_text() == "mine"
    with pytest.raises(sf.InvalidArgumentError, match="hooks"):
        train(NotOntoA.based_on(SMALL), "other.weights")


def test_training_tells_a_better_network_from_a_worse_one(monkeypatch):
    rules, good = sf.get_ruleset("canfield"), networks.shipped_network("canfield")
    monkeypatch.setattr(result, "_FEWEST_DEALS", 40)

    def tried(network):
        return result.try_against_default(rules, network, 0, None)

    same, poor = tried(good), tried(networks.shipped_network("spider"))
    assert same.won == same.won_by_default == poor.won_by_default > poor.won
    assert "too close to call" in str(same)
    assert "clearly worse" in str(poor)
    monkeypatch.setattr(networks, "network_name", lambda rules: None)
    assert "clearly better" in str(tried(good))


@pytest.mark.parametrize("name", ["klondike-draw-3", "yukon", "spider"])
def test_the_kernel_gives_the_estimates_that_training_works_with(name):
    np = pytest.importorskip("numpy")
    learning = pytest.importorskip("spiderfamily.players._training.learning")
    from spiderfamily.players._planner.native import new_planner
    from spiderfamily.players._training.self_play import SelfPlay

    rules, rows = sf.get_ruleset(name), []
    for deal in range(1, 21):
        game = SelfPlay(
            new_planner(rules, Style(), None), random.Random(deal), False, 0.5, 0.6
        )
        game.play(rules.deal(deal), 50, 0.2)
        rows += game.rows
    examples = learning.examples_from(rows)
    weights = learning.new_weights(examples, np.random.default_rng(0))
    optimizer = learning.Optimizer(weights)
    for _ in range(30):
        optimizer.step(weights, learning.gradients(weights, examples)[1], 3e-3, 0)
    every = {p: np.ones(getattr(examples, p).shape[1], bool) for p in ("table", "suit")}
    numbers = array("h", learning.whole_numbers(weights, every).tobytes())
    planner, view = new_planner(rules, Style(), numbers), rules.deal(1).view()
    planner.set_position(view, bytes(c._index for c in unseen_cards(rules, view)))
    planner.search(200, 200)
    *_, estimate, end = planner.plans(1)[0]
    as_lost = learning.examples_from([(*planner.features(end), 0, 0)])
    loss = learning.gradients(weights, as_lost)[0]
    assert estimate == pytest.approx(np.log(np.expm1(loss)), abs=0.1)


def test_training_cuts_sure_games_short_and_plays_risky_ones_twice():
    pytest.importorskip("scipy")
    from spiderfamily.players._planner.native import new_planner
    from spiderfamily.players._training.self_play import SelfPlay

    rules, starts = sf.get_ruleset("spider-1-suit"), []
    planner = new_planner(rules, Style(), networks.network_for(rules, None).numbers)

    class Watched:
        def __getattr__(self, name):
            starts.append(name == "set_position")
            return getattr(planner, name)

    results = [
        SelfPlay(Watched(), random.Random(deal), True, 0.05, 0.6).play(
            rules.deal(deal), 30, 0
        )
        for deal in range(1, 31)
    ]
    cut_short = [result for result in results if result not in (0, 1)]
    assert len(cut_short) > 15
    assert min(cut_short) > 0.8
    assert sum(starts) > len(results)


@pytest.fixture
def short_rounds(monkeypatch):
    pytest.importorskip("scipy")
    monkeypatch.setattr("spiderfamily.players._training.rounds.EXAMPLES", 1024)


@pytest.mark.parametrize("name", ["spider", "yukon", "canfield"])
def test_a_network_is_read_back_into_weights_without_loss(name):
    np = pytest.importorskip("numpy")
    learning = pytest.importorskip("spiderfamily.players._training.learning")
    features = array("H", [0, 5, 4000]).tobytes()
    examples = learning.examples_from([(features, -3.0, 0, 0.5)])
    numbers = np.array(networks.shipped_network(name).numbers)
    assert (
        learning.whole_numbers(*learning.weights_from(numbers, examples)) == numbers
    ).all()


def test_training_starts_from_the_default_network_unless_told_not_to(
    short_rounds, monkeypatch
):
    monkeypatch.setattr(result, "_FEWEST_DEALS", 60)
    mine = attrs.evolve(sf.get_ruleset("canfield"), name="mine", stock_draw=2)
    going_on = train(mine, "a.weights", minutes=0)
    afresh = train(mine, "b.weights", minutes=0, afresh=True)
    assert afresh.games < networks.shipped_network("canfield").games < going_on.games
    assert afresh.interval[1] < 0 < going_on.interval[1]
    assert train(mine, "b.weights", minutes=0) == afresh  # its checkpoint says how it began


def test_jobs_play_the_games_that_one_process_would_and_end_with_the_training():
    pytest.importorskip("scipy")
    others, stop = set(multiprocessing.active_children()), threading.Event()
    stop.set()
    for jobs in 1, 2:
        train(SMALL, f"{jobs}.weights", minutes=60, jobs=jobs, afresh=True, cancel=stop)
    assert Path("1.weights").read_bytes() == Path("2.weights").read_bytes()
    assert set(multiprocessing.active_children()) <= others


@pytest.mark.parametrize("jobs", [0, -1, 1.5, 10**6])
def test_a_bad_number_of_jobs_is_refused(jobs):
    with pytest.raises(sf.InvalidArgumentError, match="jobs: expected a whole number"):
        train(SMALL, "mine.weights", jobs=jobs)


def test_a_borrowed_network_takes_this_games_odds_at_once(short_rounds):
    """As it is, Spider's network gives these deals 35%. Quick play wins about 60%."""
    train("black-widow", "mine.weights", minutes=0)
    games = [sf.Game("black-widow", deal) for deal in range(1, 21)]
    hints = [sf.hint(game, network="mine.weights", state_limit=300) for game in games]
    assert 0.48 < sum(hint.chance for hint in hints) / len(hints) < 0.75
