"""Following a game that is dealt elsewhere. A second `Game` stands in for the phone."""

import copy
import functools
import random
import re
import types
from pathlib import Path

import pytest
from helpers import DATA, SPIDER, card, needs_kernel, run

import spiderfamily as sf
from spiderfamily import SCORPION
from spiderfamily._core.piles import all_cards

ONE_SUIT = sf.get_ruleset("spider-1-suit")


def cards_at(layout, places):
    return [
        layout.stock[place] if pile == -1 else all_cards(layout.piles[pile])[place]
        for pile, place in places
    ]


def copy_move(coach, phone, move):
    """Play a move on both, and tell the coach what the phone showed."""
    coach.play(move)
    step = phone.play(move)
    finished = [e for e in step.events if isinstance(e, sf.RunCompleted)]
    while coach.needed:
        pile, place = coach.needed[0]
        left = [e for e in finished if e.column == pile and place == e.place + 12]
        if left:  # the dealt card finished a run, and has gone with it
            finished.remove(left[0])
        coach.tell(left[0].cards[-1] if left else cards_at(phone.layout, [(pile, place)]))


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_a_coach_keeps_in_step_with_any_game_and_remembers_truly(name):
    rules, rng = sf.get_ruleset(name), random.Random(name)
    phone, coach = sf.Game(rules, deal=3), sf.Coach(rules)
    coach.tell(cards_at(phone.layout, coach.needed))
    for _ in range(14):
        if phone.can_undo and rng.random() < 0.3:
            assert coach.undo() == phone.undo().move
        elif moves := phone.legal_moves():
            copy_move(coach, phone, rng.choice([*moves, moves[-1]]))
        assert coach.view == phone.view
        assert cards_at(phone.layout, coach.known) == list(coach.known.values())
    assert sf.loads(sf.dumps(coach)) == coach


def test_cards_that_a_hook_scatters_are_asked_for():
    rules = sf.get_ruleset("bebop")
    phone = next(g for d in range(1, 9) if (g := sf.Game(rules, deal=d)).legal_moves())
    coach, move = sf.Coach(rules, phone.view), phone.legal_moves()[0]
    assert len(copy.copy(coach).play(move)) == 8
    copy_move(coach, phone, move)
    assert coach.view == phone.view


@pytest.fixture
def coach():
    return sf.Coach(SCORPION, SCORPION.deal(1).view())


def test_undo_keeps_what_was_learnt(coach):
    assert coach.play("deal") == ((0, 7), (1, 7), (2, 7))
    assert coach.tell("9c2h") == ((2, 7),)
    coach.undo()
    assert coach.known == {(-1, 0): card("9C"), (-1, 1): card("2H")}
    assert coach.play("deal") == ((2, 7),)


@pytest.mark.parametrize(
    ("told", "error", "words"),
    [
        ("9C 8D", sf.InvalidLayoutError, "there cannot be a second 8D"),
        ("9C 9C", sf.InvalidLayoutError, "there cannot be a second 9C"),
        ("9C 2H 6H JD", sf.InvalidArgumentError, "4 cards, but only 3 turned up"),
        ("9C 2", sf.ParseError, "'2' is not a card"),
        ([9], sf.InvalidArgumentError, "9 is not a card"),
    ],
)
def test_a_refused_card_changes_nothing(coach, told, error, words):
    coach.play("deal")
    before = sf.dumps(coach)
    with pytest.raises(error, match=words):
        coach.tell(told)
    assert sf.dumps(coach) == before


def test_a_third_twin_is_refused_by_name():
    with pytest.raises(sf.InvalidLayoutError, match="cannot be a third 7H: the deck has 2"):
        sf.Coach(SPIDER).tell("7H 7H 7H")


def test_nothing_else_happens_while_cards_are_needed(coach):
    coach.play("deal")
    assert (coach.status, coach.view.tableau[0].face_up) == (sf.Status.PLAYING, ())
    with pytest.raises(sf.IllegalMoveError, match="name the 3 cards"):
        coach.play("7D 8D")
    with pytest.raises(sf.InvalidArgumentError, match="name the 3 cards"):
        coach.hint()


