"""Games that the planner plays, as examples of how positions turn out."""

from __future__ import annotations

import random
import statistics
from typing import NamedTuple, TypeAlias

from ..._core.layout import Layout
from ..._kernel.player.planner import Planner
from .._planner.decision import WON, chance

# A position's features and plain score, which result it teaches, and the chance to teach.
Row: TypeAlias = tuple[bytes, float, int, float]
_IF_STOPPED, _IF_SEARCHED = 0, 1

_MOST_PLANS = 400  # in one game
_EXPLORING = 0.025  # the share of the plans that are chosen by chance
_STARTS, _ASIDES = 0.4, 0.1  # the shares of the searches that teach `_IF_SEARCHED`
_MOST_CUTS = 4  # along one line
_LEAST_RISK = 0.005  # that is taken for a game's usual one
_HOPELESS = 0.8  # a risk of losing past which a line is not forked


class _Step(NamedTuple):
    features: tuple[bytes, float]
    best: float  # the chance of the best plan
    chosen: float  # and of the one that was played
    luck: float  # what the cards shown just before were worth, beyond the average


class _Line(NamedTuple):
    """One way for a game to go on."""

    past: tuple[tuple[bytes, bytes], ...]  # each plan, and the cards that were to come
    cards: bytes  # the hidden ones, in the order that they will show
    level: int  # how often the usual risk has doubled, less how often it has halved


class SelfPlay:
    """One game. Until the planner `has_network`, only the result teaches.

    A lost game is worth up to `consolation`, by how far it came. Otherwise there would
    be nothing to learn from in a game that is hardly ever won at first.

    A position that is as good as won teaches little. So each time that the risk of losing
    halves, from the game's `usual_risk`, half of the games are cut short. Each time that
    it doubles, the game is also played on with other hidden cards.

    `trace` is how much of each later surprise a position is taught.
    """

    def __init__(
        self,
        planner: Planner,
        rng: random.Random,
        has_network: bool,
        usual_risk: float,
        trace: float,
    ) -> None:
        self.planner, self.rng, self.has_network = planner, rng, has_network
        self.usual_risk = min(max(usual_risk, _LEAST_RISK), _HOPELESS / 2)
        self.trace = trace
        self.rows: list[Row] = []

    def play(self, layout: Layout, states: int, consolation: float) -> float:
        """1 for a win and 0 for a loss, or the chance where the game was cut short."""
        hidden = [card for pile in layout.piles for card in pile.face_down]
        cards = bytes([card._index for card in (*hidden, *layout.stock)])
        lines, results = [_Line((), cards, 0)], list[float]()
        while lines:
            line = lines.pop()
            self.planner.set_position(layout.view(), cards)
            for moves, shown in line.past:
                self.planner.play(moves, shown)
            steps, result, luck, left = self._play_on(line, states, lines)
            results.append(result)
            progress = max(0, 1 - left / (len(hidden) or len(layout.stock) or 1))
            self._teach(steps, result or consolation * progress**2, luck)
        return results[0]

    def _play_on(
        self, line: _Line, states: int, forks: list[_Line]
    ) -> tuple[list[_Step], float, float, int]:
        """The steps, the result, the luck of the last cards, and how many stay hidden."""
        planner, rng, (past, cards, level) = self.planner, self.rng, line
        steps, idea, expected = list[_Step](), b"", None
        while True:
            estimate = planner.search(states, 8 * states, idea)
            luck = 0 if expected is None else chance(planner.promise) - expected
            if estimate is None or estimate == WON or len(past) == _MOST_PLANS:
                return steps, estimate == WON, luck, len(cards)
            if self.has_network:
                risk = 1 - chance(estimate)
                if self.usual_risk * 2 ** (level + 1) < risk < _HOPELESS:
                    level += 1
                    order = bytes(rng.sample(cards, len(cards)))
                    forks.append(_Line(past, order, level))
                elif level > -_MOST_CUTS and risk < self.usual_risk * 2 ** (level - 1):
                    level -= 1
                    if rng.random() < 0.5:
                        return steps, 1 - risk, luck, len(cards)
            moves, idea, step = self._choose(estimate, luck, states)
            steps.append(step)
            expected = self._expected(moves) if cards and self.has_network else None
            past += ((moves, cards),)
            cards = cards[planner.play(moves, cards) :]

    def _choose(
        self, estimate: float, luck: float, states: int
    ) -> tuple[bytes, bytes, _Step]:
        planner, rng, best = self.planner, self.rng, chance(estimate)
        explores = rng.random() < _EXPLORING
        moves, idea, _, estimate, end = rng.choice(planner.plans(8 if explores else 1, 0.5))
        step = _Step(planner.features(end), best, chance(estimate), luck)
        if self.has_network and rng.random() < _STARTS:
            self.rows.append((*planner.features(0), _IF_SEARCHED, best))
        if self.has_network and rng.random() < _ASIDES:
            features = planner.features(node := rng.randrange(planner.nodes))
            if (aside := planner.search_from(node, states, states)) is not None:
                self.rows.append((*features, _IF_SEARCHED, chance(aside)))
        return moves, idea, step

    def _expected(self, moves: bytes) -> float:
        tries = 13 if moves[-2] else 26  # a deal's outcomes vary more
        promises = self.planner.promises(moves, tries, self.rng.getrandbits(62))
        return statistics.fmean(map(chance, promises))

    def _teach(self, steps: list[_Step], result: float, last_luck: float) -> None:
        """Luck averages nothing, so without it the lesson is the same, and less noisy."""
        if self.has_network:
            self.rows.append((*self.planner.features(0), _IF_SEARCHED, result))
        target = result - last_luck
        for step in reversed(steps):
            self.rows.append((*step.features, _IF_STOPPED, target))
            if self.has_network:
                target = step.best + self.trace * (target - step.chosen) - step.luck
