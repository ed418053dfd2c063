"""Chains, deadlocks, reviews, debt and post-mortems."""

import random
import threading

import attrs
import pytest
from helpers import (
    WASP,
    NotOntoA,
    after,
    board,
    card,
    needs_kernel,
    played,
    run,
    table,
    winning_lines,
)
from hypothesis import given, settings

import spiderfamily as sf
from spiderfamily import SCORPION, SIMPLE_SIMON, ChainEnd, testing
from spiderfamily.players import RandomPlayer, play_out


def names(cards):
    return " ".join(map(str, cards))


@pytest.mark.parametrize(
    ("piles", "asked", "end", "cards", "moves"),
    [
        (["7H", "8H"], "7H", "open", "7H", "a>b:1"),
        (["7H", "8H KC 2D", ""], "7H", "open", "7H KC", "b>c:2 a>b:1"),
        (["8H 2C 7H", "3C"], "7H", "open", "7H 2C", "a>b:2 b>a:1"),
        (["7H", "8H KC"], "7H", "no-column", "7H KC", ""),
        (["<2C> KH", "5S"], "KH", "no-column", "KH", ""),
        (["7H", "<8H> 2C"], "7H", "hidden", "7H", ""),
        (["<7H> 2C", "8H"], "7H", "hidden", "7H", ""),
        (["7H 2C 8H"], "7H", "own-pile", "7H", ""),
        (["6H TD", "4C 9D 7H 3C"], "6H", "own-pile", "6H 3C 9D", ""),
        (["6H JC", "QC 5H"], "5H", "circle", "5H JC", ""),
        (["8H 7H 2C"], "7H", "in-place", "7H", ""),
        (["KH 2C", ""], "KH", "in-place", "KH", ""),
        (["KH"], "3D", "in-place", "3D", ""),
    ],
)
def test_move_chains(piles, asked, end, cards, moves):
    chain = sf.move_chain(
        SCORPION, board(*piles, done="D" * (asked == "3D")).view(), card(asked)
    )
    assert (chain.end.value, names(chain.cards), names(chain.moves)) == (end, cards, moves)
    assert str(chain).startswith(asked)


def test_chains_honour_hooks_and_refuse_games_with_several_targets():
    chain = sf.move_chain(NotOntoA.based_on(SCORPION), board("8H", "7H"), "7H")
    assert (chain.end, chain.moves) == (ChainEnd.FORBIDDEN, ())
    with pytest.raises(sf.InvalidArgumentError, match="one target"):
        sf.move_chain(SIMPLE_SIMON, board("8H", "7H"), "7H")


@settings(max_examples=60)
@given(testing.layouts(SCORPION) | testing.layouts(SCORPION, max_moves=6))
def test_a_chains_moves_always_replay(layout):
    for asked in SCORPION.deck.cards:
        chain = sf.move_chain(SCORPION, layout.view(), asked)
        assert bool(chain.moves) == (chain.end is ChainEnd.OPEN)
        if chain.moves:
            step = SCORPION.step(
                after(SCORPION, layout, *chain.moves[:-1]), chain.moves[-1]
            )
            assert step.events[0].cards[0] == asked


@pytest.mark.parametrize(
    ("piles", "stuck"),
    [
        (["8H 6H 7H"], "6H 7H"),
        (["7H 6H 8H"], ""),
        (["6H JC", "QC 5H"], "5H JC"),
        (["JC 6H", "5H QC"], ""),
        (["6H JC", "QC 2D", "3D 9S", "TS 5H"], "2D 5H 9S JC"),
        (["6H JC", "QC 2D", "3D 5H", "9S 7S 8S"], "7S 8S"),
        (["6H 8H 7H"], ""),
        (["6H 8H 7H", "9H 5C", "6C 4C"], ""),
        (["9H 6H 8H 7H"], "6H 8H"),
        (["<8H> 7H"], ""),
    ],
)
def test_deadlocks(piles, stuck):
    deadlock = sf.find_deadlock(SCORPION, board(*piles).view())
    assert " ".join(sorted(map(str, deadlock.stuck if deadlock else ()))) == stuck
    assert not deadlock or all(str(c) in str(deadlock) for c in deadlock.cards)


