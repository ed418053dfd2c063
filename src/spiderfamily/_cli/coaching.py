"""The coach command: a dialogue beside a game that is played somewhere else."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

import click

from .._boards.board_text import MAX_BOARD_CHARACTERS
from .._coach.coach import Coach, status_line
from .._coach.post_mortem import post_mortem
from .._core.cards import Card
from .._core.errors import (
    HistoryError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidLayoutError,
    ParseError,
)
from .._core.layout import View, kind_of, pile_name
from .._core.moves import DealStock, Move, Transfer
from .._core.words import counted, letter, listing
from .._game.game import Game
from .._game.typed_deals import typed_deal
from .._rules.lookahead import foresee
from .._rules.move_text import format_action
from .._rules.ruleset import Ruleset, Status
from .._rules.turns import gesture
from .._solver.result import Verdict
from .._solver.solving import solve
from ..players._planner.networks import network_for
from .corrections import place_name, read_corrections
from .dialogue import Dialogue, attempt, how_many
from .hint import NO_HINT
from .options import network_option
from .other_program import HABITS, QUESTION, automatic_move, with_automatic_moves
from .screen import say, show_table, verdict
from .sources import open_position, open_save

_LONGEST_PLAN = 10


_BOARD_HELP = """\
Type or paste the board, then a line that says done. Write each column from its
most buried card, with ## for a hidden card, ##*4 for four, or <7H> if you know it:
  stock: 30
  foundations: KS KH
  a: ##*4 9S 8S
  b:"""


@click.command("coach")
@click.argument("game")
@click.argument("board", required=False)
@click.option("--hints/--no-hints", default=True, help="Suggest a move at every turn.")
@network_option
def coach_command(game: str, board: str | None, hints: bool, network: str | None) -> None:
    """Get advice, move by move, on a game that you play elsewhere.

    The coach asks for each card as it turns up. Without a BOARD file it starts
    at the deal. GAME may also be a save of an earlier session.
    """
    if board == "-":
        raise click.UsageError("to type or paste a board, start the coach and type board")
    Coaching(_as_coach(open_position(game, board, hiding=True)), hints, network).run()


def _as_coach(start: Game | Coach | Ruleset) -> Coach:
    if isinstance(start, Game):
        return Coach(start.rules, start.view)
    return start if isinstance(start, Coach) else Coach(start)


class Coaching(Dialogue):
    def __init__(self, coach: Coach, hints: bool, network: str | None) -> None:
        network_for(coach.rules, network)
        self.coach, self.hints, self.network = coach, hints, network
        self.habit = "no"  # of the other program, in playing cards home
        super().__init__()
        self.earlier: list[Coach] = []  # as it was before each line that changed it
        self.plan: list[Move] = []  # the moves that were suggested
        self.refused: list[str] = []  # the lines of a board with a mistake

    def position(self) -> Coach:
        return self.coach

    def preloop(self) -> None:
        if self.is_typed and self.coach.view.homes:
            say(QUESTION)
            for answer in self.lines():
                if attempt(self._take_habit, answer.strip() or "no"):
                    break
        if self.coach == Coach(self.coach.rules):
            self._greet()
        self._turn()

    def _take_habit(self, habit: str) -> None:
        if habit.lower() not in HABITS:
            raise ParseError(f"type {listing(HABITS, 'or')}")
        self.habit = habit.lower()

    def do_auto(self, habit: str) -> None:
        """auto safe: your program plays safe cards home by itself; also all, or no"""
        self._take_habit(habit)
        self._become(copy.copy(self.coach))

    def do_ok(self) -> None:
        """Enter, ok: you played the suggested move"""
        self._accept(1)

    def do_all(self) -> None:
        """all: you played all the suggested moves"""
        self._accept(_LONGEST_PLAN)

    def _greet(self) -> None:
        say("Type the cards, or the deal's number. If your game is under way, type board.")
        counts = [pile.hidden for pile in self.coach.rules.deal(1).tableau]
        if len(set(counts)) > 1:
            usual, other = (" ".join(map(str, c)) for c in (counts, sorted(counts)[::-1]))
            example = f", such as: hidden {other}" if other != usual else " after: hidden"
            say(f"The columns hide {usual} cards. If yours differ, say so first{example}")

    def _become(self, coach: Coach) -> None:
        if cards := with_automatic_moves(coach, self.habit):
            say(f"{listing(cards)} went home.")
        self.earlier.append(self.coach)
        self.coach = coach
        self._turn()

    def _turn(self) -> None:
        """Ask for the cards that are needed, or else show the table and advise."""
        coach, self.plan = self.coach, []
        if coach.needed:
            say(_question(coach))
            return
        self.do_show()
        news = verdict(coach.rules, coach.view, "Type undo to try another way.")
        if news:
            say(news)
        if self.hints and coach.status is Status.PLAYING:
            self.do_hint()

    def do_show(self) -> None:
        """show: draw the table again"""
        click.echo()
        show_table(self.coach.rules, self.coach.view, status_line(self.coach))

    def do_hint(self, choices: str = "1") -> None:
        """hint: suggest a move; hint 3 for three"""
        found = self.coach.hint(choices=how_many(choices), network=self.network)
        say(found or NO_HINT)
        self.warn_once(found)
        if not found:
            return
        trial, self.plan, texts = copy.copy(self.coach), [], []
        for card, move in _gestures(trial.rules, trial.view, found.plan):
            if card != _lifted_card(
                trial.view, move
            ):  # the other program has played it home
                if (
                    isinstance(move, Transfer)
                    and kind_of(trial.view, move.target) == "home"
                ):
                    continue
                break
            try:
                text = format_action(trial.rules, trial.view, move)
                trial.play(move)
            except IllegalMoveError:
                break
            self.plan.append(move)
            texts.append(text)
            with_automatic_moves(trial, self.habit)
            if trial.needed or len(texts) == _LONGEST_PLAN:
                break
        say(f"Press Enter once you have played {texts[0]}, or type your own move.")
        if len(texts) > 1:
            say(f"Or type all after: {', '.join(texts)}")

    def _accept(self, most: int) -> None:
        if not self.plan:
            raise InvalidArgumentError("no move has been suggested: type hint")
        coach = copy.copy(self.coach)
        for move in self.plan[:most]:
            with_automatic_moves(coach, self.habit)
            coach.play(move)
        self._become(coach)

    def otherwise(self, text: str) -> None:
        coach = copy.copy(self.coach)
        if not coach.needed:
            if text:
                coach.play(text)
                self._become(coach)
            elif self.plan:
                self._accept(1)
        elif _is_deal_number(coach, text):
            self._become(Coach(Game(coach.rules, typed_deal(coach.rules, text))))
        elif text and attempt(lambda: _tell(coach, text)):
            self._become(coach)
        elif text or self.is_typed:
            say(_question(coach))

    def do_undo(self, count: str = "1") -> None:
        """undo: take back a move, or undo 5; the cards that it showed stay known"""
        coach = copy.copy(self.coach)
        for _ in range(min(how_many(count), len(coach.moves)) or 1):
            coach.undo()
            while automatic_move(coach, self.habit):
                coach.undo()
        self._become(coach)

    def do_oops(self) -> None:
        """oops: forget the last line that you typed"""
        if not self.earlier:
            raise HistoryError("there is nothing to forget")
        self.coach = self.earlier.pop()
        self._turn()

    def do_fix(self, text: str) -> None:
        """fix 7H 7D: the card typed as 7H is really 7D
        fix c3 7D: the third card of pile c, hidden or not, is 7D; also c, or stock2
        """
        coach = copy.copy(self.coach)
        coach.correct(read_corrections(coach, text))
        self._become(coach)

    def do_hidden(self, text: str) -> None:
        """hidden 5 4: before the first move, say how many cards each column hides"""
        old = self.coach
        if old.moves or old.known or old.view.stock_size != old.rules.deal(1).stock_size:
            raise InvalidArgumentError("hidden is for the deal; in a game, type board")
        numbers = re.findall(
            r"[0-9]{1,3}" if re.search(r"\d\D+\d", text) else "[0-9]", text
        )
        coach = Coach(old.rules, face_down=map(int, numbers))
        told = [slot.card for pile in old._start().piles for slot in pile if not slot.down]
        coach.tell(filter(None, takewhile(bool, told[: len(coach.needed)])))
        self._become(coach)

    def do_board(self) -> None:
        """board: start again from a position that you type or paste"""
        click.echo(_BOARD_HELP)
        kept, self.refused = self.refused, []  # to be put right, if they had labels
        if kept:
            click.echo("These lines are kept unless you type them again:")
            click.echo("\n".join(f"  {line}" for line in kept))
        typed, size = [], 0
        for line in takewhile(lambda line: line.strip().lower() != "done", self.lines()):
            if size <= MAX_BOARD_CHARACTERS:
                typed.append(line.rstrip("\r\n"))
                size += len(line) + 1
        labels = set(map(_label, typed))
        if not any(len(label) == 1 for label in labels) and any(map(_is_bare, typed)):
            kept = []  # a whole board without column labels
        lines = [line for line in kept if _label(line) not in labels] + typed
        if attempt(lambda: self._become(Coach(self.coach.rules, "\n".join(lines)))):
            return
        if any(len(_label(line)) == 1 for line in lines):
            self.refused = list(filter(_label, lines))
            say("Type board again, and then only the lines that were wrong.")

    def do_known(self) -> None:
        """known: list the hidden cards that are known"""
        pairs = [f"{place_name(place)} {card}" for place, card in self.coach.known.items()]
        say(", ".join(pairs) or "No hidden card is known yet.")

    def do_solve(self) -> None:
        """solve: list the moves of a win, once every card is known"""
        game = self.coach.to_game()
        result = solve(game.rules, game.layout)
        say(result)
        if result.verdict is Verdict.UNSOLVABLE and game.can_undo:
            say(post_mortem(game))
        texts, line = [], result.moves
        while line:
            move, length = gesture(game.rules, game.layout, line)
            texts.append(format_action(game.rules, game.layout, move))
            game.take_turn(line[:length])
            line = line[length:]
        if texts:
            say(", ".join(texts))

    def do_load(self, path: str) -> None:
        """load FILE: go on with a saved session"""
        coach = _as_coach(open_save(path))
        self.keep_unsaved()
        self._become(coach)
        self.mark_saved()


def _gestures(
    rules: Ruleset, view: View, line: Sequence[Move]
) -> Iterator[tuple[Card | None, Move]]:
    """Each move or supermove of a line, after the card that it lifts."""
    while line:
        move, length = gesture(rules, view, line)
        yield _lifted_card(view, move), move
        for plain in line[:length]:
            view, _ = foresee(rules, view, plain)
        line = line[length:]


def _lifted_card(view: View, move: Move) -> Card | None:
    if not isinstance(move, Transfer) or move.count > len(view.piles[move.source].face_up):
        return None
    return view.piles[move.source].face_up[-move.count]


def _is_deal_number(coach: Coach, text: str) -> bool:
    """In a game of one suit, digits that could be ranks are taken as those."""
    is_number = re.fullmatch(r"(?i)(ms ?|'?#)?[0-9]+'?", text) and coach == Coach(
        coach.rules
    )
    are_ranks = len(set(coach.rules.deck.suits)) == 1 and re.fullmatch("(10|[2-9])+", text)
    return bool(is_number and not are_ranks)


def _tell(coach: Coach, text: str) -> None:
    try:
        coach.tell(text)
    except InvalidLayoutError as error:
        advice = "if an earlier card was mistyped, put it right with fix"
        raise InvalidLayoutError(f"{error}; {advice}") from None


def _label(line: str) -> str:
    label, colon, _ = line.partition(":")
    return label.strip().lower() if colon else ""


def _is_bare(line: str) -> bool:
    return bool(line.strip()) and not _label(line)


def _question(coach: Coach) -> str:
    """Ask for one card from each of several piles, or else for those of one pile."""
    view, piles = coach.view, [pile for pile, _ in coach.needed]
    ranks = " Ranks will do." if len(set(coach.rules.deck.suits)) == 1 else ""
    if len(piles) == 1:
        dealt = coach.moves and isinstance(coach.moves[-1], DealStock)
        verb = "was dealt to" if dealt else "turned up in" if coach.moves else "shows in"
        return f"Which card {verb} {pile_name(view, piles[0])}?"
    if len(set(piles)) < len(piles):
        count = piles.count(piles[0])
        order = ", from the most buried" if count > 1 else ""
        new = "new " if coach.moves else "face-up "
        cards = counted(count, f"{new}card")
        return f"Type the {cards} of {pile_name(view, piles[0])}{order}.{ranks}"
    in_a_row = len(piles) > 2 and piles[-1] - piles[0] == len(piles) - 1
    names = (
        f"{letter(piles[0])} to {letter(piles[-1])}"
        if in_a_row
        else listing(map(letter, piles))
    )
    new = "new" if coach.moves else "face-up"
    return f"Type the {len(piles)} {new} cards of piles {names}, from the left.{ranks}"
