import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import attrs
import click
import pytest
from helpers import board, needs_kernel, played, run, winning_lines, wins

import spiderfamily as sf
from spiderfamily._cli import screen
from spiderfamily.formats import format_solvitaire_deal


def test_games_lists_every_game(cli):
    code, out, _ = cli("games")
    assert code == 0
    assert tuple(line.split()[0] for line in out.splitlines()[1:]) == sf.ruleset_names()


def test_deal_shows_the_table_and_hides_what_is_hidden(cli):
    _, out, _ = cli("deal", "Scorpion", 1)
    assert out.startswith("stock: 3   foundations: -- -- -- --\n\na   b   c")
    assert out.endswith("scorpion, deal 1 | 0 moves made | 6 legal moves | score 0\n")
    assert "JD" not in out
    assert sf.parse_layout(cli("deal", "scorpion", 1, "--reveal")[1]) == sf.SCORPION.deal(1)


def test_red_cards_are_red_on_a_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert screen._face(sf.Card.parse("7H")) == click.style("7H", fg="red", bold=True)


def test_deal_writes_a_picture(cli):
    cli("deal", "scorpion", 1, "--svg", "deal.svg")
    assert cli("deal", "scorpion", 1, "--svg")[1] == Path("deal.svg").read_text()
    assert ElementTree.parse("deal.svg").getroot().tag.endswith("svg")


