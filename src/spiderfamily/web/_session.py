"""What a table does with the page's requests. All the rules stay on this side.

Each request names the version of the game that it was made on, and is refused if the
game has changed since. The outcome, even of an error, is a new scene.
"""

from __future__ import annotations

import functools
import json
import traceback
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

from .._coach.hints import CAVEAT
from .._core.errors import (
    InvalidArgumentError,
    ParseError,
    SpiderFamilyError,
    UnknownRulesetError,
    quote,
)
from .._core.files import StrPath
from .._core.json_text import check_version, parse_json
from .._core.layout import Layout
from .._core.moves import DEAL, Move
from .._core.pickling import public
from .._game.game import Game
from .._game.scores import Scheme, to_scheme
from .._game.typed_deals import typed_deal
from .._render.canvas import Style
from .._render.setting import Setting
from .._rules.arguments import AnyRules, to_rules
from .._rules.ruleset import Ruleset
from .._rules.suits import is_shown_in_spades
from .._rules.text.description import sections
from .._rules.text.titles import title_of
from .._saves.documents import from_dict, to_dict
from ..players._planner.networks import network_for
from . import _questions
from ._motion import motion_between
from ._scene import bare_outlook, chosen_move, drawn, outlook_of, pictures_of, report_of
from ._search import Search
from ._timeline import Timeline
from ._words import as_drawn

_FORMAT, _VERSION = "spiderfamily-table", 1
_POLL_SECONDS = 0.15
_STALE = "The game has changed since this table was drawn. Here it is now."
_WAY_BACK = "Undo brings back the game that you left."


