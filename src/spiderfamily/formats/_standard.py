"""Whole solutions in FreeCell's standard notation."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator

from .._core.cards import Card, split_words
from .._core.errors import IllegalMoveError, ParseError, SpiderFamilyError, quote
from .._core.layout import Layout
from .._core.moves import Transfer
from .._rules.arguments import AnyRules, InPlay, is_in_play, to_layout, to_rules
from .._rules.ruleset import Ruleset, Status
from .._rules.safe_moves import moves_home
from .._rules.standard_notation import STANDARD_MOVE, standard_moves
from .._rules.supermoves import expand_move

MAX_CHARACTERS_OF_A_SOLUTION = 10_000_000
_MOST_MOVES = 10_000
_MOST_TRIES = 20_000  # of moves, beyond one for each that is written

_Token = tuple[int, str]  # with the number of its line
_AutoPlay = Callable[[Layout, Card], bool]


def parse_standard_solution(
    text: str, layout: Layout | InPlay, rules: AnyRules | None = None
) -> tuple[Transfer, ...]:
    """Read a solution such as ``53 6a a4 2h`` as plain moves that win from `layout`.

    Catalogues and ``fc-solve -m -sn`` write these. Supermoves are expanded. The notation
    does not say how many cards enter an empty column, and catalogues leave out the cards
    that go home by themselves, so the reading that wins is taken.

    >>> layout = sf.parse_layout("a: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\\nb: AS")
    >>> parse_standard_solution("21", layout)
    (Transfer(source=1, target=0, count=1),)

    Raises:
        ParseError: If the text holds no whole solution.
        IllegalMoveError: Naming the line of a move that does not fit the layout.
    """
    ruleset, start = game_and_layout(layout, rules)
    tokens = list(itertools.islice(_tokens(solution_lines(text)), _MOST_MOVES + 1))
    if not 0 < len(tokens) <= _MOST_MOVES:
        raise ParseError(f"expected 1 to {_MOST_MOVES:,} moves such as 53, 6a or 2h")
    if not start.homes:  # a finished run leaves by itself
        tokens = [token for token in tokens if not token[1].endswith("h")]
    failures = []
    for auto_play in (_never, _as_microsoft, _as_freecell_pro):
        reading = _Reading(ruleset, tokens, auto_play)
        if (moves := reading.win_from(start)) is not None:
            return moves
        failures.append(reading.failure)
    raise max(failures, key=lambda failure: failure[0])[1]


def game_and_layout(
    layout: Layout | InPlay, rules: AnyRules | None
) -> tuple[Ruleset, Layout]:
    """Without rules, the piles tell the game. The two Castles differ only in the deal."""
    start = to_layout(layout)
    usual = (
        "freecell"
        if start.cells
        else "streets-and-alleys"
        if start.homes
        else "simple-simon"
    )
    return to_rules(rules or (layout if is_in_play(layout) else usual)), start


def solution_lines(text: str) -> list[str]:
    if len(text) > MAX_CHARACTERS_OF_A_SOLUTION:
        raise ParseError(
            f"a solution has at most {MAX_CHARACTERS_OF_A_SOLUTION:,} characters"
        )
    lines = [
        " ".join(line.lower().split()) for line in text.removeprefix("\ufeff").splitlines()
    ]
    for number, line in enumerate(lines, 1):
        if line.startswith(("i could not solve", "iterations count exceeded")):
            raise ParseError(
                f"line {number}: Freecell Solver found no solution, which proves nothing"
            )
    return lines


def _tokens(lines: list[str]) -> Iterator[_Token]:
    """The words of each line that is mostly moves. Other lines are titles or notes."""
    for number, line in enumerate(lines, 1):
        words = split_words(line)
        odd = [word for word in words if not STANDARD_MOVE.fullmatch(word)]
        if 2 * len(odd) < len(words) and not line.startswith("#"):
            if odd:
                raise ParseError(
                    f"line {number}: {quote(odd[0])} is not a move such as 53, 6a or 2h"
                )
            yield from ((number, word) for word in words)


def _heights(layout: Layout, is_red: bool) -> int:
    """The lower of one colour's two homes."""
    tops = [home.face_up[-1] for home in layout.homes if home]
    ranks = [int(card.rank) for card in tops if card.suit.is_red == is_red]
    return min(ranks) if len(ranks) == 2 else 0


def _never(layout: Layout, card: Card) -> bool:
    return False


def _as_microsoft(layout: Layout, card: Card) -> bool:
    return card.rank <= max(2, _heights(layout, not card.suit.is_red) + 1)


def _as_freecell_pro(layout: Layout, card: Card) -> bool:
    other, own = _heights(layout, not card.suit.is_red), _heights(layout, card.suit.is_red)
    return _as_microsoft(layout, card) or card.rank <= min(other + 2, own + 3)


class _Reading:
    """Tries each way to read the moves, with the cards going home by one rule."""

    def __init__(self, rules: Ruleset, tokens: list[_Token], auto_play: _AutoPlay) -> None:
        self.rules, self.tokens, self.auto_play = rules, tokens, auto_play
        self.failure: tuple[int, SpiderFamilyError] = -1, ParseError()  # the latest

    def win_from(self, start: Layout) -> tuple[Transfer, ...] | None:
        waiting: list[tuple[int, Layout, tuple[Transfer, ...]]] = [(0, start, ())]
        for _ in range(len(self.tokens) + _MOST_TRIES):
            if not waiting:
                break
            done, layout, moves = waiting.pop()
            is_last = done == len(self.tokens)
            if done:  # programs send nothing home before the first move
                layout, moves = self._send_home(layout, moves, is_last)
            if self.rules.status(layout) is Status.WON:
                return moves
            if is_last:
                self._fail(done, ParseError("the moves stop before the game is won"))
                continue
            for way in self._ways(done, layout):
                waiting.append(
                    (done + 1, functools.reduce(self.rules.apply, way, layout), moves + way)
                )
        return None

    def _ways(self, done: int, layout: Layout) -> list[tuple[Transfer, ...]]:
        """Each way to make the next move, the one of most cards last."""
        line, word = self.tokens[done]
        ways, reason = [], "the game has no such pile"
        for move in standard_moves(layout, word):
            try:
                ways.append(expand_move(self.rules, layout, move))
            except IllegalMoveError as error:
                reason = str(error)
        if not ways:
            self._fail(
                done, IllegalMoveError(f"line {line}: move {done + 1} ({word}): {reason}")
            )
        return ways[::-1]

    def _send_home(
        self, layout: Layout, moves: tuple[Transfer, ...], all_of_them: bool
    ) -> tuple[Layout, tuple[Transfer, ...]]:
        while all_of_them or self.auto_play is not _never:
            going = [
                move
                for move in moves_home(self.rules, layout)
                if all_of_them
                or self.auto_play(layout, layout.piles[move.source].face_up[-1])
            ]
            if not going:
                break
            layout, moves = self.rules.apply(layout, going[0]), (*moves, going[0])
        return layout, moves

    def _fail(self, done: int, error: SpiderFamilyError) -> None:
        if done > self.failure[0]:
            self.failure = done, error
