"""Small random games that use every field, for testing the kernel and its proofs."""

import contextlib

import attrs
from helpers import LINKS

import spiderfamily as sf

UP_OR_DOWN = sf.get_ruleset("alaska").build


def random_link(rng):
    if rng.random() < 0.15:
        return lambda card, onto: rng.random() < 0.35
    return rng.choice(LINKS + [sf.Link.SAME_SUIT, sf.Link.ANY_SUIT] * 4)


def random_pattern(rng, cards, columns, *, cells=0, reserves=0, covered=False):
    """Deals at most so many cards."""
    cells = [rng.randint(0, 1) for _ in range(min(cells, cards // 4))]
    reserves = [rng.randint(1, 2) for _ in range(min(reserves, cards // 6))]
    heights = [0] * columns
    for _ in range(cards - sum(cells + reserves)):
        heights[rng.randrange(columns)] += 1
    hidden = [rng.choice([0, rng.randint(0, height)]) for height in heights]
    pattern = sf.Pattern.from_heights(
        heights, face_down=hidden, cells=cells, reserves=reserves
    )
    if not covered:
        return pattern
    return sf.Pattern(
        "".join(rng.choice("UD") if mark != "." else mark for mark in row[:columns])
        + row[columns:]
        for row in pattern.rows
    )


def random_homes(rng, deck):
    suits = list(deck.suits)
    falling = rng.choice([0, 0, 0, len(suits) // 2])
    return sf.Homes(
        up=suits[falling : rng.choice([None, None, None, 1 + falling])],
        down=suits[:falling] if rng.random() < 0.5 else suits[len(suits) - falling :],
        build=rng.choice(["same-suit"] * 4 + [random_link(rng)]),
        take_back=rng.random() < 0.4,
    )


def _try_any_game(rng, most_cards):
    suits = rng.choice(["S", "SS", "SH", "SH", "CS", "CSH", "SSH", "SSHH", "CSHD"])
    ranks = rng.randint(2, min(6, most_cards // len(suits)))
    deck = sf.Deck(suits=suits, ranks=ranks, lowest=rng.choice([1, 1, 1, 7]))
    cells = rng.choice([None, None, sf.Cells(1), sf.Cells(2), sf.Cells(1, deep=True)])
    homes = random_homes(rng, deck) if rng.random() < 0.45 else None
    rules = sf.Ruleset(
        deck=deck,
        pattern=random_pattern(
            rng,
            len(deck) - rng.choice([0, 0, 1, 2, len(deck) // 2]),
            rng.randint(2, 4),
            cells=cells.count if cells else 0,
            reserves=rng.choice([0, 0, 0, 1, 2]),
            covered=rng.random() < 0.2,
        ),
        build=random_link(rng),
        lift=rng.choice([None, sf.Link.ONE_CARD, random_link(rng)]),
        complete=rng.choice(
            [None, None, None, "same-suit"] if homes else ["same-suit", random_link(rng)]
        ),
        fill=rng.choice(["any", "any", "king", "none", lambda card: rng.random() < 0.5]),
        stock_rule=rng.choice([*sf.StockRule, "draw", "draw"]),
        stock_draw=rng.choice([1, 1, 2, 3]),
        stock_last=rng.random() < 0.15,
        cells=cells,
        homes=homes,
    )
    rules = attrs.evolve(rules, **_rarer_fields(rng, rules))
    if rules.complete is None:
        return rules
    runs = [
        *[sf.Runs()] * 3,
        *[sf.Runs(leave=False)] * 2,
        sf.Runs(limit=1),
        sf.Runs(length=2),
        sf.Runs(length=lambda card: 2 + card.rank % 2, limit=rng.choice([None, 2])),
    ]
    return attrs.evolve(rules, runs=rng.choice(runs))


def _rarer_fields(rng, rules):
    has_waste = rules.stock_rule in ("draw", "waste")
    return {
        "stock_passes": rng.choice([1, 2, None]) if rules.stock_rule == "draw" else 1,
        "waste_build": random_link(rng) if has_waste and rng.random() < 0.2 else None,
        "lift_whole": rng.random() < 0.1,
        "lift_limit": rng.choice([None] * 8 + [1, 2]),
        "reserve_fills": bool(rules.pattern.reserves) and rng.random() < 0.4,
        "clear_to_win": rng.random() < 0.1,
    }


def any_game(rng, most_cards=12):
    while True:
        with contextlib.suppress(sf.InvalidRulesetError):
            return _try_any_game(rng, most_cards)


def like_scorpion(rng, *, plain=False):
    """A game without twins. Unless `plain`, cards may come in by any way."""
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "CSHD"]), ranks=rng.randint(4, 6))
    plain = plain or rng.random() < 0.5
    heights = [0] * rng.randint(3, 5)
    reserves = [] if plain else rng.choice([[], [1], [1, 1], [2]])
    for _ in range(len(deck) - sum(reserves) - rng.choice([0, 0, 2, 3, 6])):
        heights[rng.randrange(len(heights))] += 1
    hidden = [rng.randint(0, min(3, height)) for height in heights]
    rules = attrs.evolve(
        sf.SCORPION,
        deck=deck,
        pattern=sf.Pattern.from_heights(heights, face_down=hidden, reserves=reserves),
        stock_rule=rng.choice(["allow", "forbid", "skip"] if plain else list(sf.StockRule)),
        fill=rng.choice(["any", "king", lambda card: rng.random() < 0.3]),
    )
    if plain:
        return rules
    return attrs.evolve(
        rules,
        stock_draw=rng.randint(1, 2),
        stock_last=rng.random() < 0.2 and rules.stock_rule is not sf.StockRule.REFILL,
        runs=sf.Runs(leave=len(heights) < len(deck.suits) or rng.random() < 0.5),
    )


def like_a_cramped_wasp(rng):
    """So few columns that a win often hangs on the order of two moves."""
    deck = sf.Deck(suits=rng.choice(["S", "SH", "SH"]), ranks=rng.randint(4, 7))
    pattern = random_pattern(rng, len(deck) - rng.choice([0, 0, 1, 2]), rng.randint(2, 3))
    return attrs.evolve(sf.get_ruleset("wasp"), deck=deck, pattern=pattern)


def like_wasp_with_a_stock(rng):
    """A win often hangs on what the stock covers."""
    deck = sf.Deck(suits=rng.choice(["S", "SH", "SH"]), ranks=rng.randint(5, 7))
    columns = rng.randint(2, 4)
    cards = len(deck) - rng.randint(columns - 1, columns)
    pattern = random_pattern(rng, cards, columns, reserves=rng.random() < 0.3)
    return attrs.evolve(sf.get_ruleset("wasp"), deck=deck, pattern=pattern)


def like_how_they_run(rng):
    rules = attrs.evolve(like_scorpion(rng), fill=rng.choice(["king"] * 5 + ["none"]))
    return attrs.evolve(rules, cells=sf.Cells(rng.choice([1, 1, 2])))


def like_a_cramped_how_they_run(rng):
    """Long columns, most of them face up, and cells that may be dealt to."""
    deck = sf.Deck(suits=rng.choice(["S", "SH", "SH"]), ranks=rng.randint(5, 8))
    cells = rng.randint(1, 2)
    pattern = random_pattern(rng, len(deck), rng.randint(2, 3), cells=cells)
    return attrs.evolve(sf.SCORPION, deck=deck, pattern=pattern, cells=sf.Cells(cells))


def like_scorpion_tail(rng):
    return attrs.evolve(
        like_scorpion(rng), build="alternate-color", complete="alternate-color"
    )


def like_lily(rng):
    """With twins, and only kings fill a column."""
    deck = sf.Deck(suits=rng.choice(["SS", "SSH", "SSHH"]), ranks=rng.randint(3, 4))
    columns = rng.randint(3, 5)
    link = rng.choice(["same-suit", "any-suit", "same-color"])
    return attrs.evolve(
        sf.SCORPION,
        deck=deck,
        pattern=random_pattern(
            rng, len(deck) - rng.choice([0, 0, 2, 3]), columns, covered=rng.random() < 0.3
        ),
        build=link,
        lift=rng.choice([None, link, "same-suit"]),
        stock_rule=rng.choice(["allow", "allow", *sf.StockRule]),
        fill=rng.choice(["king"] * 5 + ["none"]),
        runs=sf.Runs(leave=columns < len(deck.suits) or rng.random() < 0.5),
    )


def like_simple_simon(rng):
    def by_chance(card, onto):
        return rng.random() < 0.3

    return attrs.evolve(
        like_scorpion(rng, plain=True),
        build="any-suit",
        lift=rng.choice(["same-suit", "same-suit", "alternate-color", by_chance]),
        complete=rng.choice(["same-suit", "same-suit", "same-color"]),
        fill=rng.choice(["any", "any", "king"]),
    )


def like_a_cramped_simple_simon(rng):
    """No stock, and so few columns that a win often hangs on one of them."""
    deck = sf.Deck(suits=rng.choice(["SH", "SH", "SHD"]), ranks=rng.randint(3, 5))
    pattern = random_pattern(rng, len(deck), rng.randint(3, 4))
    return attrs.evolve(sf.SIMPLE_SIMON, deck=deck, pattern=pattern)


def like_a_castle(rng):
    rules = like_scorpion(rng, plain=True)
    return attrs.evolve(
        rules,
        pattern=random_pattern(
            rng, len(rules.deck) - rng.choice([0, 0, 2]), rng.randint(2, 4)
        ),
        build=rng.choice(["any-suit", "any-suit", "alternate-color"]),
        lift=rng.choice([sf.Link.ONE_CARD, sf.Link.ONE_CARD, "same-suit"]),
        complete=None,
        fill=rng.choice(["any", "any", "king"]),
        homes=sf.Homes(take_back=rng.random() < 0.3),
    )


def like_yukon(rng):
    deck = sf.Deck(ranks=rng.randint(4, 6))
    heights = [0] * rng.randint(3, 4)
    for _ in range(len(deck)):
        heights[rng.randrange(len(heights))] += 1
    hidden = [rng.randint(height // 3, height) for height in heights]
    return attrs.evolve(
        sf.get_ruleset("yukon"),
        deck=deck,
        pattern=sf.Pattern.from_heights(heights, face_down=hidden),
        build=rng.choice(
            ["alternate-color"] * 3
            + ["same-suit", "any-suit", UP_OR_DOWN, random_link(rng)]
        ),
        fill=rng.choice(["king"] * 4 + ["any", "none"]),
        homes=sf.Homes(take_back=rng.random() < 0.4),
    )


def like_a_cramped_yukon(rng):
    """So few cards and columns that a win often hangs on one move."""
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "CSHD"]), ranks=rng.randint(3, 4))
    return attrs.evolve(
        sf.get_ruleset("yukon"),
        deck=deck,
        pattern=sf.Pattern.from_heights([len(deck) // 2, len(deck) - len(deck) // 2]),
        build=rng.choice(["alternate-color", "any-suit"]),
        homes=sf.Homes(take_back=rng.random() < 0.4),
    )


def like_a_cramped_freecell(rng):
    """One deck, whose cards move one at a time."""
    deck = sf.Deck(suits=rng.choice(["CSHD", "CSH", "SH"]), ranks=rng.randint(5, 7))
    return sf.Ruleset(
        deck=deck,
        pattern=random_pattern(rng, len(deck), rng.randint(2, 4)),
        build=rng.choice(["alternate-color", "same-suit", "any-suit"]),
        lift=sf.Link.ONE_CARD,
        complete=None,
        fill=rng.choice(["any", "king"]),
        cells=sf.Cells(rng.randint(1, 2)),
        homes=sf.Homes(take_back=rng.random() < 0.3),
    )


def like_freecell(rng):
    """Homes that rise in suit, with twins, cells and any way to build and lift."""
    deck = sf.Deck(
        suits=rng.choice(["CSHD", "SSHH", "SSH", "CSH"]), ranks=rng.randint(4, 5)
    )
    return sf.Ruleset(
        deck=deck,
        pattern=random_pattern(rng, len(deck) - rng.choice([0, 0, 3]), rng.randint(2, 3)),
        build=rng.choice(["alternate-color", "any-suit", random_link(rng)]),
        lift=rng.choice([sf.Link.ONE_CARD, sf.Link.ONE_CARD, None, random_link(rng)]),
        complete=None,
        fill=rng.choice(["any", "king"]),
        cells=rng.choice([None, None, sf.Cells(1)]),
        homes=sf.Homes(take_back=rng.random() < 0.5),
    )


def _any_draw(rng):
    return {
        "stock_draw": rng.choice([1, 1, 2, 3, 3, 4]),
        "stock_passes": rng.choice([1, 2, 3, None, None]),
    }


def _buried(rng, cards, columns, reserves=()):
    """Every card of a column but the last is face down."""
    heights = [1] * columns
    for _ in range(cards - columns):
        heights[rng.randrange(columns)] += 1
    hidden = [height - 1 for height in heights]
    return sf.Pattern.from_heights(heights, face_down=hidden, reserves=reserves)


def like_klondike(rng):
    deck = sf.Deck(ranks=rng.randint(3, 5))
    in_stock = rng.randint(2, len(deck) * 2 // 3)
    return attrs.evolve(
        sf.get_ruleset("klondike"),
        deck=deck,
        pattern=_buried(rng, len(deck) - in_stock, rng.randint(2, 3)),
        homes=sf.Homes(take_back=rng.random() < 0.5),
        **_any_draw(rng),
    )


def like_canfield(rng):
    """With twins, a reserve, a stock that is drawn or dealt, and runs that may wrap."""
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "SSHH", "CSHD"]), ranks=rng.randint(4, 5))
    reserves = rng.choice([[], [2], [3]])
    link = rng.choice(["alternate-color"] * 3 + ["same-suit", "any-suit", random_link(rng)])
    stock = {"stock_rule": "allow", "stock_passes": 1} if rng.random() < 0.3 else None
    return attrs.evolve(
        sf.get_ruleset("klondike"),
        deck=deck,
        pattern=_buried(rng, max(3, len(deck) // 2 - 1), rng.randint(2, 3), reserves),
        build=link,
        lift=link,
        lift_whole=rng.random() < 0.2,
        fill=rng.choice(["any", "king"]),
        reserve_fills=bool(reserves) and rng.random() < 0.6,
        homes=sf.Homes(take_back=rng.random() < 0.5),
        **stock or _any_draw(rng),
    )


def like_a_dealt_canfield(rng):
    """One card to a column, so that every column stays built."""
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "CSHD"]), ranks=rng.randint(4, 6))
    link = rng.choice(["alternate-color-wrap"] * 3 + ["alternate-color", "same-suit-wrap"])
    reserve = [*["||D"] * rng.randint(1, len(deck) // 3), "||U"]
    return attrs.evolve(
        sf.get_ruleset("canfield"),
        deck=deck,
        pattern=sf.Pattern([*reserve, "U" * rng.randint(1, 3)]),
        build=link,
        lift=link,
        lift_whole=rng.random() < 0.7,
        fill=rng.choice(["any", "any", "king"]),
        reserve_fills=rng.random() < 0.8,
        homes=sf.Homes(),
        stock_draw=rng.randint(1, 4),
    )


def like_agnes_sorel(rng):
    deck = sf.Deck(suits=rng.choice(["CS", "CSH", "CSHD"]), ranks=rng.randint(4, 6))
    link = rng.choice(["same-color-wrap", "same-color", "any-suit", random_link(rng)])
    return attrs.evolve(
        sf.get_ruleset("agnes-sorel"),
        deck=deck,
        pattern=random_pattern(rng, len(deck) // 2, rng.randint(3, 4)),
        build=link,
        lift=rng.choice([link] * 3 + ["one-card"]),
        homes=sf.Homes(),
    )


def like_a_sparse_spider(rng):
    """A finished run may well leave too few cards to deal on."""
    deck = sf.Deck(suits=rng.choice(["SSS", "SSH", "SHC", "SSHH"]), ranks=rng.randint(3, 4))
    columns = rng.randint(3, 4)
    return attrs.evolve(
        sf.get_ruleset("spider"),
        deck=deck,
        pattern=random_pattern(rng, columns + rng.randint(1, 3), columns),
        build=rng.choice(["any-suit", "same-suit", "same-suit"]),
        fill=rng.choice(["any", "any", "any", "king"]),
    )


def like_forty_thieves(rng):
    deck = sf.Deck(suits=rng.choice(["SH", "SSH", "SSHH"]), ranks=rng.randint(4, 5))
    return attrs.evolve(
        sf.get_ruleset("forty-thieves"),
        deck=deck,
        pattern=random_pattern(rng, len(deck) * 2 // 3, rng.randint(2, 3)),
        build=rng.choice(["same-suit", "alternate-color"]),
        **_any_draw(rng),
    )


def like_a_cramped_forty_thieves(rng):
    """One pass, with few columns for a long waste."""
    deck = sf.Deck(suits=rng.choice(["SH", "SS", "SSH", "CSH"]), ranks=rng.randint(5, 7))
    link = rng.choice(["same-suit"] * 3 + ["any-suit", "any-suit-wrap", "same-color"])
    reserves = rng.choice([[], [], [3]])
    return attrs.evolve(
        sf.get_ruleset("forty-thieves"),
        deck=deck,
        pattern=_buried(rng, rng.randint(4, 7), rng.randint(2, 3), reserves),
        build=link,
        lift=rng.choice([link, "one-card"]),
        fill=rng.choice(["any"] * 4 + ["king"]),
        reserve_fills=bool(reserves) and rng.random() < 0.5,
        homes=sf.Homes(take_back=rng.random() < 0.5),
        stock_draw=rng.choice([1, 1, 1, 2]),
    )


def like_rachel(rng):
    """One pass, in a game that is won by finishing runs."""
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "CSHD"]), ranks=rng.randint(3, 5))
    link = rng.choice(["any-suit"] * 3 + ["same-color", "same-suit"])
    columns = rng.randint(2, 4)
    return attrs.evolve(
        sf.get_ruleset("rachel"),
        deck=deck,
        pattern=_buried(rng, columns + rng.choice([0, 0, 1, 2]), columns),
        build=link,
        lift=rng.choice([link, link, "same-suit", "one-card"]),
        stock_rule=rng.choice(["waste", "draw"]),
        stock_draw=rng.choice([1, 1, 1, 2]),
    )


def like_rainbow(rng):
    """Cards of several suits build alike."""
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "CSHD"]), ranks=rng.randint(4, 5))
    link = rng.choice(["any-suit", "any-suit-wrap", "alternate-color", "same-color"])
    reserves = rng.choice([[], [3]])
    return attrs.evolve(
        sf.get_ruleset("forty-thieves"),
        deck=deck,
        pattern=_buried(rng, rng.randint(3, len(deck) // 2 + 1), 2, reserves),
        build=link,
        lift=rng.choice([link, link, "one-card"]),
        lift_whole=rng.random() < 0.3,
        reserve_fills=bool(reserves) and rng.random() < 0.7,
        homes=sf.Homes(take_back=rng.random() < 0.3),
        stock_draw=rng.choice([1, 1, 2, 3]),
        stock_passes=rng.choice([1, 1, 1, 2, None]),
    )


def like_golf(rng):
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "CSHD"]), ranks=rng.randint(5, 7))
    golf = sf.get_ruleset("golf")
    return attrs.evolve(
        golf,
        deck=deck,
        pattern=random_pattern(rng, len(deck) * 2 // 3, rng.randint(2, 4)),
        waste_build=rng.choice([golf.waste_build] * 3 + [random_link(rng)]),
    )
