"""The worked board in the argument of each pruning rule."""

import attrs
import pytest
from helpers import board, counted_search

import spiderfamily as sf
from spiderfamily._rules.proofs import proofs_for

native = pytest.importorskip("spiderfamily._solver.native")
pytest.importorskip("spiderfamily._kernel.search.solver")


def small(parent, suits, ranks, columns, **changes):
    return attrs.evolve(
        sf.get_ruleset(parent),
        deck=sf.Deck(suits=suits, ranks=ranks),
        pattern=sf.Pattern(["." * columns]),
        **changes,
    )


def tried(rules, layout, *pruning):
    """The moves that these rules leave to try, or None if they prove a loss."""
    rules.validate(layout)
    assert proofs_for(rules).issuperset(pruning)
    moves = native._solver(rules, frozenset(pruning)).moves_to_try(layout)
    return moves and {str(sf.Transfer(*move)) for move in moves}


def searched(rules, layout, *pruning):
    return counted_search(rules, layout, pruning)


def is_winnable(rules, layout):
    return sf.solve(rules, layout, prune=False).verdict is sf.Verdict.SOLVED


def test_symmetry():
    rules, layout = small("wasp", "S", 2, 3), board("AS 2S", columns=3)
    assert tried(rules, layout) == {"a>b:1", "a>c:1", "a>b:2", "a>c:2"}
    assert tried(rules, layout, "symmetry") == {"a>b:1"}


def test_deadlock():
    rules, layout = small("scorpion", "S", 5, 3), board("<3S> 2S", "5S AS", "4S")
    assert tried(rules, layout, "deadlock") is None
    assert not is_winnable(rules, layout)
    assert tried(rules, board("3S 2S", "5S AS", "4S"), "deadlock")


def test_buried():
    rules, layout = small("scorpion", "SS", 3, 3), board("<3S> 2S", "3S 2S", "AS AS")
    assert tried(rules, layout, "buried") is None
    assert not is_winnable(rules, layout)
    layout = board("<3S> 2S", "3S AS", "2S AS")
    assert tried(rules, layout, "buried")
    assert is_winnable(rules, layout)


def test_columns():
    piles = "<5S> <3S> <4S> 2S", "AS"
    rules, layout = small("wasp", "S", 5, 2), board(*piles)
    assert tried(rules, layout, "deadlock")
    assert tried(rules, layout, "columns") is None
    assert not is_winnable(rules, layout)
    rules, layout = small("wasp", "S", 5, 3), board(*piles, "")
    assert tried(rules, layout, "columns")
    assert is_winnable(rules, layout)


def test_columns_with_a_knot():
    rules = small("scorpion", "S", 5, 3, fill=lambda card: card.rank == 1)
    layout = board("4S 2S AS 3S", "5S", "")
    assert tried(rules, layout, "columns") == {"a>b:4", "a>c:2"}
    assert is_winnable(rules, layout)


def test_cells():
    one, three = (small("scorpion", "S", 5, 2, cells=sf.Cells(n)) for n in (1, 3))
    lost, won = (sf.parse_layout("a: <5S> <3S> <4S> 2S\nb: AS", r) for r in (one, three))
    assert tried(one, lost, "cells") is None
    assert not is_winnable(one, lost)
    assert "too few cells" in sf.solve(one, lost).reason
    assert tried(three, won, "cells")
    assert is_winnable(three, won)


def test_rings(no_first_try):
    rules, layout = small("wasp", "S", 5, 2), board("4S AS", "2S 3S 5S")
    assert tried(rules, layout, "deadlock", "columns")
    plain, proved = searched(rules, layout), searched(rules, layout, "rings")
    assert plain.outcome == proved.outcome == "unsolvable"
    assert proved.states == 2 < plain.states  # the first position and its one follower


def with_stock(layout, stock):
    return attrs.evolve(layout, stock=sf.Pile.parse(stock).face_up)


def test_rings_look_at_what_the_stock_covers(no_first_try):
    rules, layout = small("wasp", "S", 4, 2), with_stock(board("4S", "2S"), "AS 3S")
    plain, proved = searched(rules, layout), searched(rules, layout, "rings")
    assert searched(rules, layout, "deadlock", "columns").states > 1
    assert plain.outcome == proved.outcome == "unsolvable"
    assert proved.states == 2 < plain.states
    assert searched(rules, with_stock(layout, "3S AS"), "rings").outcome == "solved"


def test_a_whole_column_may_move_out_of_the_way_of_the_stock(no_first_try):
    layout = board("<4D> <2S> 5S 4S 3S 2H", "5H 4H", "2D 5D 3H 3D")
    found = searched(small("wasp", "SHD", 5, 3), with_stock(layout, "AS AD AH"), "rings")
    assert found.outcome == "solved"


def test_counting():
    rules, layout = (
        small("simple-simon", "SH", 4, 3),
        board("2S", "AH AS", "3H 2H 4S 4H 3S"),
    )
    plain, proved = searched(rules, layout), searched(rules, layout, "counting")
    assert plain.outcome == proved.outcome == "unsolvable"
    assert proved.states == 1 < plain.states
    in_suit = board("2S", "AH AS", "3H 2H 4H 4S 3S")
    assert searched(rules, in_suit, "counting").outcome == "solved"


