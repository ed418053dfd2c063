"""The environment keeps Gymnasium's conventions, hides cards, and refuses bad input."""

import copy
import pickle
import random
import subprocess
import sys
import tracemalloc
from xml.etree import ElementTree

import attrs
import pytest
from helpers import CATALOGUE, SPIDER, needs_kernel

import spiderfamily as sf
from spiderfamily.players import play_out

gymnasium = pytest.importorskip("gymnasium")

import numpy as np  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402

from spiderfamily.env import Encoding, PolicyPlayer, SolitaireEnv  # noqa: E402

ID = "spiderfamily/Solitaire-v0"
ENGINES = [pytest.param("native", marks=needs_kernel), "python"]
TINY = attrs.evolve(
    SPIDER,
    name="tiny",
    deck=sf.Deck(suits="SS", ranks=4),
    pattern=sf.Pattern.from_heights([2, 2, 1], face_down=[1, 1]),
)


def same(ours, theirs):
    return data_equivalence(ours, theirs, exact=True)


def any_legal(masks, generator):
    return (masks + generator.random(masks.shape)).argmax(axis=-1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": "scorpion", "reward": "progress", "reveal": True},
        {"rules": "scorpion-towers"},
        {"rules": attrs.evolve(sf.SCORPION, fill=lambda card: card.rank > 10)},
        {"rules": TINY, "engine": "python", "render_mode": "svg"},
    ],
)
def test_gymnasiums_checker_has_nothing_to_say(options):
    check_env(gymnasium.make(ID, **options).unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_batch_returns_what_gymnasiums_own_vector_does(mode):
    options = {"rules": TINY, "reward": "progress", "max_episode_steps": 9}
    ours = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **options)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert same(ours.reset(seed=[5, 4, 3, 2, 1]), theirs.reset(seed=[5, 4, 3, 2, 1]))
    assert same(ours.reset(options={"deal": 7}), theirs.reset(options={"deal": 7}))
    assert same(ours.reset(seed=3), theirs.reset(seed=3))
    generator, counts = np.random.default_rng(0), np.zeros(3)
    for turn in range(80):
        actions = any_legal(ours.action_masks(), generator)
        actions[turn % 5] *= turn % 3 > 0
        result, expected = ours.step(actions), theirs.step(actions)
        assert same(result, expected)
        _, rewards, terminated, truncated, _ = result
        counts += (rewards > 1).sum(), terminated.sum(), truncated.sum()
        if mode is AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            with pytest.raises(gymnasium.error.ResetNeeded, match="has ended"):
                ours.step(actions)
            assert same(
                *(e.reset(options={"reset_mask": ended})[0] for e in (ours, theirs))
            )
    assert counts.all()


def test_the_numbers_that_trained_policies_depend_on():
    layout = sf.parse_layout("stock: 4S 3S\na: <AS> 3S 2S\nb: 4S AS\nc: 2S")
    encoding = Encoding(TINY)
    assert " ".join(map(str, encoding.cards)) == "AS AS 2S 2S 3S 3S 4S 4S"
    rows = [
        [1, 1, 1, 0, 2],
        [4, 0, 0, 2, 0],
        [1, 0, 2, 0, 4],
        [1, 2, 0, 0, 0],
        [1, 0, 1, 1, 1],
        [5, 0, 0, 1, 0],
        [1, 1, 0, 1, 0],
        [5, 0, 1, 0, 0],
        [0, 0, 0, 2, 0],
    ]
    assert encoding.observe(layout, reveal=True).tolist() == rows
    assert encoding.observe(layout).tolist() == [r if r[0] < 4 else [0] * 5 for r in rows]
    assert np.flatnonzero(encoding.mask(layout)).tolist() == [0, 2, 24]
    assert encoding.to_move(layout, 13) == sf.Transfer(0, 1, 2)
    env = SolitaireEnv(TINY)
    assert [env.reset(seed=seed)[1]["deal"] for seed in (0, None)] == [
        749869242777074271,
        976686468289251617,
    ]


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_hidden_cards_make_no_difference(name):
    rules = sf.get_ruleset(name)
    env = SolitaireEnv(rules)
    observation, info = env.reset(seed=1)
    other = sf.sample_layout(rules, env.game.view, seed=1)
    assert same(observation, env.encoding.observe(other))
    assert same(info["action_mask"], env.encoding.mask(other))
    assert (observation[:-1] == 0).all(axis=1).sum() == env.game.view.hidden


def test_each_action_is_one_move_and_back():
    game, encoding = sf.Game(SPIDER, deal=1), Encoding(SPIDER)
    view, moves = game.play("deal").after.view(), set()
    for action in range(len(encoding.mask(view))):
        try:
            move = encoding.to_move(view, np.array(action))
        except sf.IllegalMoveError:
            continue
        assert encoding.to_action(view, move) == action
        moves.add(move)
    assert len(moves) == 20 * 10 + 1