@public("spiderfamily.web")
class TableSession:
    """The Python half of one playable table. Pass it each message of the page.

    >>> session = TableSession(sf.Game("klondike", deal=1))
    >>> version = session.handle({"do": "poll"})["scene"]["version"]
    >>> reply = session.handle({"do": "deal", "version": version})
    >>> len(session.game.turns)
    1

    Args:
        game: The game to play, which the page then changes, or rules for a new one.
        games: The games that "New deal" offers as well.
        secret: Send the page nothing from which hidden cards could be worked out: no
            deal number, and no answer of the solver.
        auto_home: Whether safe cards go home by themselves, until the player says.
        score: A scheme, as for `score`.
        network: A file that `players.train` has written for the first game.
        four_colors: Draw clubs green and diamonds blue.
    """

    def __init__(
        self,
        game: Game | Ruleset | str,
        *,
        games: Iterable[AnyRules] = (),
        secret: bool = False,
        auto_home: bool = True,
        score: str | Scheme | None = None,
        network: StrPath | None = None,
        four_colors: bool = False,
    ) -> None:
        game = game if isinstance(game, Game) else Game(game)
        to_scheme(game.rules, score)
        if network is not None:
            network_for(game.rules, network)
        self._timeline = Timeline(game)
        self._games = {rules.name: rules for rules in map(to_rules, games)}
        self._secret, self._auto_home, self._scheme = secret, auto_home, score
        self._network, self._trained_for = network, game.rules
        self._style, self._setting = Style(four_colors=four_colors), Setting()
        self._shown: Game | None = None
        self._scene: dict[str, Any] = {}
        self._outlook: dict[str, Any] = {}
        self._solution: dict[Layout, Move] = {}
        self._search: Search[_questions.Answer] | None = None
        self._is_cancelled: Callable[[], bool] = bool  # for a Python without threads
        self._warned_of: Layout | None = None  # the start of the game that had the caveat
        self._show()

    @property
    def game(self) -> Game:
        """The game on the table."""
        return self._timeline.game

    def handle(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Do what the page asks, and return the reply to send it as JSON.

        A request that is refused or makes no sense changes nothing.
        """
        request = request if isinstance(request, Mapping) else {}
        try:
            with self._timeline.all_or_nothing():
                self._answer(request)
        except (Exception, KeyboardInterrupt) as error:
            self._show_failure(_explain(error))
        return {"scene": self._scene, "answered": str(request.get("ticket", ""))[:100]}

    def dumps(self) -> str:
        """The table as text for `restore`. It holds the hidden cards."""
        state = {"scene": self._scene["version"], "auto_home": self._auto_home}
        return json.dumps(
            {"format": _FORMAT, "version": _VERSION, **state, "game": to_dict(self.game)}
        )

    def restore(self, text: str) -> None:
        """Go on from what `dumps` gave. A page that was showing it notices nothing."""
        data = parse_json(text)
        match data:
            case {
                "format": str(name),
                "scene": int(version),
                "auto_home": bool(auto_home),
            } if name == _FORMAT:
                check_version(data.get("version"), _VERSION)
            case _:
                raise ParseError("this is not a table that TableSession.dumps has written")
        saved: Any = data.get("game")
        try:
            game = from_dict(saved, Game)
        except UnknownRulesetError:  # a subclass, which must be one of this table's
            own = self._games.get(saved["rules"].get("name"), self.game.rules)
            game = from_dict(saved, Game, rules=own)
        self.game._become(game)
        self._auto_home, self._shown, self._scene = (
            auto_home,
            None,
            {"version": version - 1},
        )
        self._show()

    @property
    def _is_stale(self) -> bool:
        return self.game != self._shown

    def _still(self) -> str:
        """The last scene as a plain picture."""
        return drawn((self._shown or self.game).view, self._setting, self._style).on_felt()

    def _answer(self, request: Mapping[str, Any]) -> None:
        action = request.get("do")
        if action == "poll":
            if self._is_stale:
                self._show()
            self._await_search()
        elif action == "cancel":
            if self._search:
                self._stop_search()
                self._show("The search was cancelled.")
        elif self._is_stale or request.get("version") != self._scene["version"]:
            self._show(_STALE, refused=True)
        elif self._search is None:
            self._obey(request)

    def _obey(self, request: Mapping[str, Any]) -> None:
        game, timeline = self.game, self._timeline
        network = self._network if game.rules == self._trained_for else None
        match request:
            case {
                "do": "move",
                "source": int(source),
                "place": int(place),
                "target": int() | None as target,
            }:
                self._play(chosen_move(game, source, place, target), self._auto_home)
            case {"do": "deal"}:
                self._play(DEAL, self._auto_home)
            case {"do": "next"} if game.layout in self._solution:
                self._play(self._solution[game.layout], auto_home=False)
            case {"do": "undo"}:
                timeline.undo()
                self._show()
            case {"do": "redo"}:
                timeline.redo()
                self._show()
            case {"do": "auto-home", "on": bool(is_on)}:
                self._auto_home = is_on
                self._show()
            case {"do": "restart"}:
                fresh = game.copy()
                fresh.restart()
                self._start(fresh)
            case {"do": "new"}:
                self._deal_anew(
                    *(str(request.get(n) or "") for n in ("game", "deal", "difficulty"))
                )
            case {"do": "review"}:
                self._begin("review", "Going over your moves…", _questions.review, network)
            case {"do": "hint" | "chance" | "solve" | "finish"} if self._outlook["won"]:
                self._show("The game is won already.")
            case {"do": "hint"}:
                self._begin("hint", "Looking for a good move…", _questions.hint, network)
            case {"do": "chance"}:
                self._begin("chance", "Weighing the chances…", _questions.chance, network)
            case {"do": "solve"} if not self._secret:
                self._begin("solve", "Searching for a win…", _questions.can_be_won)
            case {"do": "finish"}:
                self._begin("finish", "Looking for a way to finish…", _questions.finish)

    def _deal_anew(self, name: str, deal: str, difficulty: str) -> None:
        rules = (
            self.game.rules if name in ("", self.game.rules.name) else self._games.get(name)
        )
        if rules is None:
            raise InvalidArgumentError(f"this table has no game called {quote(name)}")
        if difficulty and not deal.strip():
            notice = f"Looking for a winnable, {difficulty[:20]} deal…"
            self._begin("new", notice, _questions.new_deal, rules, difficulty)
        else:
            self._start(Game(rules, typed_deal(rules, deal) if deal.strip() else None))

    def _play(self, move: Move, auto_home: bool) -> None:
        self._timeline.play(move, auto_home)
        self._show()

    def _start(self, game: Game, message: str = "") -> None:
        played = self.game.can_undo or self.game.can_redo
        self._timeline.start(game)
        self._show(f"{message} {_WAY_BACK if played else ''}".strip())

    def _begin(
        self,
        kind: str,
        notice: str,
        question: Callable[..., _questions.Answer],
        *first: object,
    ) -> None:
        work = functools.partial(question, *first, self.game.copy())
        self._search = Search(kind, notice, work, self._is_cancelled)
        if not self._search.blocks:
            self._await_search()
        if self._search:
            self._show()

    def _await_search(self) -> None:
        answer = self._search.wait(_POLL_SECONDS) if self._search else None
        if answer is None:
            return
        self._search, message = None, answer.message
        self._solution = answer.solution or self._solution
        if answer.may_be_wrong and self._warned_of != self.game.start:
            self._warned_of, message = self.game.start, f"{message} {CAVEAT}"
        if answer.game:
            self._start(answer.game, message)
            return
        self._show(message, arrow=answer.arrow)
        if answer.review is not None:
            self._scene["report"] = report_of(answer.review, self.game.rules, self._style)

    def _stop_search(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None

    def _show(
        self,
        message: str = "",
        *,
        arrow: Move | None = None,
        refused: bool = False,
        afresh: bool = False,
    ) -> None:
        """Make a new scene, or after an error leave the last one."""
        if self._is_stale or afresh:
            self._stop_search()
            self._outlook = outlook_of(self.game, self._scheme)
            self._setting = self.game._setting(with_deal=not self._secret)
            self._style = attrs.evolve(
                self._style, spades=is_shown_in_spades(self.game.rules)
            )
        self._compose(message, arrow=arrow, refused=refused)

    def _show_failure(self, message: str) -> None:
        try:
            self._show(message, refused=True, afresh=True)
        except Exception:  # a hook fails on this very position: show just the cards
            self._outlook = bare_outlook(self.game)
            self._setting = attrs.evolve(self._setting, caption=self.game.rules.name)
            self._compose(message, refused=True)

    def _compose(
        self, message: str, *, arrow: Move | None = None, refused: bool = False
    ) -> None:
        game, shown, search = self.game.copy(), self._shown, self._search
        rules, standing = game.rules, as_drawn(game.rules, self._outlook["standing"])
        self._shown, self._scene = (
            game,
            {
                **self._outlook,
                "standing": standing,
                "statusLine": self._setting.caption,
                "serial": self._scene.get("serial", 0) + 1,
                "version": self._scene.get("version", 0) + (game != shown),
                "pictures": pictures_of(game.view, self._setting, self._style, arrow),
                "motion": shown and motion_between(shown, game),
                "message": as_drawn(rules, message) or standing,
                "refused": refused,
                "canUndo": self._timeline.can_undo,
                "canRedo": self._timeline.can_redo,
                "canRestart": game.can_undo,
                "canSolve": not self._secret,
                "autoHome": self._auto_home if rules.homes else None,
                "onSolution": game.layout in self._solution,
                "search": search
                and {n: getattr(search, n) for n in ("kind", "notice", "blocks")},
                "report": None,
                "game": rules.name,
                "deal": None
                if self._secret or not game.deal_number
                else str(game.deal_number),
                "games": [
                    (name, title_of(name))
                    for name in dict.fromkeys([*self._games, rules.name])
                ],
                "difficulties": _questions.DIFFICULTIES,
                "rules": _rules_text(rules),
            },
        )


@functools.lru_cache(maxsize=16)
def _rules_text(rules: Ruleset) -> list[tuple[str, str]]:
    return [
        (name, as_drawn(rules, " ".join(text))) for name, text in sections(rules).items()
    ]


def _explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Python was interrupted. The game is as it was."
    if isinstance(error, SpiderFamilyError):
        text = str(error)
        return f"{text[:1].upper()}{text[1:]}{'.' * (text[-1:] != '?')}"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}, "
        f"line {frame.lineno}): {error}. The game is as it was."
    )