def test_a_mistyped_card_is_corrected_later(coach):
    coach.play("deal")
    coach.tell("9C 2H JD")
    coach.play(coach.rules.legal_moves(coach.view)[0])
    [place] = [
        (index, place)
        for index, pile in enumerate(coach.view.tableau)
        for place, shown in enumerate(pile.face_up, pile.hidden)
        if shown == card("2H")
    ]
    coach.correct({place: "6H"})
    while coach.moves:
        coach.undo()
    assert " ".join(map(str, coach.known.values())) == "9C 6H JD"


def test_a_correction_that_spoils_a_move_or_the_deck_is_refused(coach):
    coach.play("7D 8D")
    before = copy.copy(coach)
    with pytest.raises(sf.IllegalMoveError, match=r"move 1 of 1 \(e>a:2\) is illegal"):
        coach.correct({(0, 6): "9C"})
    with pytest.raises(sf.InvalidLayoutError, match="a second AS"):
        coach.correct({(0, 4): "AS"})
    with pytest.raises(sf.InvalidArgumentError, match="no card lies at"):
        coach.correct({(0, 40): "9C"})
    assert coach == before
    coach.correct({(0, 3): "4H", (0, 4): "AS"})
    assert str(coach.view.tableau[0]) == "## ## ## 4H AS TH 8D 7D 8C"


NEARLY_DONE = f"""
stock: 4
foundations: KH KD
a: ## ## {run("S", "K", "2")}
b: {run("C", "K", "7")}
c: 2C
d:
e:
f:
g:
"""


def test_a_dealt_card_may_finish_a_run_and_so_show_another():
    coach = sf.Coach(SCORPION, NEARLY_DONE)
    coach.play("deal")
    assert coach.tell("AS 6C AC 5C") == ((0, 1),)
    assert coach.tell("4C") == ()
    assert coach.known == {(0, 0): card("3C")}  # the last card needs no telling


def test_a_correction_may_finish_a_run_in_the_past():
    coach = sf.Coach(SCORPION, NEARLY_DONE)
    coach.play("deal")
    coach.tell("3C 6C AC 5C")
    coach.play("5C 6C")
    coach.correct({(0, 14): "AS"})
    assert coach.needed == ((0, 1),)
    coach.tell("4C")
    assert [str(pile) for pile in coach.view.tableau[:2]] == ["## 4C", run("C", "K", "5")]


def test_the_other_program_s_suits_and_shape():
    coach = sf.Coach(ONE_SUIT, face_down=[5] * 4 + [4] * 6)
    coach.tell("7s k 10 2 3 4 5 6 7 8")
    assert [str(pile)[-5:] for pile in coach.view.tableau[:3]] == [
        "## 7S",
        "## KS",
        "## TS",
    ]
    assert [pile.hidden for pile in coach.view.tableau] == [5] * 4 + [4] * 6
    assert {c.suit for c in coach.rules.deck.cards} == {sf.Suit.SPADES}
    with pytest.raises(sf.InvalidLayoutError, match="no 7D: this game is played in"):
        sf.Coach(sf.get_ruleset("spider-2-suits")).tell("7S 7H 7D")
    with pytest.raises(sf.InvalidArgumentError, match="44 face-down cards to 10 columns"):
        sf.Coach(SPIDER, face_down=[5] * 10)


def test_a_supermove_is_one_move():
    rules = sf.get_ruleset("freecell")
    columns = ["6H 6S 8S 7H", "9H", "KH QH JH TH 8H", "KS QS JS TS 9S 7S", *[""] * 4]
    coach = sf.Coach(rules, "\n: ".join(["Founds: C-K D-K H-5 S-5", *columns]))
    start = coach.view
    coach.play("8S 9H")
    assert str(coach.view.tableau[1]) == "9H 8S 7H"
    assert len(coach.to_game().history) == 3
    assert sf.loads(sf.dumps(coach)).view == coach.view
    assert (coach.undo(), coach.view) == (sf.Transfer(0, 1, 2), start)


