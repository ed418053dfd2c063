"""Nothing that a player has typed, and no file of theirs, is lost at the prompt."""

import builtins
import contextlib
import re
import sys
from pathlib import Path

import pytest

import spiderfamily as sf
from spiderfamily._cli.main import main


@pytest.fixture
def typed(monkeypatch, capsys):
    """Run a command at a terminal. Each key is a line, or an error such as Ctrl-C's."""

    def run(arguments, *keys):
        rest = list(keys)

        def read(prompt=""):
            key = rest.pop(0) if rest else EOFError
            if not isinstance(key, str):
                raise key
            return key

        monkeypatch.setattr(builtins, "input", read)
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        with contextlib.suppress(SystemExit):
            main(arguments.split())
        assert not rest
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "way", ["quit", "restart", "new", "load other.json", KeyboardInterrupt, EOFError]
)
def test_each_way_to_drop_a_game_offers_to_keep_it(typed, way):
    sf.save(sf.Game("wasp", 2), "other.json")
    assert "To keep this game" in typed("play scorpion 1", "7D 8D", way, "kept.json")
    assert len(sf.load("kept.json").history) == 1


def test_a_game_is_put_by_if_nobody_answers(typed, cli):
    for out in (
        typed("play scorpion 1", "7D 8D"),
        cli("play", "scorpion", 1, stdin="7D 8D")[1],
    ):
        [path] = re.findall(r"put in (.*)\.$", out, re.M)
        assert len(sf.load(path).history) == 1
    assert "put in" not in typed("play scorpion 1", "7D 8D", "quit", "")


def test_q_is_a_queen_in_the_coach(typed):
    typed("coach spider-1-suit --no-hints", "7 k 3 9 4 j 2 8 8", "q", "save c.json", "quit")
    assert str(sf.load("c.json").view.tableau[9]).endswith("QC")


def test_only_a_save_of_ours_is_replaced_without_asking(typed, cli):
    Path("notes.txt").write_text("mine")
    assert "left alone" in cli("play", "scorpion", 1, stdin="save notes.txt\nyes")[1]
    assert "left alone" in typed("play scorpion 1", "save notes.txt", "no")
    assert Path("notes.txt").read_text() == "mine"
    typed("play scorpion 1", "save notes.txt", "yes", "7D 8D", "save notes.txt")
    assert len(sf.load("notes.txt").history) == 1


def test_files_and_pipes_as_powershell_writes_them(cli):
    board = cli("deal", "scorpion", 5)[1].replace("\n", "\r\n").encode("utf-16")
    Path("board.txt").write_bytes(board)
    wanted = cli("hint", "scorpion", 5)
    assert (
        cli("hint", "scorpion", "board.txt")
        == cli("hint", "scorpion", "-", stdin=board)
        == wanted
    )
    assert (
        "1 move made" in cli("play", "scorpion", 1, stdin="7D 8D\r\n".encode("utf-16"))[1]
    )
