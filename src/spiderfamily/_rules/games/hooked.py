"""The two rules that only one game has each, written with hooks as a user would."""

from ..._core.cards import Rank
from ..._core.layout import View
from ..._core.moves import DealStock, Move, Transfer
from ..dealer import Dealer
from ..ruleset import Ruleset

_KINGS = 4
_HIDDEN = 7


class ScorpionTowers(Ruleset):
    """Only a king may enter an empty column, until four columns are headed by kings.
    While they are, any card may.
    """

    ignores_pile_order = True

    def forbids(self, view: View, move: Move) -> str | None:
        if not isinstance(move, Transfer) or move.target >= len(view.tableau):
            return None
        card = view.piles[move.source].face_up[-move.count]
        if view.tableau[move.target] or card.rank is Rank.KING:
            return None
        bases = [pile.face_up[0] for pile in view.tableau if pile and not pile.hidden]
        if sum(base.rank is Rank.KING for base in bases) >= _KINGS:
            return None
        return (
            f"cannot put {card} in an empty column: "
            "only a king may go there until four columns are headed by kings"
        )


class Bebop(Ruleset):
    """There is no dealing. When a column's seven hidden cards are bared, they are
    scattered face up, one to each other column, and the stock deals that column anew.
    """

    def forbids(self, view: View, move: Move) -> str | None:
        if isinstance(move, DealStock):
            return "cannot deal: the stock only refills a column whose cards have scattered"
        return None

    def after_move(self, before: View, move: Move, dealer: Dealer) -> None:
        if not isinstance(move, Transfer):
            return
        source = before.piles[move.source]
        if source.hidden == _HIDDEN and move.count == len(source.face_up):
            others = [i for i in range(len(before.tableau)) if i != move.source]
            for target in others[:_HIDDEN]:
                dealer.move(Transfer(move.source, target))
            dealer.deal(move.source, face_down=_HIDDEN)
