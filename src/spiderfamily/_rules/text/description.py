"""A ruleset in sentences, made from its data."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Iterator

from ..._core.cards import Card
from ..._core.words import counted, letter, listing
from ..deck import top_rank
from ..fields import HOOKS, RuleFields
from ..parts import first_cards
from ..pattern import cards_dealt, covers_cards
from ..policies import StockRule, link_rows
from .card_words import cards_in_words, link_in_words, rank_name, suit_names

_EXAMPLES = tuple(Card(7, suit) for suit in "HSCD")


def sections(rules: RuleFields) -> dict[str, list[str]]:
    """Each heading with its sentences."""
    return {
        "Goal": list(_winning(rules)),
        "Layout": list(_layout(rules)),
        "Play": [*_columns(rules), *_other_piles(rules), *_stock(rules), *_hooks(rules)],
    }


def stock_size(rules: RuleFields) -> int:
    """How many cards the pattern and the homes leave."""
    at_home = len(rules._tables.home_starts) + rules._tables.has_dealt_base
    return len(rules.deck) - cards_dealt(rules.pattern) - at_home


def _each(numbers: tuple[int, ...]) -> str:
    """Such as "7 cards each" or "8, 8 and 7 cards"."""
    if len(set(numbers)) > 1:
        return f"{listing(numbers)} cards"
    return counted(numbers[0], "card") + " each" * (len(numbers) > 1)


def _layout(rules: RuleFields) -> Iterator[str]:
    deck, pattern = rules.deck, rules.pattern
    span = f"from {rank_name(deck.lowest)} to {rank_name(top_rank(deck))}"
    sets = Counter(deck.suits * deck.copies)
    if len(sets) == 4 and len(set(sets.values())) == 1:
        what = counted(sets[deck.suits[0]], "deck") + f", {span} only" * (deck.ranks < 13)
    else:
        names = (f"{counted(n, 'set')} of {suit_names([suit])}" for suit, n in sets.items())
        what = f"{listing(names)}, {span}"
    apart = " Each deck is shuffled on its own." * deck.apart
    yield f"It takes {len(deck)} cards: {what}.{apart}"
    verb = "is" if pattern.columns == 1 else "are"
    yield f"There {verb} {counted(pattern.columns, 'column')} of {_each(pattern.heights)}."
    yield _hidden(rules)
    if pattern.kings_under:
        yield f"Each {rank_name(top_rank(deck))} then goes under the rest of its column."
    if rules._tables.has_waste:
        yield "Beside them: a waste pile."
    if cells := rules.cells:
        dealt = sum(pattern.cells)
        held = f", dealt {counted(dealt, 'card')} in all" if dealt else ", empty at first"
        yield f"Beside them: {counted(cells.count, 'cell')}{held}."
    if reserves := pattern.reserves:
        yield f"Beside them: {counted(len(reserves), 'reserve')} of {_each(reserves)}."
    if homes := rules.homes:
        held = "each with its first card" if homes.started else "empty at first"
        if isinstance(homes.base, str):
            held = "one of which is dealt a card"
        count = counted(len(first_cards(homes, deck)), "home")
        yield f"Beside them: {count} (other programs say foundations), {held}."
    stock = stock_size(rules)
    yield (
        f"The stock holds the other {counted(stock, 'card')}."
        if stock
        else "There is no stock."
    )


def _hidden(rules: RuleFields) -> str:
    pattern = rules.pattern
    if not any(pattern.face_down):
        return "Every card in the columns is face up."
    turns = "A face-down card turns up as soon as nothing lies on it."
    if covers_cards(pattern):
        return (
            f"{counted(sum(pattern.face_down), 'card')} are face down, "
            "some on top of face-up ones, "
            f"which cannot move until the card on them turns. {turns}"
        )
    if all(
        down >= size - 1
        for size, down in zip(pattern.heights, pattern.face_down, strict=True)
    ):
        return f"Only the last card of each column is face up. {turns}"
    hiding = {letter(i): down for i, down in enumerate(pattern.face_down) if down}
    columns = f"column{'s' * (len(hiding) > 1)} {listing(hiding)}"
    counts = _each(tuple(hiding.values()))
    return f"Face down, under the others, in {columns}: {counts}. {turns}"


def _columns(rules: RuleFields) -> Iterator[str]:
    tables, deck = rules._tables, rules.deck
    if any(tables.build):
        onto = link_in_words(tables.build, deck)
        card = next(c for c in _EXAMPLES + deck.cards if tables.targets_of(c))
        targets = tables.targets_of(card)
        example = listing(targets, "or") if len(targets) <= 4 else targets[0]
        yield (
            f"A card may go on the last card of a column if that is {onto}. "
            f"For example, {card} goes on {example}."
        )
    else:
        yield "No card may go on another in a column."
    if tables.lift is None:
        yield "Any face-up card may move, and all that lies on it comes along."
    elif any(tables.lift):
        linked = link_in_words(tables.lift, deck)
        yield f"Cards move together only if each lies on one that is {linked}."
    else:
        yield "Cards move one at a time."
    if tables.lift_whole:
        yield "Either a column's last card moves, or all of its face-up cards do."
    if rules.lift_limit:
        yield f"At most {counted(rules.lift_limit, 'card')} may move together."
    if tables.reserve_fills:
        yield "While the reserve lasts, its top card fills an empty column at once."
    allowed = [card for card in dict.fromkeys(deck.cards) if tables.may_fill(card)]
    if not allowed:
        yield "No card may be moved into an empty column."
    elif len(allowed) == len(set(deck.cards)):
        if not rules._hooks:
            yield "Any card that can move may enter an empty column."
    else:
        yield f"Only {cards_in_words(allowed, deck)} may enter an empty column."


def _other_piles(rules: RuleFields) -> Iterator[str]:
    deck = rules.deck
    if cells := rules.cells:
        if cells.deep:
            yield "A cell takes any cards, one at a time, and gives back its top one."
        else:
            yield "A cell holds any one card, which may be played from there."
    if rules.pattern.reserves:
        yield "A reserve's top card may be played. No card may be put there."
    if homes := rules.homes:
        firsts = first_cards(homes, deck)
        ends = rank_name(deck.lowest), rank_name(top_rank(deck))
        ways = [
            f"from the {start} to the {end}"
            for rank, (start, end) in ((deck.lowest, ends), (top_rank(deck), ends[::-1]))
            if any(card.rank == rank for card in firsts)
        ]
        if homes.base:
            base = (
                "the rank that was dealt there"
                if isinstance(homes.base, str)
                else f"the {rank_name(homes.base)}"
            )
            ways = [f"up from {base}, with the {ends[0]} after the {ends[1]}"]
        link = link_in_words(link_rows(homes.build, deck), deck)
        way = {
            "one rank higher and of the same suit": "in suit",
            "one rank higher and of the other colour": "in alternating colours",
        }.get(link, f"so that the higher of two neighbours is {link}")
        built = f"Some homes are built {' and some '.join(ways)}" if ways[1:] else None
        yield f"{built or f'Each home is built {ways[0]}'}, a card at a time, {way}."
        yield (
            "A home's top card may be played again."
            if homes.take_back
            else "Cards at home stay there."
        )


def _stock(rules: RuleFields) -> Iterator[str]:
    tables = rules._tables
    if not stock_size(rules) or "after_move" in rules._hooks:
        return
    cards = counted(tables.stock_draw, "card") if tables.stock_draw > 1 else "a card"
    when = "Only when no other move is left" if tables.stock_last else "When you choose"
    deals = (
        f"{when}, the stock deals {cards} to each column, from the left, while cards last."
    )
    yield {
        StockRule.ALLOW: f"{deals} Empty columns are dealt to as well.",
        StockRule.FORBID: f"{deals} You may not deal while a column is empty.",
        StockRule.SKIP: f"{deals} It passes over empty columns.",
        StockRule.SKIP_KINGS: (
            f"{deals} It passes over a column that ends in a "
            f"{rank_name(top_rank(rules.deck))}, or in a run from one."
        ),
        StockRule.WASTE: (
            f"{when}, the stock turns {cards} onto the waste, whose top card may be "
            "played. An empty waste is refilled at once. "
            "The stock is gone through only once."
        ),
        StockRule.DRAW: f"{when}, you draw {cards} onto the waste. {_waste(rules)}",
        StockRule.REFILL: (
            f"The stock is never dealt, but gives {cards} to any column that is emptied."
        ),
    }[tables.stock_rule]


def _waste(rules: RuleFields) -> str:
    passes, use = rules.stock_passes, "The waste's top card may be played."
    if rules.waste_build:
        onto = link_in_words(link_rows(rules.waste_build, rules.deck), rules.deck)
        use = f"A card may go on the waste's top card if that is {onto}. It stays there."
    if passes == 1:
        return f"{use} The stock is gone through only once."
    limit = f"for {passes} passes in all" if passes else "as often as you like"
    return f"{use} When the stock is empty, you may turn the waste over, {limit}."


def _first_paragraph(docstring: str | None) -> str:
    return " ".join(inspect.cleandoc(docstring or "").split("\n\n")[0].split())


def _hooks(rules: RuleFields) -> Iterator[str]:
    """A subclass's own words: its docstring, or else those of its hooks."""
    kind, hooks = type(rules), [n for n in HOOKS if n in rules._hooks and n != "is_won"]
    said = [_first_paragraph(getattr(kind, name).__doc__) for name in hooks]
    if rules._hooks and (whole := _first_paragraph(kind.__doc__)):
        yield whole
    elif hooks and not all(said):
        yield f"The class {kind.__name__} has further rules, written as code."
    yield from filter(None, said)