@pytest.mark.parametrize(
    "rules",
    [
        WASP,
        SIMPLE_SIMON,
        sf.get_ruleset("double-scorpion"),
        attrs.evolve(SCORPION, complete="any-suit"),
        attrs.evolve(SCORPION, build="same-suit-wrap", complete="same-suit-wrap"),
        NotOntoA.based_on(SCORPION),
    ],
)
def test_no_deadlock_is_claimed_where_the_argument_fails(rules):
    assert sf.find_deadlock(rules, board("8H 6H 7H").view()) is None


@needs_kernel
def test_no_winnable_position_is_flagged():
    small = attrs.evolve(
        SCORPION,
        deck=sf.Deck(ranks=6),
        pattern=sf.Pattern.from_heights([4, 4, 4, 4, 5], face_down=[1, 1]),
    )
    flagged = 0
    for rules, deals in [(small, range(1, 600)), (SCORPION, range(2001, 2100))]:
        for deal in deals:
            game, rng = sf.Game(rules, deal=deal), random.Random(deal)
            while game.status is sf.Status.PLAYING and len(game.history) < 60:
                if sf.find_deadlock(rules, game.view):
                    result = sf.solve(rules, game.layout, prune=False, state_limit=50_000)
                    assert result.verdict is not sf.Verdict.SOLVED
                    flagged += result.verdict is sf.Verdict.UNSOLVABLE
                    break
                game.play(rng.choice(game.legal_moves()))
    assert flagged > 100


def test_no_position_of_a_known_win_is_flagged():
    for deal, line in winning_lines("easy-scorpion"):
        for step in played(sf.EASY_SCORPION, deal, line).history:
            assert sf.find_deadlock(sf.EASY_SCORPION, step.before.view()) is None


@pytest.mark.parametrize(
    ("rules", "layout", "move", "kinds"),
    [
        (
            SCORPION,
            board("<2S> 8H 7C", "6C 9H"),
            "8H 9H",
            "turns-card joins-suit buries-card",
        ),
        (SCORPION, board("<2S> 8H 6C", "7C 9H"), "8H 9H", "turns-card joins-suit"),
        (SCORPION, board("AS 7H", "8H"), "7H 8H", "joins-suit exposes-ace"),
        (SCORPION, board("7H", "8H"), "7H 8H", "joins-suit empties-column"),
        (SCORPION, board("2S 7C", "6C 8C"), "7C 8C", "joins-suit buries-card"),
        (SCORPION, board("2S 7H", "9H 6H 8H"), "7H 8H", "joins-suit deadlock buries-card"),
        (SCORPION, board("5C KH", "", stock="2D"), "KH b", "spends-column"),
        (SCORPION, board("5C KH", ""), "KH b", ""),
        (SCORPION, board("<5C> KH", ""), "KH b", "turns-card"),
        (SCORPION, board("5C KH", "", "4C", stock="2D"), "KH b", "opens-move"),
        (SCORPION, board("7H", "8H", stock="2D"), "deal", "early-deal"),
        (SCORPION, board("7H", "9H", stock="2D"), "deal", ""),
        (SCORPION, board(run("S", "K", "2"), "5D AS"), "AS 2S", "finishes-run joins-suit"),
        (SIMPLE_SIMON, board("2D 7H", "8S"), "7H 8S", "crosses-suits"),
        (SIMPLE_SIMON, board("8H 7H", "8S"), "7H 8S", "crosses-suits splits-run"),
        (SIMPLE_SIMON, board("2D 7H", "JS", "4C", "9C", ""), "7H e", "fewer-moves"),
    ],
)
def test_reviews(rules, layout, move, kinds):
    review = sf.review_move(rules, layout.view(), sf.parse_move(rules, layout, move))
    notes = review.gains + review.risks + review.remarks
    assert " ".join(note.kind.value for note in notes) == kinds
    assert all(str(note) in str(review) for note in notes)