@needs_kernel
def test_once_every_card_is_known_the_hints_win():
    rules = sf.EASY_SCORPION
    coach = sf.Coach(rules, sf.format_layout(rules.deal(1)))
    assert len(coach.known) == coach.view.hidden == 12
    while coach.status is sf.Status.PLAYING:
        found = coach.hint()
        assert found.outlook == "won"
        assert coach.play(found.move) == ()
    assert coach.status is coach.to_game().status is sf.Status.WON
    assert "cannot be won" in sf.Coach(SCORPION, SCORPION.deal(1)).hint().reason


def test_hints_are_given_the_known_cards(coach, monkeypatch):
    given = []
    monkeypatch.setattr(
        "spiderfamily._coach.coach.hint_knowing", lambda known, *_: given.append(known)
    )
    coach.correct({(0, 0): "JD"})
    coach.hint()
    assert given == [{(0, 0): card("JD")}]


def test_a_save_of_version_1_opens():
    coach = sf.load(DATA / "formats" / "coach-1.json", sf.Coach)
    assert list(map(str, coach.moves)) == ["deal"]
    assert (coach.needed, coach.known) == (((2, 7),), {(0, 0): card("JD")})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"deal"', '"a>b:1"', "moves: .*move 1 of 1"),
        ('"deal"', '"shuffle"', "'shuffle' is not a move"),
        ("<JD>", "<AS>", "start: AS appears 2 times"),
        ("<JD> ", "", "start: the board has 51 cards"),
        ('"version": 1', '"version": 99', "newer than this release"),
    ],
)
def test_a_spoilt_save_is_refused(old, new, words):
    text = (DATA / "formats" / "coach-1.json").read_text()
    with pytest.raises(sf.SpiderFamilyError, match=words):
        sf.loads(text.replace(old, new))


class Player:
    """Sits at the coach's prompt, and knows only what it and the phone show."""

    def __init__(self, phone, capsys, choose):
        self.phone, self.capsys, self.choose = phone, capsys, choose
        self.screen, self.typed, self.step = "", [], None

    def lines(self):
        while True:
            out = self.capsys.readouterr().out
            self.screen += out
            assert "error" not in out
            if "You won!" in out or (line := self.answer(out)) is None:
                return
            self.typed.append(line)
            yield line

    def answer(self, out):
        tableau = self.phone.view.tableau
        if asked := re.search(r"Which card .* column (.)\?", out):
            return str(tableau[ord(asked[1]) - ord("a")].face_up[0])
        if "Type the 10 face-up" in out:
            return " ".join(str(pile.face_up[0]) for pile in tableau)
        if "Type the 10 new" in out:
            return " ".join(map(str, self.phone.history[-1].events[0].cards))
        if asked := re.search(r"Type the 2 new cards of piles (.) and (.)", out):
            return " ".join(
                str(tableau[ord(c) - ord("a")].face_up[0]) for c in asked.groups()
            )
        table = out[out.index("stock:") :].partition("Or type all")[0]
        assert sf.parse_view(table, self.phone.rules) == self.phone.view
        return self.choose(out)


def sit_at_coach(cli, monkeypatch, player, *arguments):
    lines = player.lines()
    stream = types.SimpleNamespace(readline=lambda: next((f"{x}\n" for x in lines), ""))
    monkeypatch.setattr("spiderfamily._cli.dialogue.as_text", lambda *_: stream)
    code, _, errors = cli("coach", *arguments)
    assert (code, errors) == (0, "")


@needs_kernel
def test_a_game_of_spider_is_won_by_following_the_coach(cli, capsys, monkeypatch):
    text = sf.format_layout(ONE_SUIT.deal(1)).replace("C", "S")
    phone = sf.Game(ONE_SUIT, layout=sf.parse_layout(text))

    def follow(out):
        if plan := re.search("type all after: (.*)", out):
            for move in plan[1].split(", "):
                phone.play(move)
            return "all"
        if advice := re.search("once you have played (.*), or", out):
            phone.play(advice[1])
            return ""
        return None

    player = Player(phone, capsys, follow)
    sit_at_coach(cli, monkeypatch, player, "spider-1-suit")
    assert phone.status is sf.Status.WON
    assert "You won!" in player.screen
    assert {"", "all"} < set(player.typed)
    assert sum(len(line.split()) for line in player.typed if line != "all") <= 104


