"""Plant a bug in each pruning rule in turn, and show that a test of soundness catches it.

    python tests/support/plant_bugs.py [RULE ...]

It works on a copy, and builds the solver once for each bug, so it takes some minutes.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parents[2]
KERNEL = Path("src/spiderfamily/_kernel")

# For each rule: its file, some text there, and what to put in its place. Some also name
# the families of games that show the bug, and how many times as long those must run.
BUGS = {
    "symmetry": ("moves.pxd", "STOCK_WASTE) else stock_size", "STOCK_WASTE) else 0"),
    "deadlock": ("deadlock.pxd", "has_empty |= leaving & s.bases != 0", "pass"),
    "buried": (
        "buried.pxd",
        "wanted = 0 if r.runs_stay else r.heads",
        "wanted = 0",
        "lily",
    ),
    "buried, lifts": ("buried.pxd", "if hides or not r.lifts_freely:", "if True:", "lily"),
    "columns": ("columns.pxd", "going & (g.left | s.bases))", "going & s.bases)"),
    "cells": ("cells.pxd", "g.free += t.cells_needed[card]", "g.free += 1", "they_run", 20),
    "cells, choices": ("cells.pxd", "if after.placed & bit(card):", "if True:", "they_run"),
    "cells, knots": (
        "cells.pxd",
        " or ties & g.placed & ~t.cards.placed:",
        ":",
        "they_run",
    ),
    "rings": ("rings.pxd", "g.wanted & ~o.watched & ~g.left", "g.wanted & ~g.left"),
    "rings, doubt": ("covering.pxd", "elif (cover | placed) & ~sure:", "elif False:"),
    "order": ("order.pxd", "return (s.above[base] | bit(base)) & ~r.heads", "return 0"),
    "shapes": ("vague_suits.pxd", "known.of_rank[rank] |= orders", "gained = 0"),
    "shapes, pairs": (
        "vague_suits.pxd",
        "known.to_next_rank[rank] |= orders",
        "gained = 0",
    ),
    "shapes, runs": (
        "shapes.pxd",
        "for suit in range(4):",
        "for suit in range(3):",
        "simon",
    ),
    "shapes, swaps": ("shapes.pxd", "= run[card % 13]", "= card", "simon"),
    "shapes, swapped suits": (
        "shapes.pxd",
        "swap_stand_ins(r.orders, &suits, stand_ins, suit)",
        "pass",
        "simon",
    ),
    "shapes, finished": ("shape_store.pxd", "^= scramble(finished)", "^= 0", "simon", 25),
    "shapes, exact rank": (
        "shapes.pxd",
        "s.loose.kind[card] = card",
        "s.loose.fill = 0",
        "exact_rank",
    ),
    "counting": ("counting.pxd", "ends, rank = carried & t.loose,", "ends, rank = 0,"),
    "safe_moves": ("safe_moves.pxd", " or r.carries[other] & away", ""),
    "targets, waits": (
        "targets.pxd",
        "~t.start.done.cards[kind]",
        "t.start.done.cards[kind]",
    ),
    "draws": (
        "draws.pxd",
        "size and not has_turned and has_pass_left(r, p)",
        "False",
        "like_canfield",
    ),
    "draws, in turn": (
        "best_first.pxd",
        "not (is_first or last.count)",
        "not is_first",
        "like_forty_thieves",
    ),
    "stranded": (
        "stranded.pxd",
        "0 if r.lift[card] & g.usable[column] & g.exposed else ",
        "",
    ),
    "shortage": (
        "shortage.pxd",
        "cards < r.columns",
        "cards <= r.columns",
        "sparse_spider",
    ),
    "stranded, runs": ("stranded.pxd", "g.carries[card] |= run", "pass", "agnes", 30),
    "splits": ("splits.pxd", " & ~wanted & bit(", " & bit("),
    "safe_moves, draws": ("safe_moves.pxd", "turns and r.stock_draw > 1", "False"),
    "klondike, safe": ("klondike_cards.pxd", "(other_colour << 8 | 0xFF) & ", ""),
    "klondike, key": (
        "klondike_search.pxd",
        "0 if is_in_step(s, t) else t.drawn",
        "0",
        "like_klondike",
        30,
    ),
    "klondike, take back": ("klondike_moves.pxd", "(due if d.takes_back else safe)", "due"),
    "targets, take back": (
        "homecoming.pxd",
        "while todo and r.side[r.first_home].gives:",
        "while False:",
        "back_from_home",
    ),
    "targets, room to come back": (
        "homecoming.pxd",
        "max(count_bits(alike) - max(room, 0), 0)",
        "count_bits(alike)",
        "back_from_home",
    ),
    "freecell": (
        "freecell_table.pxd",
        "r.fill & bit(card) and s.under[card] != FLOOR:",
        "r.fill & bit(card) and s.under[card] < FLOOR:",
    ),
    "canfield, reach": (
        "canfield_search.pxd",
        "key.high + (others << 6)",
        "key.high",
        "dealt_canfield",
        30,
    ),
    "canfield, trades": (
        "canfield_search.pxd",
        "count = add_trades(c, &t, count)",
        "pass",
        "dealt_canfield",
        30,
    ),
    "canfield, sketched homes": (
        "canfield_sketch.pxd",
        "if lower & ~k.talon:",
        "if lower:",
        "dealt_canfield",
        10,
    ),
    "canfield, sketched columns": (
        "canfield_sketch.pxd",
        "if not (onto.length and hand & wanted):",
        "if True:",
        "dealt_canfield",
        10,
    ),
    "canfield, sketched last cards": (
        "canfield_sketch.pxd",
        "if lifted.length:",
        "if lifted.length == 1:",
        "shifted_in_canfield",
    ),
    "canfield, sketched gaps": (
        "canfield_sketch.pxd",
        "if not onto.length or wanted",
        "if onto.length and wanted",
        "canfield",
        5,
    ),
    "canfield, sketched bases": (
        "canfield_sketch.pxd",
        "s.hand |= bit(lowest(k.kind[run.base] & placed & ~s.hand))",
        "pass",
        "rare_kind",
    ),
    "canfield, names": (
        "canfield_sketch.pxd",
        "onto.named | lifted.named",
        "onto.named",
        "canfield",
    ),
    "canfield, names in long columns": (
        "canfield_sketch.pxd",
        "count_bits(todo) < count_like_top(k, run)",
        "False",
        "exact_canfield",
        30,
    ),
    "canfield, names while cards trade": (
        "canfield_search.pxd",
        "&t, stage == EXACT)",
        "&t, True)",
        "rare_kind",
    ),
    "canfield, covered cards": (
        "canfield_table.pxd",
        "targets & ~t.covered or targets",
        "targets & t.covered or targets",
        "exact_canfield",
        5,
    ),
    "canfield, lifts": (
        "canfield_table.pxd",
        "base_of(column) if r.lift_whole else under(r, t, beneath, card)",
        "base_of(column)",
        "dealt_canfield",
        10,
    ),
    "waste, home": (
        "waste.pxd",
        "t.gone & (bit(card) - bit(card // 13 * 13)) != 0",
        "True",
        "cramped_forty",
    ),
    "waste, keys": (
        "waste.pxd",
        "cdef Key key = list_steps(r, p, &tops)",
        "cdef Key key = Key(list_steps(r, p, &tops).low & 0, 0)",
        "cramped_forty",
        30,
    ),
    "waste, stock": (
        "waste.pxd",
        "take_out_of_play(r, &tops, p.stock[deadline])",
        "pass",
        "cramped_forty",
    ),
    "waste, steps": (
        "tops.pxd",
        "if cost < least + if_free:",
        "if False:",
        "cramped_forty",
    ),
    "waste, homes": (
        "tops.pxd",
        "if card < ace + kept_at_home(r, p, home):",
        "if card < ace + p.heights.size[home]:",
        "cramped_forty or trades",
        30,
    ),
    "waste_runs": ("waste_runs.pxd", "room += p.cards", "room += 0 and p.cards", "rachel"),
    "waste_runs, finished": (
        "waste_runs.pxd",
        "count_bits(away.suits | 1 << leaving // 13)",
        "count_bits(r.kings)",
        "rachel",
    ),
    "waste_runs, stock": (
        "waste_runs.pxd",
        "put_away(&away, p.stock[deadline])",
        "pass",
        "rachel",
    ),
    "trades": (
        "trades.pxd",
        "count += card != lowest(wanted) and",
        "count += False and",
        "trades",
        10,
    ),
    "trades, safe": ("trades.pxd", "return alike <= 1", "return True", "trades", 30),
    "golf": ("golf.pxd", "= g.by_drawing[drawn]", "= g.by_drawing[stock_size]", "golf"),
    "targets, blame": (
        "targets.pxd",
        "grounds[0] = grounds_for_end(t, &g)",
        "grounds[0] = 0",
        "yukon",
        10,
    ),
    "targets, keys": (
        "targets.pxd",
        "stirred(key, Block(g.exposed, g.done.cards[GO_HOME]))",
        "Key(t.cards.face_up, 1)",
        "yukon",
        10,
    ),
    "targets": ("homecoming.pxd", "culprits.cards[LEAVE] |= bit(card)", "pass"),
    "hooks, reading": ("hooks.pyx", "return not self.looks", "return True", "under_hooks"),
    "hooks, taking": (
        "hooks.pyx",
        "self.moves[i].source == self.native.tables.waste",
        "False",
        "under_hooks",
    ),
    "hooks, order": ("guide.pyx", "met.high != key.high", "False", "under_hooks"),
    "sweep, looks": ("sweep.pyx", "if self.looks or self", "if self", "a_sweep_gives"),
    "sweep, suits": (
        "sweep.pyx",
        "self.looks or self.looks_at_suit",
        "self.looks",
        "a_sweep_gives",
    ),
    "sweep, fields": ("sweep.pyx", " and fields_ignore_suit(r)", "", "a_sweep_gives", 5),
    "sweep, draws": (
        "sweep.pyx",
        "0, self.tables.used",
        "1, self.tables.used",
        "a_sweep_gives",
    ),
}


def is_caught(copy, name, text, bug, families="not does_not_hold", length=1):
    [path] = (copy / KERNEL).glob(f"*/{name}")
    sound = path.read_text()
    if sound.count(text) != 1:
        sys.exit(f"{name} must hold {text!r} just once")
    path.write_text(sound.replace(text, bug))
    options = {
        "cwd": copy,
        "env": os.environ | {"CFLAGS": "-O0", "PYTHONPATH": str(copy / "src")},
        "capture_output": True,
    }
    subprocess.run([sys.executable, "setup.py", "build_ext", "-i"], check=True, **options)
    tests = [*(copy / "tests/solver").glob("test_soundness*.py"), "-x", "-k", families]
    options["env"] |= {"SPIDERFAMILY_SOUNDNESS": str(length)}
    done = subprocess.run([sys.executable, "-m", "pytest", *tests], **options)
    path.write_text(sound)
    signs = b"AssertionError: (", b"an illegal move"  # the first goes on to name a case
    return any(sign in done.stdout for sign in signs)


def main():
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in "src", "tests":
            shutil.copytree(
                PROJECT / name, copy / name, ignore=shutil.ignore_patterns("*.so")
            )
        for name in "setup.py", "pyproject.toml", "README.md", "LICENSE":
            shutil.copy(PROJECT / name, copy)
        for module in (copy / KERNEL).glob("*/*.pyx"):  # the others are slow to build
            if module.stem not in ("rules", "solver", "solvers", "hooks", "guide", "sweep"):
                module.write_text("")
        for rule in sys.argv[1:] or BUGS:
            caught = is_caught(copy, *BUGS[rule])
            print(rule, "caught" if caught else "MISSED", flush=True)
            missed += [rule] * (not caught)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
