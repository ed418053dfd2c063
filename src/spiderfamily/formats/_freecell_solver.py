"""Freecell Solver's boards and solutions."""

from __future__ import annotations

import re

from .._core.cards import Suit, format_cards
from .._core.errors import InvalidLayoutError, ParseError, located, quote
from .._core.layout import Layout
from .._core.moves import Transfer
from .._core.words import letter
from .._rules.arguments import AnyRules, InPlay
from .._rules.move_text import parse_move
from .._rules.ruleset import Ruleset, Status
from .._rules.standard_notation import STANDARD_MOVE
from .._rules.supermoves import expand_move
from ._standard import game_and_layout, parse_standard_solution, solution_lines

_MOVE = re.compile(
    r"move (?P<count>a|\d{1,2}) cards? from (?P<source>(?:stack|freecell) \d{1,2}) "
    r"to (?P<target>(?:stack|freecell) \d{1,2}|the foundations)"
)
_REMOVAL = re.compile(r"move the sequence on top of stack \d{1,2} to the foundations")


def format_fc_solve_board(layout: Layout | InPlay, rules: AnyRules | None = None) -> str:
    """Write a position for ``fc-solve -g GAME``.

    The games that both programs play are ``simple_simon``, ``freecell``,
    ``beleaguered_castle`` and ``streets_and_alleys``. The layout's piles tell
    them apart, so `rules` is needed only for a variant.

    >>> print(format_fc_solve_board(sf.SIMPLE_SIMON.deal(1)))
    Foundations: C-0 S-0 H-0 D-0
    : JD KC KS 4C 4D TH 7D 8D
    ...

    Raises:
        InvalidLayoutError: If the layout is not a position of the game, or has
            something that the format cannot hold.
    """
    rules, layout = game_and_layout(layout, rules)
    rules.validate(layout)
    if layout.view().hidden:
        raise InvalidLayoutError("Freecell Solver takes no stock and no face-down card")
    if layout.reserves or any(layout.waste) or any(len(c) > 1 for c in layout.cells):
        raise InvalidLayoutError("Freecell Solver takes no reserve, waste or deep cell")
    done = [*(run[::-1] for run in layout.foundations), *(h.face_up for h in layout.homes)]
    tops: dict[Suit, list[str]] = {suit: [] for suit in Suit}
    for cards in filter(None, done):
        if any((c.rank, c.suit) != (n, cards[0].suit) for n, c in enumerate(cards, 1)):
            raise InvalidLayoutError(
                "Freecell Solver's foundations rise in suit from the ace"
            )
        tops[cards[0].suit].append(str(cards[-1])[0])
    suits = [f"{suit.value}-{top}" for suit in Suit for top in tops[suit] or "0"]
    lines = [f"Foundations: {' '.join(suits)}"]
    if layout.cells:
        lines.append(f"Freecells: {' '.join(str(cell) or '-' for cell in layout.cells)}")
    lines += [f": {format_cards(pile.face_up)}".rstrip() for pile in layout.tableau]
    return "\n".join([*lines, ""])


def parse_fc_solve_solution(
    text: str, layout: Layout | InPlay, rules: AnyRules | None = None
) -> tuple[Transfer, ...]:
    """Read the output of ``fc-solve -m``, with ``-sn`` or without, as plain moves that win
    from `layout`.

    Its moves of several cards are expanded through the cells and empty columns.
    `rules` is as for `format_fc_solve_board`.

    >>> layout = sf.parse_layout("a: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\\nb: AS")
    >>> parse_fc_solve_solution("Move 1 cards from stack 1 to stack 0", layout)
    (Transfer(source=1, target=0, count=1),)

    Raises:
        ParseError: If the text holds no whole solution. Its "could not solve"
            is not a proof of a loss.
        IllegalMoveError: Naming the line of a move that does not fit the layout.
    """
    lines, (rules, layout) = solution_lines(text), game_and_layout(layout, rules)
    is_standard = any(x and all(map(STANDARD_MOVE.fullmatch, x.split())) for x in lines)
    if is_standard and not any(map(_MOVE.fullmatch, lines)):
        return parse_standard_solution(text, layout, rules)
    moves = []
    for number, words in enumerate(lines, 1):
        with located(f"line {number}"):
            if match := _MOVE.fullmatch(words):
                for move in expand_move(rules, layout, _transfer(rules, layout, match)):
                    layout = rules.apply(layout, move)
                    moves.append(move)
            elif words.startswith("move ") and not _REMOVAL.fullmatch(words):
                raise ParseError(f"{quote(words)} is not a move of Freecell Solver's")
    if rules.status(layout) is not Status.WON:
        raise ParseError(
            "the moves stop before the game is won"
            if moves
            else "the text holds no moves: run fc-solve with -m"
        )
    return tuple(moves)


def _transfer(rules: Ruleset, layout: Layout, line: re.Match[str]) -> Transfer:
    source = _pile(layout, line["source"])
    if line["target"] != "the foundations":
        count = 1 if line["count"] == "a" else int(line["count"])
        return Transfer(source, _pile(layout, line["target"]), count)
    move = parse_move(rules, layout, f"{letter(source)} home")
    assert isinstance(move, Transfer)
    return move


def _pile(layout: Layout, name: str) -> int:
    kind, number = name.split()
    piles = layout.tableau if kind == "stack" else layout.cells
    if int(number) >= len(piles):
        raise ParseError(f"the layout has no {name}")
    return int(number) + (0 if kind == "stack" else len(layout.tableau))
