"""What a move gains and risks, judged before it is made."""

from __future__ import annotations

import attrs

from .._core.cards import Card
from .._core.display import Explained
from .._core.layout import Layout, View, pile_name
from .._core.moves import Move, Transfer
from .._core.pickling import public
from .._core.words import counted, listing
from .._rules.arguments import takes_view
from .._rules.interface import tables_of
from .._rules.lookahead import Lookahead
from .._rules.movegen import list_moves
from .._rules.ruleset import Ruleset, illegal
from .deadlocks import find_deadlock, is_deadlocked
from .facts import Fact, NoteKind, Preview
from .move_words import say_move, sentence

_WORDS = {
    NoteKind.FINISHES_RUN: "It finishes the run {first} to {last}.",
    NoteKind.TURNS_CARD: "It turns up a card in {pile}.",
    NoteKind.GOES_HOME: "It gets {first} home.",
    NoteKind.FREES_CELL: "It makes room in {pile}.",
    NoteKind.JOINS_SUIT: "It joins {first} to {last}.",
    NoteKind.EMPTIES_COLUMN: "It empties {pile}.",
    NoteKind.OPENS_MOVE: "It lets {first} go on {last}.",
    NoteKind.BURIES_CARD: "It buries {first} under {last}.",
    NoteKind.SPENDS_COLUMN: "It spends an empty column on {first} for no gain.",
    NoteKind.FILLS_CELL: "It takes up room in {pile}.",
    NoteKind.LEAVES_HOME: "{first} will have to go home again.",
    NoteKind.CROSSES_SUITS: "It crosses suits, with {first} on {last}.",
    NoteKind.SPLITS_RUN: "It parts {first} from {last}.",
    NoteKind.FEWER_MOVES: "It leaves {after} in sight, from {before}.",
    NoteKind.EXPOSES_ACE: "It exposes {first}, on which nothing goes, exposed or not.",
}


@public()
@attrs.frozen
class Note(Explained):
    """One gain, risk or remark.

    >>> print(sf.review_move(sf.SCORPION, sf.SCORPION.deal(1), sf.DealStock()).risks[0])
    It deals with 5 other moves still open.

    Attributes:
        kind: What sort of note it is.
        cards: The cards involved.
        explanation: A sentence.
    """

    kind: NoteKind
    cards: tuple[Card, ...]
    explanation: str


@public()
@attrs.frozen
class Review(Explained):
    """What a move gains and risks.

    >>> layout = sf.parse_layout("a: <2S> 7H\\nb: 8H")
    >>> [note.kind.value for note in sf.review_move(sf.SCORPION, layout, sf.Transfer(0, 1)).gains]
    ['turns-card', 'joins-suit']

    Attributes:
        move: The move.
        gains: What it achieves.
        risks: What it may cost. Only a deadlock is sure to lose.
        remarks: What is neither.
        explanation: All of them in words.
    """  # noqa: E501

    move: Move
    gains: tuple[Note, ...]
    risks: tuple[Note, ...]
    remarks: tuple[Note, ...]
    explanation: str


@takes_view
def review_move(rules: Ruleset, view: View | Layout, move: Move) -> Review:
    """Judge a legal move from what the player sees.

    >>> layout = sf.parse_layout("a: 8H 7C\\nb: 6C 9H")
    >>> print(sf.review_move(sf.SCORPION, layout, sf.Transfer(0, 1, 2)))
    Move 8H, with the card on it, from column a onto 9H in column b. It joins 8H to 9H. It empties column a. It buries 6C under 7C.

    Raises:
        IllegalMoveError: If the move breaks a rule.
    """  # noqa: E501
    view = view.view()
    if reason := rules.why_not(view, move):
        raise illegal(reason, view, move)
    gains: tuple[Note, ...] = ()
    remarks: tuple[Note, ...] = ()
    if isinstance(move, Transfer):
        open_moves = len(list_moves(tables_of(rules), view))
        preview = Preview(Lookahead(rules, view), move, open_moves)
        gains, risks, remarks = (
            tuple(_note(fact, preview) for fact in facts)
            for facts in (*preview.gains_and_risks(), preview.remarks())
        )
        deadlock = not is_deadlocked(rules, view) and find_deadlock(rules, preview.after)
        if deadlock:
            text = f"It loses: {listing(deadlock.stuck)} would block each other for good."
            risks = (Note(NoteKind.DEADLOCK, deadlock.cards, text), *risks)
    else:
        others = len(rules.useful_moves(view)) - 1
        early = f"It deals with {counted(others, 'other move')} still open."
        risks = (Note(NoteKind.EARLY_DEAL, (), early),) if others > 0 else ()
    said = [sentence(say_move(rules, view, move)), *map(str, gains + risks + remarks)]
    return Review(move, gains, risks, remarks, " ".join(said))


def _note(fact: Fact, preview: Preview) -> Note:
    text = _WORDS[fact.kind].format(
        first=fact.cards and fact.cards[0],
        last=fact.cards and fact.cards[-1],
        pile=pile_name(preview.before, fact.pile),
        before=preview.open_moves,
        after=counted(len(preview.moves_after), "legal move"),
    )
    return Note(fact.kind, fact.cards, text)