@pytest.mark.parametrize("engine", ENGINES)
def test_an_illegal_action_changes_nothing_but_takes_a_step(engine):
    env = gymnasium.make(
        ID, rules=TINY, reward="progress", engine=engine, max_episode_steps=-1
    )
    start, info = env.reset(options={"deal": "#ms617"})
    for action in np.flatnonzero(~info["action_mask"]):
        result = env.step(action)
        assert same(result, (start, 0.0, False, False, {**info, "illegal": True}))
    assert env.unwrapped.game == sf.Game(TINY, deal=617)
    assert same(env.get_wrapper_attr("action_masks")(), info["action_mask"])


def test_episodes_are_truncated_after_a_thousand_steps():
    env, envs = gymnasium.make(ID, rules=TINY), gymnasium.make_vec(ID, 1, rules=TINY)
    env.reset(seed=0), envs.reset(seed=0)
    expected = [False] * 999 + [True]
    assert [env.step(0)[3] for _ in expected] == expected
    assert [envs.step([0])[3][0] for _ in expected] == expected


@pytest.mark.parametrize("engine", ENGINES)
def test_a_deal_with_no_move_ends_at_the_first_step(engine):
    rules = attrs.evolve(TINY, pattern=sf.Pattern.from_heights([8], face_down=7))
    env = SolitaireEnv(rules, engine=engine)
    assert not env.reset(seed=0)[1]["action_mask"].any()
    assert env.step(0)[1:4] == (0, True, False)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([24, 25], "game 1: action: expected a whole number from 0 to 24, not 25"),
        ([24, -1], "game 1: .* not -1"),
        ([24, 2**32 + 24], "game 1: .* not 4294967320"),
        ([24.0, 24.0], "expected 2 whole numbers, not float64"),
        ([24], r"shape \(1,\)"),
        (None, "expected 2 whole numbers"),
    ],
)
def test_actions_outside_the_space_are_refused_before_any_game_moves(actions, message):
    envs = gymnasium.make_vec(ID, 2, rules=TINY)
    envs.reset(seed=0)
    with pytest.raises(sf.InvalidArgumentError, match=message):
        envs.step(actions)
    assert not envs.game(0).history
    assert not envs.step(np.array([24, 24], np.uint8))[4]["illegal"].any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SolitaireEnv("spidr"), "did you mean 'spider'"),
        (lambda: SolitaireEnv(None), "rules: expected a name"),
        (lambda: SolitaireEnv(reward="score"), "reward: expected 'win' or"),
        (lambda: SolitaireEnv(reveal="no"), "reveal: expected True or False"),
        (lambda: SolitaireEnv(engine="c"), "engine: expected"),
        (lambda: SolitaireEnv().reset(options={"deal": 0}), "a deal number is"),
        (lambda: SolitaireEnv().reset(options={"Deal": 1}), "expected 'deal', not 'Deal'"),
        (lambda: SolitaireEnv().step(sf.DealStock()), "action: expected"),
        (lambda: SolitaireEnv().step(np.array([1, 2])), "action: expected"),
        (lambda: SolitaireEnv(render_mode="rgb_array").render(), "'ansi' or 'svg'"),
        (lambda: gymnasium.make_vec(ID, 0), "num_envs: expected"),
        (lambda: gymnasium.make_vec(ID, 2, max_episode_steps=0), "max_episode_steps"),
        (lambda: gymnasium.make_vec(ID, 2, autoreset_mode="next"), "'NextStep'"),
        (lambda: gymnasium.make_vec(ID, 2).reset(options={"deal": [1]}), "2 games, not 1"),
        (
            lambda: gymnasium.make_vec(ID, 2).reset(options={"reset_mask": [1, 0]}),
            "boolean",
        ),
        (lambda: gymnasium.make_vec(ID, 2).reset(seed=-1), "seed: expected"),
        (
            lambda: Encoding(TINY).observe(TINY.deal(1).view(), reveal=True),
            "a view does not",
        ),
        (lambda: Encoding(TINY).observe(SPIDER.deal(1)), "has 3 columns"),
        (lambda: Encoding(TINY).mask(sf.parse_layout("a: KH\nb:\nc:")), "more of KH"),
        (
            lambda: Encoding(TINY).to_action(TINY.deal(1), sf.Transfer(0, 1, 2)),
            "that shows",
        ),
        (lambda: PolicyPlayer("model.zip"), "policy: expected a function"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(sf.SpiderFamilyError, match=message):
        call()


def test_nothing_is_played_before_a_reset():
    env, envs = SolitaireEnv(), gymnasium.make_vec(ID, 2)
    for call in (
        lambda: env.step(0),
        env.action_masks,
        lambda: envs.step([0, 0]),
        lambda: envs.game(0),
        lambda: envs.reset(options={"reset_mask": [True, False]}),
    ):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
def test_a_copy_plays_on_alone(clone, engine):
    envs = gymnasium.make_vec(ID, 3, rules=TINY, reward="progress", engine=engine)
    clone(envs).reset()
    envs.reset(seed=0)

    def play(envs):
        generator = np.random.default_rng(0)
        return tuple(
            envs.step(any_legal(envs.action_masks(), generator)) for _ in range(15)
        )

    play(envs)
    twin = clone(envs)
    assert same(play(envs), play(twin))


@pytest.mark.parametrize("engine", ENGINES)
def test_pictures_follow_the_game(engine):
    envs = gymnasium.make_vec(ID, 2, rules="scorpion", render_mode="ansi", engine=engine)
    envs.reset(options={"deal": range(1, 3)})
    games = [sf.Game(sf.SCORPION, deal=deal) for deal in (1, 2)]
    envs.game(0).play("deal")  # only a copy
    assert envs.render() == tuple(map(str, games))
    envs.step([315, 0])
    games[0].play("7D 8D")
    assert envs.render() == tuple(map(str, games))
    for reveal in (False, True):
        env = SolitaireEnv("scorpion", render_mode="svg", reveal=reveal, engine=engine)
        env.reset(options={"deal": 2})
        assert env.render() == sf.to_svg(games[1], reveal=reveal)
        assert ElementTree.fromstring(env.render()).tag.endswith("svg")
    assert SolitaireEnv().render() is None


def test_ended_games_are_let_go():
    envs = gymnasium.make_vec(ID, 16, rules=TINY, max_episode_steps=5)
    envs.reset(seed=0)
    generator, held = np.random.default_rng(0), []
    tracemalloc.start()
    try:
        for steps in (60, 600):
            for _ in range(steps):
                envs.step(any_legal(envs.action_masks(), generator))
            held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert held[1] - held[0] < 16_000


def by_the_numbers(observation, mask):
    return random.Random(observation.tobytes()).choice(np.flatnonzero(mask))


def test_a_policy_plays_as_a_player_as_it_does_in_the_environment():
    env, outcomes = gymnasium.make(ID, rules=TINY, max_episode_steps=20), []
    player, deals = PolicyPlayer(by_the_numbers), range(1, 31)
    for deal in deals:
        observation, info = env.reset(options={"deal": deal})
        ended = cut_short = False
        while not (ended or cut_short):
            action = by_the_numbers(observation, info["action_mask"])
            observation, _, ended, cut_short, info = env.step(action)
        game = play_out(TINY, TINY.deal(deal), player, max_moves=20)
        assert env.unwrapped.game.history == game.history
        outcomes.append("won" if info["is_success"] else "lost" if ended else "unknown")
    survey = sf.survey(TINY, deals, player=player, max_moves=20, jobs=1, progress=False)
    assert [row["outcome"] for row in survey.records()] == outcomes
    assert {"won", "unknown"} <= set(outcomes)


def test_a_player_can_be_kept_from_going_in_circles():
    player = PolicyPlayer(by_the_numbers, avoid_repeats=True)
    for deal in range(1, 31):
        game = play_out(TINY, TINY.deal(deal), player)
        assert len({step.after for step in game.history}) == len(game.history) > 0


def test_a_policy_that_ignores_the_mask_is_named():
    with pytest.raises(sf.IllegalMoveError, match="policy: the mask forbids action 316"):
        play_out(sf.SCORPION, sf.SCORPION.deal(1), PolicyPlayer(lambda *_: 316))


@pytest.mark.parametrize(
    ("missing", "printed"),
    [
        ("gymnasium", "with its env extra"),
        ("spiderfamily._kernel.batch.games", "moved 7D 8C"),
    ],
)
def test_installs_that_lack_something(missing, printed):
    script = f"""
import sys
sys.modules[{missing!r}] = None
from spiderfamily.env import SolitaireEnv
env = SolitaireEnv("scorpion")
env.reset(options={{"deal": 1}})
env.step(315)
print(env.game.history[0])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed in (done.stdout or done.stderr)


def test_the_action_spaces_take_the_masks_as_they_come():
    env = gymnasium.make("spiderfamily/Solitaire-v0", rules="scorpion")
    _, info = env.reset(seed=1)
    assert not env.step(env.action_space.sample(info["action_mask"]))[4]["illegal"]
    for mode in "sync", "vector_entry_point":
        envs = gymnasium.make_vec("spiderfamily/Solitaire-v0", 3, mode, rules="scorpion")
        _, info = envs.reset(options={"deal": 10**20})
        assert info["deal"].tolist() == [10**20] * 3
        assert not envs.step(envs.action_space.sample(info["action_mask"]))[4][
            "illegal"
        ].any()


def test_illegal_actions_are_noticed():
    env = gymnasium.make("spiderfamily/Solitaire-v0", rules="scorpion")
    env.reset(options={"deal": "ms40000"})
    with pytest.warns(UserWarning, match="action 0 is illegal") as caught:
        for _ in range(30):
            env.step(0)
    assert len(caught) == 1
    envs = gymnasium.make_vec(
        "spiderfamily/Solitaire-v0", 2, rules="scorpion", illegal="raise"
    )
    envs.reset(options={"deal": 1})
    with pytest.raises(sf.IllegalMoveError, match="in game 1"):
        envs.step([315, 0])
    assert not envs.game(0).history
