"""The best plans for a view, by whichever search suits the game."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Collection

import attrs

from ..._core.budget import Budget
from ..._core.checks import whole_number
from ..._core.files import StrPath
from ..._core.layout import View, visible_cards
from ..._core.moves import DEAL, Move
from ..._core.piles import PileView
from ..._kernel import is_built
from ..._rules.draws import draws_freely
from ..._rules.hidden_cards import Known, fill_in, guess_hidden, hidden_places, unseen_cards
from ..._rules.interface import has_progress, hooks_of, in_suits_of, tables_of
from ..._rules.lookahead import foresee, shows_a_card
from ..._rules.rotation import Rotation
from ..._rules.ruleset import Ruleset
from ..._rules.safe_moves import next_safe_move
from ..._rules.tables import Tables
from ..._rules.unknown import UNKNOWN
from ..._solver.engines import choose_engine, fields_fit_kernel, quick_search
from ..._solver.shares import targets_overlap
from .._seeds import view_seed
from .decision import Decision, Plan
from .golf import golf_plans
from .networks import Network, as_data, network_for, network_name
from .python_search import USUAL_STATES, find_plans
from .styles import guesses_help, solves_klondike, thinking_for
from .wins import other_wins, winning_line

_STATES = 80_000
_GUESSING_STATES = 450_000
_GUESSING_STATES_AS_IN_ALASKA = 250_000  # where a state takes nearly twice as long
_SOLVER_STATES = 300_000
_HOOKED_SOLVER_STATES = 10_000
_STATES_A_HOOKED_STATE = 33
_FOR_EACH_WANTED = 20  # plans, since many start with the same move


def default_states(rules: Ruleset, view: View, network: Network | None) -> int:
    if not plans_natively(rules):
        return USUAL_STATES
    if network and solves_klondike(rules) and rules.stock_draw > 1 and view.hidden:
        return _GUESSING_STATES
    if view.hidden < 2 or not guesses_help(rules):
        return thinking_for(network).usual_limit if network and view.hidden else _STATES
    is_like_alaska = view.homes and targets_overlap(tables_of(rules))
    return _GUESSING_STATES_AS_IN_ALASKA if is_like_alaska else _GUESSING_STATES


def plans_natively(rules: Ruleset) -> bool:
    """The kernel plans by the fields and any extra moves, and the plans are then checked.

    It aims for the fields' own win. Under `is_won` that is a fair guide only in games that
    it knows, and `progress` is a better one if the hook would not count that as a win.
    """
    choose_engine(rules)  # which refuses what no search can follow, and warns of no kernel
    if not (is_built() and fields_fit_kernel(rules)):
        return False
    hooks = hooks_of(rules) - {"forbids"}
    if hooks and rules.clear_to_win:
        return False
    if "is_won" not in hooks:
        return True
    if network_name(rules) is None:
        return False
    return not has_progress(rules) or bool(rules.is_won(_all_put_away(tables_of(rules))))


def _all_put_away(tables: Tables) -> View:
    """The usual win: each suit lies in order on a home, or has left as a run."""
    cards, ranks, empty = tables.deck.cards, tables.deck.ranks, PileView(0, ())
    suits = [cards[first : first + ranks] for first in range(0, len(cards), ranks)]
    has_homes = bool(tables.rows_of("home"))
    return View(
        [empty] * tables.columns,
        0,
        [] if has_homes else [suit[::-1] for suit in suits],
        reserves=[empty] * len(tables.rows_of("reserve")),
        waste=[empty] * tables.has_waste,
        homes=[PileView(0, suit) for suit in suits if has_homes],
    )


def new_decision(
    rules: Ruleset,
    view: View,
    seen: Collection[View],
    seed: int,
    known: Known,
    budget: Budget,
    network: Network | None,
) -> Decision:
    """With the cards named as the searches need."""
    unseen, rng = unseen_cards(rules, view), random.Random(view_seed(seed, view))
    if known:
        guess_hidden(view, unseen, known, rng)  # which refuses what cannot be so
    rules = in_suits_of(rules, visible_cards(view))
    has_own_network = network is not None and (
        network.was_trained_on(rules) or network.was_trained_on(as_data(rules))
    )
    if tables_of(rules).base:
        rotation = Rotation.of(rules, view)
        seen = {rotation.position(other) for other in seen if other.hidden == view.hidden}
        known = {place: rotation.card(card) for place, card in known.items()}
        rules, view = rotation.rules(rules), rotation.position(view)
        unseen = list(map(rotation.card, unseen))
    return Decision(
        rules=rules,
        view=view,
        blank=fill_in(view, [known.get(place, UNKNOWN) for place in hidden_places(view)]),
        unknown=list((Counter(unseen) - Counter(known.values())).elements()),
        known=known,
        seen=seen,
        rng=rng,
        budget=budget,
        network=network,
        has_own_network=has_own_network,
    )


def best_plans(
    rules: Ruleset,
    view: View,
    seen: Collection[View],
    *,
    seed: int,
    state_limit: int | None = None,
    count: int = 1,
    known: Known | None = None,
    budget: Budget | None = None,
    network: StrPath | None = None,
) -> list[Plan]:
    """Up to `count` plans, best first, no two of which start with the same move.

    If nothing is hidden and one of them wins, they all do.

    They pass through a seen view only if no plan is found that does not. While no plan
    is found the search goes on past `state_limit`, so an empty list means that the game
    is over, is as good as over, or that the budget has stopped it. Where the kernel
    cannot plan, it may mean that the classic advice should be followed.
    """
    found = network_for(rules, network) if network or plans_natively(rules) else None
    if state_limit is None:
        state_limit = default_states(rules, view, found)
    budget = (budget or Budget()).part(whole_number("state_limit", state_limit, 1))
    decision = new_decision(rules, view, seen, seed, known or {}, budget, found)
    decision.choices = count
    if not rules.useful_moves(view):
        return []
    plans = _solve(decision, _solver_states(decision))
    if len(plans) < count:
        plans += _search(decision, 1 if count == 1 else _FOR_EACH_WANTED * count)
    by_first_move: dict[Move, Plan] = {}
    for plan in plans:
        by_first_move.setdefault(plan.moves[0], plan)
    plans = list(by_first_move.values())
    if count > 1 and plans and plans[0].wins and not view.hidden:
        plans[1:] = other_wins(decision, list(by_first_move), _solver_states(decision))
    return plans[:count]


def _solver_states(decision: Decision) -> int:
    """The solver may go over the limit, since one solution ends the game."""
    rules, limit = decision.rules, decision.budget.limit
    if choose_engine(rules) == "native":
        return max(2 * limit, min(10 * limit, _SOLVER_STATES))
    if not (is_built() and fields_fit_kernel(rules)):
        return 2 * limit
    states = min(20 * limit, _HOOKED_SOLVER_STATES)
    if plans_natively(rules):  # then the limit is in the kernel's quicker states
        return max(states, limit // _STATES_A_HOOKED_STATE)
    return max(states, 2 * limit)


def _solve(decision: Decision, states: int) -> list[Plan]:
    """Follow a solution, if the hidden cards can lie in only one way and one is found."""
    rules, view = decision.rules, decision.view
    if len(set(decision.unknown)) > 1:
        return []
    if not view.hidden:
        line = winning_line(rules, view, decision.seen, decision.budget, states)
        return [Plan(line, wins=True)] if line else []
    layout = fill_in(view, decision.guess())
    moves = quick_search(rules, layout, decision.budget.part(states), shorten=True).moves
    for length, move in enumerate(moves, 1):
        step = rules.step(layout, move)
        if shows_a_card(step.events, layout):
            return [Plan(tuple(moves[:length]), wins=True)]
        if (layout := step.after).view() in decision.seen:
            return []
    return [Plan(tuple(moves), wins=True)] if moves else []


def _search(decision: Decision, most: int) -> list[Plan]:
    rules = decision.rules
    if plans_natively(rules):
        if plans := golf_plans(decision):
            return plans
        from .native import find_plans as find_natively
        from .under_hooks import find_plans as find_under_hooks

        if not hooks_of(rules):
            return _safe_move_first(decision, find_natively(decision, most))
        plans = find_under_hooks(decision, most)
        if plans or "is_won" in hooks_of(rules):  # then the search below has been made
            return plans
        decision.budget = decision.budget.part(USUAL_STATES)
    plans = find_plans(decision)
    return plans if _trusts_score(rules) else [plan for plan in plans if plan.wins]


def _safe_move_first(decision: Decision, plans: list[Plan]) -> list[Plan]:
    """Moves that can wait are put off until after a draw, but not a safe move home."""
    rules, view = decision.rules, decision.view
    if not (plans and set(plans[0].moves) == {DEAL} and draws_freely(tables_of(rules))):
        return plans
    move = next_safe_move(rules, view)
    if move is None or foresee(rules, view, move)[0] in decision.seen:
        return plans
    return [attrs.evolve(plans[0], moves=(move,)), *plans]


def _trusts_score(rules: Ruleset) -> bool:
    """If not, the classic advice plays better than the small search in Python."""
    tables = tables_of(rules)
    is_like_spider = tables.has_runs and not (tables.lifts_freely or tables.has_waste)
    return has_progress(rules) or (is_like_spider and "is_won" not in hooks_of(rules))
