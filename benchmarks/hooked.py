"""Games with hooks, as users would write them."""

import attrs

import spiderfamily as sf


class ShortLifts(sf.Ruleset):
    def forbids(self, view, move):
        return "lift at most five cards" if getattr(move, "count", 0) > 5 else None


class Golf(sf.Ruleset):
    def extra_moves(self, view):
        for top in view.waste[0].face_up[-1:]:
            for index, pile in enumerate(view.tableau):
                if pile and abs(pile.face_up[-1].rank - top.rank) == 1:
                    yield sf.Transfer(index, len(view.tableau))

    def is_won(self, view):
        return not any(view.tableau)


class KingOnAce(sf.Ruleset):
    def extra_moves(self, view):
        tops = [(i, pile.face_up[-1].rank) for i, pile in enumerate(view.tableau) if pile]
        for source in (i for i, rank in tops if rank == sf.Rank.KING):
            yield from (sf.Transfer(source, i) for i, rank in tops if rank == sf.Rank.ACE)


class AnyCardFills(sf.Ruleset):
    def extra_moves(self, view):
        for target in (i for i, pile in enumerate(view.tableau) if not pile):
            for source, pile in enumerate(view.tableau + view.waste):
                if pile.face_up:
                    yield sf.Transfer(source, target)


class OneRunWins(sf.Ruleset):
    def is_won(self, view):
        return bool(view.foundations)


class GapsCost(sf.Ruleset):
    """A move into an empty column deals a card onto the column that it came from."""

    def after_move(self, before, move, dealer):
        if isinstance(move, sf.Transfer) and not before.tableau[move.target]:
            dealer.deal(move.source)


class RunsKeepToTheirSuit(sf.Ruleset):
    def forbids(self, view, move):
        if isinstance(move, sf.Transfer) and move.count > 1:
            card = view.piles[move.source].face_up[-move.count]
            if any(top.suit != card.suit for top in view.piles[move.target].face_up[-1:]):
                return "a run goes only on its own suit"
        return None


class ShortReach(sf.Ruleset):
    def forbids(self, view, move):
        is_far = isinstance(move, sf.Transfer) and abs(move.source - move.target) > 3
        return "cards move at most three columns" if is_far else None


class AllFaceUp(sf.Ruleset):
    def is_won(self, view):
        return not any(pile.hidden for pile in view.tableau)

    def progress(self, view):
        return 1 - sum(pile.hidden for pile in view.tableau) / len(self.deck)


WASP, GOLF = sf.get_ruleset("wasp"), sf.get_ruleset("golf")
SHORT_WASP = ShortLifts.based_on(WASP, name="wasp with forbids")
SHORT_WASP_AS_DATA = attrs.evolve(WASP, name="wasp with lift_limit", lift_limit=5)
HOOKED_GOLF = Golf.based_on(
    GOLF, name="golf with hooks", waste_build=None, clear_to_win=False
)
FOR_PLAYERS = {
    name: kind.based_on(sf.get_ruleset(parent), name=name)
    for name, kind, parent in [
        ("king-on-ace", KingOnAce, "spider-2-suits"),
        ("scorpion-any-fills", AnyCardFills, "scorpion"),
        ("klondike-any-fills", AnyCardFills, "klondike-draw-3"),
        ("one-run-wins", OneRunWins, "spider"),
        ("runs-keep-to-suit", RunsKeepToTheirSuit, "spider-2-suits"),
        ("short-reach", ShortReach, "spider-1-suit"),
        ("all-face-up", AllFaceUp, "yukon"),
        ("gaps-cost", GapsCost, "spider-2-suits"),
    ]
}