def test_a_winning_line_piped_through_a_real_process():
    deal, line = winning_lines("scorpion")[0]
    command = [sys.executable, "-m", "spiderfamily", "play", "scorpion", str(deal)]
    done = subprocess.run(command, input="\r\n".join(line), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("won | score 52\nYou won!\n")


def test_undo_redo_save_and_resume(cli):
    cli(
        "play",
        "scorpion",
        1,
        stdin="7d 8d\ndeal\nundo\nUNDO\nredo\nsave my game.json\nquit\ndeal",
    )
    expected = played(sf.SCORPION, 1, ["7D 8D", "deal"])
    expected.undo()
    assert sf.load("my game.json") == expected
    assert "2 moves made" in cli("play", "my game.json", stdin="redo")[1]
    out = cli("play", "wasp", stdin="load my game.json\nrestart")[1]
    assert "scorpion, deal 1 | 0 moves made" in out


def test_a_mistake_in_play_is_one_line_and_play_goes_on(cli):
    mistakes = [
        b"QS 8D",
        b"xyzzy",
        b"undo",
        b"save",
        b"save no/dir.json",
        b"load nil",
        b"why 1X",
        b"\xff",
    ]
    start = cli("play", "scorpion", 1)[1]
    code, out, _ = cli("play", "scorpion", 1, stdin=b"\n".join(mistakes))
    lines = out.removeprefix(start).splitlines()
    assert (code, [line[:7] for line in lines]) == (0, ["error: "] * len(mistakes))


def test_play_says_when_no_move_is_left_and_warns_of_a_deadlock(cli):
    for pile, stock, words in [
        (f"{run('S', 'K', '3')} AS 2S", "", "No move is left"),
        (f"{run('S', 'K', '4')} 2S 3S", "AS", "Deadlock!"),
    ]:
        layout = board(pile, stock=stock, done="CHD", columns=7)
        Path("board.txt").write_text(sf.format_layout(layout))
        assert words in cli("play", "scorpion", "board.txt")[1]


def test_hint_why_and_moves(cli):
    out = cli("play", "scorpion", 1, stdin="moves\nwhy 7d\nhelp")[1]
    assert "7D 8D, 5C 6C" in out
    assert "7D can go on 8D" in out
    assert "why 7H" in out
    out = cli("play", "simple-simon", 1, stdin="hint\nwhy JD\nwhy KS")[1]
    assert "JD cannot be lifted" in out
    assert "It starts a win" in out


@needs_kernel
def test_solve_prints_moves_that_play_accepts(cli):
    for game in ("simple-simon", "spider-1-suit"):
        code, out, _ = cli("solve", game, 1)
        assert (code, out[:11]) == (0, "# solved in")
        assert cli("play", game, 1, stdin=out)[1].endswith("You won!\n")


@needs_kernel
def test_solve_takes_boards_and_saves_and_gives_json(cli):
    game = sf.Game(sf.EASY_SCORPION, deal=1)
    game.play(sf.solve(game.rules, game.layout).moves[0])
    sf.save(game, "game.json")
    sf.save(game.layout, "layout.json")
    Path("board").write_text(sf.format_layout(game.layout))
    for source in (["game.json"], ["scorpion", "board"], ["scorpion", "layout.json"]):
        answer = json.loads(cli("solve", *source, "--json")[1])
        assert (answer["verdict"], answer["engine"]) == ("solved", "native")
        assert wins(game.rules, game.layout, answer["moves"])
    assert "limit on states" in cli("solve", "spider", 1, "--state-limit", 5)[1]


@needs_kernel
def test_winnable_and_survey(cli):
    assert "deal 7 |" in cli("play", "simple-simon", 6, "--winnable")[1]
    answer = json.loads(cli("survey", "simple-simon", "5-7", "--jobs", 1, "--json")[1])
    assert (answer["solved"], answer["unsolvable"]) == (2, 1)
    assert "3 lost" in cli("survey", "scorpion", 3, "--jobs", 1, "--player", "strategy")[1]


def test_an_edited_rules_file_stands_for_a_name(cli):
    Path("mine.json").write_text(cli("rules", "scorpion")[1].replace('"king"', '"any"'))
    cli("play", "mine.json", 3, stdin="save game.json")
    assert sf.load("game.json") == sf.Game(sf.get_ruleset("wasp"), deal=3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("deal scorpoin 1", "did you mean 'scorpion'"),
        ("deal scorpion 0", "not 0"),
        ("deal scorpion abc", "not 'abc'"),
        ("deal scorpion", "give a deal number"),
        ("deal", "Missing argument"),
        ("dael", "No such command"),
        ("play nothing.json", "nothing.json: No such file"),
        ("play empty.json", "empty.json: the file is empty"),
        ("play .", "error: .: "),
        ("solve board.txt", "name the game first"),
        ("solve scorpion board.txt", "board.txt: the game has 7 columns"),
        ("solve scorpion 1 --time-limit soon", "--time-limit"),
        ("survey scorpion 9-1", "runs backwards"),
        ("deal scorpion 1 --svg no/dir.svg", "error: no/dir.svg: "),
    ],
)
def test_a_mistake_is_one_line_and_a_failing_exit(cli, arguments, words):
    Path("empty.json").touch()
    Path("board.txt").write_text("a: KS")
    code, out, err = cli(*arguments.split())
    assert (bool(code), out, err.count("\n")) == (True, "", 1)
    assert words in err


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# My rules\n\n", ""),
        ("// mine\n", "// the end\n"),
        ("/* two\nlines */\n", ""),
        ("```json\n", "```\n"),
    ],
)
def test_a_rules_file_with_comments_or_a_fence(cli, before, after):
    text = cli("rules", "wasp")[1]
    Path("mine.json").write_text(before + text + after)
    assert cli("rules", "mine.json")[1] == text
    assert sf.dumps(sf.load("mine.json")) == text
    assert sf.dumps(sf.loads(f"\ufeff{before}{text}{after}".encode())) == text
    Path("mine.json").write_text(before + "{\n,")
    assert f"line {before.count(chr(10)) + 2}," in cli("rules", "mine.json")[2]


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_commands_run_without_standard_input_or_error():
    commands = ["play scorpion 1", "solve scorpion 1", "coach scorpion"]
    script = " && ".join(f'"$0" -m spiderfamily {c} <&- 2>&-' for c in commands)
    out = subprocess.check_output(["sh", "-c", script, sys.executable], text=True)
    assert "# unsolvable" in out


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_every_game_is_played_by_the_moves_that_it_lists(cli, name):
    listed = cli("play", name, 1, stdin="moves")[1].splitlines()[-1].split(", ")
    if listed != ["There is no legal move."]:
        out = cli("play", name, 1, stdin=f"{listed[-1]}\nundo\nredo\nsave game.json")[1]
        assert "error" not in out
        assert sf.load("game.json") == played(sf.get_ruleset(name), 1, listed[-1:])