def test_counting_does_not_take_the_stand_ins_of_shapes_for_real_cards(no_first_try):
    layout = board("5H AS 4D", "<3H> <AH> <AD> 4H 3S", "2S", "4S 3D")
    rules = small("simple-simon", "SHD", 5, 4, stock_rule="forbid")
    found = searched(
        rules, with_stock(layout, "5D 5S 2D 2H"), "counting", "shapes", "symmetry"
    )
    assert found.outcome == "solved"


def test_order():
    rules, layout = small("scorpion", "SH", 3, 4), board("3S", "AH 2S", "3H", "AS 2H")
    assert tried(rules, layout) == {"b>a:1", "d>c:1", "d>b:2", "b>d:2"}
    assert tried(rules, layout, "order") == {"b>a:1"}
    assert is_winnable(rules, rules.apply(layout, sf.Transfer(1, 0, 1)))
    clashed = rules.apply(layout, sf.Transfer(3, 1, 2))
    assert not any(move.count == 4 for move in rules.legal_moves(clashed))


def with_homes(layout, *homes, cells=0):
    return attrs.evolve(layout, homes=map(sf.Pile.parse, homes), cells=[sf.Pile()] * cells)


def test_targets():
    rules = small("yukon", "CSHD", 4, 3)
    piles = [
        "<AS> <3C> 2H",
        "<2C> <AH> <4H> <4D> <3H> <3D> 2D",
        "<AD> <2S> <AC> <4C> <4S> 3S",
    ]
    layout = with_homes(board(*piles), *[""] * 4)
    assert tried(rules, layout) == {"a>c:1", "b>c:1"}
    assert tried(rules, layout, "targets") is None
    assert not is_winnable(rules, layout)


def test_safe_moves():
    rules = small("freecell", "CSHD", 3, 3)
    layout = with_homes(
        board("2D 3S", "2C 3H", "2H 3C 3D"), "AC", "AS 2S", "AH", "AD", cells=4
    )
    assert tried(rules, layout, "safe_moves") == {"a>i:1"}
    layout = with_homes(
        board("2D 3S", "2C AD 3H", "2H 3C 3D"), "AC", "AS 2S", "AH", "", cells=4
    )
    assert tried(rules, layout, "safe_moves") == tried(rules, layout)


def test_shapes(no_first_try):
    rules = small("simple-simon", "SHD", 3, 4, fill="none")
    layout = board("AS 3S 2S", "AH 3D 2H", "AD 2D 3H", "")
    plain, merged = searched(rules, layout), searched(rules, layout, "shapes")
    assert plain.outcome == merged.outcome == "unsolvable"
    assert merged.states < plain.states


def test_shapes_go_on_after_a_run_has_finished(no_first_try):
    rules = small("simple-simon", "SHD", 3, 3)
    layout = board("3D 2H 3H", "2D 2S AS", "AD AH 3S")
    assert any(rules.apply(layout, move).foundations for move in rules.legal_moves(layout))
    plain, merged = searched(rules, layout), searched(rules, layout, "shapes")
    assert plain.outcome == merged.outcome == "unsolvable"
    assert merged.states < plain.states


def test_stranded():
    rules = small("agnes-sorel", "S", 6, 3, homes=sf.Homes())
    lost, won = (
        sf.parse_layout(f"stock: {stock}\na: AS 3S\nb: 2S\nc: 5S", rules)
        for stock in ("6S 4S", "4S 6S")
    )
    assert tried(rules, lost, "stranded") is None
    assert not is_winnable(rules, lost)
    assert tried(rules, won, "stranded")


def test_waste():
    rules = small("forty-thieves", "S", 7, 2)
    lost, won = (
        sf.parse_layout(f"homes: AS\nwaste: {waste}\nstock: 7S\na: 3S\nb:", rules)
        for waste in ("2S 4S 6S 5S", "2S 4S 5S 6S")
    )
    assert tried(rules, lost, "waste") is None
    assert not is_winnable(rules, lost)
    assert "must come off the waste" in sf.solve(rules, lost).reason
    assert tried(rules, won, "waste")


def test_waste_runs():
    rules = small("rachel", "SH", 5, 2)
    lost, won = (
        sf.parse_layout(f"waste: {waste}\na: 5S\nb: 4H", rules)
        for waste in ("2S 4S 2H 5H AS AH 3S 3H", "AS 2S AH 2H 3S 3H 4S 5H")
    )
    assert tried(rules, lost, "waste_runs") is None
    assert not is_winnable(rules, lost)
    assert "must come off the waste" in sf.solve(rules, lost).reason
    assert tried(rules, won, "waste_runs")
    assert is_winnable(rules, won)


def test_trades(change_shares):
    """The easier game is won, which must count for nothing."""
    change_shares(first_try=1, scout=100)
    rules = small(
        "rainbow", "SH", 3, 1, homes=sf.Homes(), reserve_fills=False, lift="one-card"
    )
    layout = sf.parse_layout("homes: AH\na: 3S 3H 2H AS 2S", rules)
    assert "trades" in proofs_for(rules)
    assert searched(rules, layout, "trades").outcome == "unsolvable"


def test_shortage():
    rules = small("spider", "S", 4, 3)
    lost = sf.parse_layout("stock: 2S AS\na: 4S 3S\nb:\nc:", rules)
    assert tried(rules, lost, "shortage") is None
    assert not is_winnable(rules, lost)
    assert "too few cards are left" in sf.solve(rules, lost).reason
    assert tried(
        rules, sf.parse_layout("stock: AS\na: 4S 3S 2S\nb:\nc:", rules), "shortage"
    )