@needs_kernel
def test_four_suit_spider_is_followed_to_the_end(cli, capsys, monkeypatch):
    phone = sf.Game(SPIDER, deal=1)
    moves = iter(sf.solve(SPIDER, phone.layout).moves)
    player = Player(phone, capsys, lambda _: str(phone.play(next(moves)).move))
    sit_at_coach(cli, monkeypatch, player, "spider", "--no-hints")
    assert "You won!" in player.screen


@pytest.fixture
def talk(cli):
    return functools.partial(cli, "coach", "--no-hints")


def test_the_deal_is_asked_for_column_by_column(talk):
    columns = [" ".join(map(str, p.face_up)) for p in SCORPION.deal(1).tableau]
    out = talk("scorpion", stdin="\n".join(columns))[1]
    assert "Type the 4 face-up cards of column a, from the most buried." in out
    assert "Type the 7 face-up cards of column g" in out
    assert sf.parse_view(out[out.index("stock:") :], SCORPION) == SCORPION.deal(1).view()


def test_other_numbers_of_hidden_cards(talk):
    for typed in (
        "hidden 5555444444\n23456789TJ",
        "2 3 4\nhidden 5,5,5,5,4,4,4,4,4,4\n56789TJ",
    ):
        out = talk("spider-1-suit", stdin=f"{typed}\nsave c.json")[1]
        assert "such as: hidden 5 5 5 5 4 4 4 4 4 4" in out
        assert str(sf.load("c.json").view.tableau[1]) == "## ## ## ## ## 3C"


def test_oops_fix_known_save_and_resume(talk):
    typed = "deal\n9C 2H JD\noops\n9C 2H 2D\nundo\nfix 2D 6H, a1 JD\nknown\nsave c.json"
    out = talk("scorpion", 1, stdin=typed)[1]
    assert "error" not in out
    assert "a1 JD, stock1 9C, stock2 2H, stock3 6H" in out
    out = talk("c.json", stdin="deal\nfix c 2D\nfix stock 1 2D\nfix 7H\nsolve")[1]
    assert "Type the" not in out
    assert [line for line in out.splitlines() if line.startswith("error")] == [
        "error: there is no card stock1: the stock holds 0 cards",
        "error: write the wrong card or its place, then the right card: fix 7H 7D",
        "error: 11 cards are still unknown, and every card is needed",
    ]


def test_a_board_is_pasted_into_the_dialogue(talk):
    view = SPIDER.deal(1).view()
    talk("spider", stdin=f"board\n{view}\ndone\nsave c.json")
    assert sf.load("c.json").view == view


def test_only_the_wrong_line_of_a_board_is_typed_again(talk):
    text = sf.format_layout(SCORPION.deal(1))
    typed = f"board\n{text.replace('8C', '8D')}\ndone\nboard\n{text.splitlines()[5]}\ndone"
    assert (
        talk("scorpion", stdin=f"{typed}\nsave c.json")[1].count("error: 8D appears") == 1
    )
    assert sf.load("c.json").to_game().layout == SCORPION.deal(1)


def test_after_a_mistake_the_question_is_asked_again(talk):
    out = talk("scorpion", 1, stdin="deal\ngb")[1]
    assert out.count("Type the 3 new cards of piles a to c") == 2


@needs_kernel
def test_a_coach_that_knows_every_card_solves(talk, cli):
    Path("board.txt").write_text(sf.format_layout(sf.EASY_SCORPION.deal(1)))
    out = talk("easy-scorpion", "board.txt", stdin="save c.json\nsolve")[1]
    assert "every card is known" in out
    moves = out.splitlines()[-1].replace(", ", "\n")
    assert cli("play", "c.json", stdin=moves)[1].endswith("You won!\n")