SUPERMOVE = (
    "Founds: C-K D-K H-5 S-5\n: 6H 6S 8S 7H\n: 9H\n: KH QH JH TH 8H\n: KS QS JS TS 9S 7S"
    + "\n:" * 4
)


def test_a_supermove_is_one_action(cli):
    Path("board.txt").write_text(SUPERMOVE)
    out = cli("play", "freecell", "board.txt", stdin="8S 9H\nundo\nredo\n6S home\nundo 9")[
        1
    ]
    assert re.findall(r"(\d+) moves? made", out) == ["0", "3", "0", "3", "4", "0"]


def test_finish_plays_out_only_a_game_that_is_as_good_as_won(cli):
    layout = board(
        run("S", "K", "8"), run("S", "7", "4"), run("S", "3"), done="CHD", columns=10
    )
    sf.save(sf.Game("simple-simon", layout), "end.json")
    out = cli("play", "end.json", stdin="finish\nundo")[1]
    assert "You won!" in out
    assert out.count("0 moves made") == 2
    assert "still needs thought" in cli("play", "freecell", 1, stdin="finish")[1]
    assert "while cards are hidden" in cli("play", "scorpion", 1, stdin="finish")[1]


def test_play_announces_a_dead_end(cli):
    rules = attrs.evolve(
        sf.SIMPLE_SIMON, deck=sf.Deck(suits="SH", ranks=4), pattern=sf.Pattern(["UU"])
    )
    sf.save(rules, "small.json")
    Path("board.txt").write_text("a: AS 3H 4S 2S\nb: 4H 3S AH 2H")
    Path("to-and-fro.txt").write_text("a: 4S 4H 3S 2S AH\nb: AS 3H 2H")
    assert "No move is left" in cli("play", "small.json", "board.txt")[1]
    assert "Dead end!" in cli("play", "small.json", "to-and-fro.txt")[1]


def test_describe(cli):
    assert cli("describe", "freecell")[1] == sf.get_ruleset("freecell").describe() + "\n"
    assert sf.SCORPION.describe() in cli("play", "scorpion", 1, stdin="rules")[1]


def test_hint_answers_for_a_view(cli):
    view = sf.SCORPION.deal(5).view()
    Path("board.txt").write_text(str(view))
    sf.save(view, "view.json")
    expected = sf.hint(sf.SCORPION, view)
    answer = json.loads(cli("hint", "scorpion", "board.txt", "--json")[1])
    assert answer == {
        "move": str(expected.move),
        "text": sf.format_move(sf.SCORPION, view, expected.move),
        "reason": expected.reason,
        "purpose": expected.purpose,
        "chance": expected.chance,
        "plan": list(map(str, expected.plan)),
        "others": [],
        "status": "playing",
    }
    for source in ("-", "view.json", 5):
        assert cli("hint", "scorpion", source, stdin=str(view))[1].startswith(
            f"{expected}\n"
        )


@needs_kernel
def test_next_best_hints(cli):
    answer = json.loads(cli("hint", "spider", 1, "--choices", 3, "--json")[1])
    assert len({found["move"] for found in (answer, *answer["others"])}) == 3
    for command in ("play", "coach"):
        assert cli(command, "spider", 1, stdin="hint 2")[1].count("\nOr: ") == 1


@needs_kernel
def test_a_deal_of_a_chosen_difficulty(cli):
    found = sf.find_deal(sf.EASY_SCORPION, "easy", 2)
    assert f"deal {found} |" in cli("play", "easy-scorpion", 2, "--difficulty", "Easy")[1]


def test_hint_says_when_the_game_is_over(cli):
    won = sf.format_layout(board(done="CSHD", columns=7))
    answer = json.loads(cli("hint", "scorpion", "-", "--json", stdin=won)[1])
    assert (answer["move"], answer["status"]) == (None, "won")


def test_a_solvitaire_deal_is_a_board_file(cli):
    Path("deal.json").write_text(format_solvitaire_deal(sf.SCORPION.deal(1)))
    printed = cli("deal", "scorpion", "deal.json", "--reveal")[1]
    assert sf.parse_layout(printed) == sf.SCORPION.deal(1)
