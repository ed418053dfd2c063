"""Writes a page of rules for each game, and the table that links to them."""

import csv
from pathlib import Path

import spiderfamily as sf
from spiderfamily._rules.games.building import PARENTS
from spiderfamily._rules.games.registry import other_names
from spiderfamily._rules.text.description import sections
from spiderfamily._rules.text.summary import HEADINGS, summarize
from spiderfamily._rules.text.titles import title_of


def bullets(lines):
    return "\n".join(f"- {line}" for line in lines)


def sentences(rules):
    return [line for lines in sections(rules).values() for line in lines]


def differences(rules, parent):
    ours, theirs = sentences(rules), sentences(parent)
    link = f"[{title_of(parent.name)}]({parent.name}.md)"
    yield f"## How it differs from {link}"
    yield bullets(line for line in ours if line not in theirs) or (
        "It leaves out: " + " ".join(line for line in theirs if line not in ours)
        if set(ours) != set(theirs)
        else "Only in the order in which the cards are dealt."
    )


def figures(row):
    deals, won, unknown = (int(row[key]) for key in ("deals", "won", "unknown"))
    yield "## How often it can be won"
    yield (
        f"Seeing every card, the solver won {won:,} of {deals:,} deals and left "
        f"{unknown:,} undecided. The [atlas](../../atlas.md) has the interval and method."
    )


def page(rules, atlas):
    title = title_of(rules.name)
    yield f"# {title} rules"
    yield f"![The start of {title}, deal 1]({rules.name}.svg)"
    yield (
        f"Play it with `spiderfamily play {rules.name}`, "
        f'or get it with `sf.get_ruleset("{rules.name}")`.'
    )
    if others := [name for name in other_names(rules) if name != title]:
        yield f"It is also called {' or '.join(others)}."
    for heading, lines in sections(rules).items():
        yield from (f"## {heading}", bullets(lines))
    if rules.name in PARENTS:
        yield from differences(rules, PARENTS[rules.name])
    if rules.name in atlas:
        yield from figures(atlas[rules.name])


def write(path, text):
    """Leave an unchanged file alone, so that a second build is quick."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.write_text(text, "utf-8")


def generate(app):
    docs = Path(app.srcdir)
    folder = docs / "_generated/rules"
    folder.mkdir(parents=True, exist_ok=True)
    with open(docs / "atlas.csv", newline="") as file:
        atlas = {row["game"]: row for row in csv.DictReader(file)}
    rows = [HEADINGS, ["---"] * len(HEADINGS)]
    for rules in map(sf.get_ruleset, sf.ruleset_names()):
        write(folder / f"{rules.name}.md", "\n\n".join(page(rules, atlas)) + "\n")
        write(folder / f"{rules.name}.svg", sf.to_svg(sf.Game(rules, deal=1)))
        link = f"[{rules.name}](_generated/rules/{rules.name}.md)"
        rows.append([link, *summarize(rules)[1:]])
    write(docs / "_generated/games.md", "".join(f"| {' | '.join(row)} |\n" for row in rows))


def setup(app):
    app.connect("builder-inited", generate)
    return {"parallel_read_safe": True}