def test_a_review_names_the_buried_card_and_refuses_an_illegal_move():
    layout = board("<2S> 8H 7C", "6C 9H")
    assert (
        names(sf.review_move(SCORPION, layout, sf.Transfer(0, 1, 2)).risks[0].cards)
        == "6C 7C"
    )
    with pytest.raises(sf.IllegalMoveError):
        sf.review_move(SCORPION, layout, sf.Transfer(0, 1, 1))


def test_debt_counts_only_joins_that_could_have_been_built():
    debt = sf.count_debt(SIMPLE_SIMON, board("2C 9S 8H 7H", "KD QS").view())
    assert [names(join) for join in debt.joins] == ["8H 9S", "QS KD"]
    assert sf.count_debt(SIMPLE_SIMON, board("9S 8S 2C")).count == 0


def test_legal_move_counts_follow_a_game():
    deal, line = winning_lines("simple-simon")[0]
    counts = sf.legal_move_counts(played(SIMPLE_SIMON, deal, line))
    assert len(counts) == len(line) + 1
    assert (counts[0], counts[-1]) == (
        len(SIMPLE_SIMON.legal_moves(SIMPLE_SIMON.deal(deal))),
        0,
    )


@needs_kernel
def test_a_post_mortem_finds_the_last_winnable_position():
    def verdict(layout):
        return sf.solve(SCORPION, layout).verdict.value

    deal, line = winning_lines("scorpion")[0]
    game = played(SCORPION, deal, line[:5])
    assert sf.post_mortem(game).verdict is sf.Verdict.SOLVED
    while game.status is sf.Status.PLAYING:
        game.play(SCORPION.useful_moves(game.layout)[-1])
    report = sf.post_mortem(game)
    step = game.history[report.turn]
    assert (verdict(step.before), verdict(step.after)) == ("solved", "unsolvable")
    assert verdict(SCORPION.apply(step.before, report.better)) == "solved"
    assert report.proved
    assert f"lost after move {report.turn + 1}" in str(report)
    assert "every card" in str(report)
    limited = sf.post_mortem(game, state_limit=2)
    assert (limited.proved, limited.turn) == (False, None)
    assert report.lost_by == report.turn + 1


@needs_kernel
def test_a_post_mortem_that_runs_out_gives_a_range_within_its_limit():
    rules, counts = sf.get_ruleset("spider"), []
    game = play_out(rules, rules.deal(1), RandomPlayer())
    report = sf.post_mortem(game, state_limit=300_000, progress=counts.append)
    assert counts == sorted(counts)
    assert 0 < counts[-1] <= 300_000
    assert not report.proved
    assert report.lost_by > report.turn + 1
    assert "blames no move" in str(report)
    assert f"proved lost by move {report.lost_by}" in str(report)
    cancel = threading.Event()
    cancel.set()
    assert sf.post_mortem(game, cancel=cancel).turn is None


@pytest.mark.parametrize(
    ("beside", "move", "kinds"),
    [
        ({"homes": ["", "", "AH"]}, (0, 14), "goes-home"),
        ({}, (0, 8), "fills-cell"),
        ({"cells": ["AS"]}, (8, 0), "frees-cell joins-suit"),
        ({"homes": ["AC"]}, (12, 0), "joins-suit leaves-home"),
    ],
)
def test_reviews_of_cells_and_homes(beside, move, kinds):
    rules = sf.get_ruleset("freecell")
    layout = table(rules, "9D 2H", *["KD"] * 7, **beside)
    review = sf.review_move(rules, layout, sf.Transfer(*move))
    notes = [
        n.kind.value for n in review.gains + review.risks if n.kind.value != "fewer-moves"
    ]
    assert " ".join(notes) == kinds


@pytest.mark.parametrize("name", ["scorpion-head", "russian-solitaire", "chelicera"])
def test_scorpions_explanations_are_not_applied_to_its_relatives(name):
    rules = sf.get_ruleset(name)
    assert sf.find_deadlock(rules, board("8H 6H 7H")) is None
    with pytest.raises(sf.InvalidArgumentError, match="a game like Scorpion"):
        sf.move_chain(rules, rules.deal(1), "7H")
    assert "no debt" in str(sf.count_debt(rules, rules.deal(1)))