def _winning(rules: RuleFields) -> Iterator[str]:
    tables, deck, runs = rules._tables, rules.deck, rules.runs
    has_homes = bool(tables.rows_of("home"))
    is_whole = set(tables.run_length[:52]) == {deck.ranks} and not str(
        rules.complete
    ).endswith("wrap")
    span = f", {rank_name(top_rank(deck))} down to {rank_name(deck.lowest)}" * is_whole
    if "is_won" in rules._hooks:
        kind = type(rules)
        yield (
            _first_paragraph(kind.is_won.__doc__)
            or ("The last rule under Play says what wins." if kind.__doc__ else "")
            or f"What wins is decided by the class {kind.__name__}."
        )
    elif tables.clear_to_win:
        yield "Clear every column. The stock need not be used up."
    elif tables.runs_stay:
        others = ", and every other card is at home" * has_homes
        yield f"Build runs{span}, until each column is empty or just one run{others}."
    elif tables.run_limit:
        yield f"Build every card into runs{span}{', or send it home' * has_homes}."
    elif has_homes:
        yield "Send every card home."
    else:
        yield "No card ever leaves the table, so the game cannot be won."
    if tables.has_runs and any(tables.build):
        linked = link_in_words(tables.complete, deck)
        size = _run_size(rules)
        yield f"A finished run is {size}, face up, each on one that is {linked}."
        limit = f" Only {runs.limit} may leave, and later ones stay." if runs.limit else ""
        yield (
            f"It leaves the table as soon as it ends a column.{limit}"
            if tables.run_limit
            else "Runs stay on the table, and are played like any other cards."
        )


def _run_size(rules: RuleFields) -> str:
    by_length: dict[int, list[Card]] = {}
    for card in dict.fromkeys(rules.deck.cards):
        by_length.setdefault(rules._tables.run_length[card._index], []).append(card)
    usual, *others = sorted(by_length, key=lambda length: -len(by_length[length]))
    ends = (f"{n} if it ends in {cards_in_words(by_length[n], rules.deck)}" for n in others)
    return f"{usual} cards" + (f" ({'; '.join(ends)})" if others else "")
