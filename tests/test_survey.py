import csv
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import attrs
import pytest
from helpers import DATA, NotOntoA, OneRunWins, needs_kernel, verdicts

import spiderfamily as sf
from spiderfamily import SCORPION
from spiderfamily._survey.trial import Trial
from spiderfamily.players import RandomPlayer, SamplingPlayer, StrategyPlayer

pytestmark = needs_kernel
FILE = Path("rows.csv")


def survey(deals=range(1, 11), rules=SCORPION, **options):
    return sf.survey(rules, deals, **{"jobs": 1, "path": FILE, **options})


def outcomes(result):
    return [(row["deal"], row["outcome"], row["moves"]) for row in result.records()]


def test_two_workers_give_the_reference_verdicts_in_order():
    result = survey(range(1, 41), sf.EASY_SCORPION, jobs=2)
    expected = [(int(r["deal"]), r["verdict"]) for r in verdicts("easy-scorpion")[:40]]
    assert [row[:2] for row in outcomes(result)] == expected
    assert result.solved == sum(verdict == "solved" for _, verdict in expected)
    assert result.unsolvable == 40 - result.solved
    with FILE.open() as file:
        assert [(int(r["deal"]), r["outcome"]) for r in csv.DictReader(file)] == expected
    assert outcomes(survey(iter(range(1, 41)), sf.EASY_SCORPION, path=None)) == outcomes(
        result
    )


@pytest.mark.parametrize(
    ("solved", "unsolvable", "unknown", "interval"),
    [
        (81, 182, 0, (0.2553, 0.3662)),
        (0, 20, 0, (0, 0.1611)),
        (20, 0, 0, (0.8389, 1)),
        (0, 0, 20, (0, 1)),
        (0, 0, 0, (0, 1)),
    ],
)
def test_the_wilson_interval(solved, unsolvable, unknown, interval):
    counts = {"solved": solved, "unsolvable": unsolvable, "unknown": unknown, "lost": 0}
    assert sf.Survey(name="", rows=list, **counts).interval == pytest.approx(
        interval, abs=5e-5
    )


def test_limits_give_unknown_and_a_players_failure_is_not_a_proof():
    assert survey([1, 2], sf.SIMPLE_SIMON, state_limit=2, path=None).unknown == 2
    assert survey([1, 2], sf.SIMPLE_SIMON, memory_limit=9, path=None).unknown == 2
    assert survey([1, 2], player=RandomPlayer(), max_moves=1, path=None).unknown == 2
    result = survey([1, 2], player=RandomPlayer())
    assert (result.lost, result.unsolvable, result.name) == (2, 0, "scorpion, RandomPlayer")


def test_resuming_from_any_cut_loses_and_repeats_nothing():
    whole = outcomes(survey(range(1, 4)))
    data = FILE.read_bytes()
    for length in range(len(data) + 1):
        FILE.write_bytes(data[:length])
        assert outcomes(survey(range(1, 4))) == whole
        assert len(FILE.read_text().splitlines()) == 4


def test_a_resume_only_does_what_is_left(monkeypatch):
    survey(range(1, 6))
    tried, run = [], Trial.run
    monkeypatch.setattr(
        Trial, "run", lambda self, deals: tried.extend(deals) or run(self, deals)
    )
    assert survey(range(1, 9), attrs.evolve(SCORPION, name="renamed")).total == 8
    assert len(survey(range(1, 3)).records()) == 2
    assert tried == [6, 7, 8]


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_resuming_after_a_signal(stop):
    command = [
        "survey",
        "scorpion",
        "1000000",
        "--state-limit",
        "1000",
        "--csv",
        FILE,
        "--jobs",
        "2",
    ]
    process = subprocess.Popen(
        [sys.executable, "-m", "spiderfamily", *command],
        start_new_session=True,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while process.poll() is None and not (
            FILE.exists() and FILE.stat().st_size > 100_000
        ):
            time.sleep(0.02)
    finally:
        os.killpg(process.pid, getattr(signal, stop))
    assert b"Traceback" not in process.communicate()[1]
    deals = range(1, len(FILE.read_text().splitlines()) + 100)
    resumed = survey(deals, state_limit=1000)
    assert outcomes(resumed) == outcomes(survey(deals, state_limit=1000, path=None))


def bot(source):
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return namespace["Bot"]()


BOT = """
PICK = 0
def pick(moves):
    return moves[PICK]
class Bot:
    def __init__(self):
        self.likes = {"a", "b"}
    def choose(self, rules, view, seen):
        return pick(rules.useful_moves(view))
"""


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ({}, {"rules": attrs.evolve(SCORPION, fill="any")}, "other rules"),
        ({}, {"rules": attrs.evolve(sf.EASY_SCORPION, name="scorpion")}, "other rules"),
        (
            {"rules": NotOntoA.based_on(SCORPION)},
            {"rules": OneRunWins.based_on(SCORPION)},
            "other rules",
        ),
        ({}, {"player": RandomPlayer()}, "another player"),
        ({"player": RandomPlayer(1)}, {"player": RandomPlayer(2)}, "another player"),
        ({"player": RandomPlayer()}, {"player": StrategyPlayer()}, "another player"),
        (
            {"player": bot(BOT)},
            {"player": bot(BOT.replace("useful", "legal"))},
            "another player",
        ),
        (
            {"player": bot(BOT)},
            {"player": bot(BOT.replace("= 0", "= -1"))},
            "another player",
        ),
        (
            {"player": bot(BOT)},
            {"player": bot(BOT.replace('"b"', '"c"'))},
            "another player",
        ),
        (
            {},
            {"deals": range(2, 12)},
            "line 2: the file has deal 1 where this survey has deal 2",
        ),
    ],
)
def test_a_file_made_otherwise_is_refused_and_left_alone(first, second, words):
    assert survey(**first, state_limit=50) == survey(**first, state_limit=50)
    before = FILE.read_bytes()
    with pytest.raises(sf.ParseError, match=words):
        survey(**second)
    assert FILE.read_bytes() == before


def test_the_same_bot_resumes_in_another_process():
    script = BOT + "import spiderfamily as sf\n"
    script += "sf.survey(sf.SCORPION, [1], player=Bot(), path='rows.csv', jobs=1)"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert (
        survey(
            player=bot("\n\n" + BOT.replace("class Bot", "class New") + "Bot = New")
        ).total
        == 10
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: "my notes", "this is not a survey"),
        (lambda text: "my notes\ndeal", "this is not a survey"),
        (lambda text: text.replace("outcome", "result"), "this is not a survey"),
        (lambda text: text.replace("v1-", "v2-"), "line 2: version: 2 is newer"),
        (
            lambda text: text.replace("unsolvable", "x"),
            "line 2: 'x' is not a value for outcome",
        ),
        (lambda text: text + "1,2\n", "line 12: '' is not a value for setup"),
        (lambda text: text + "x" * 5000, "line 12: a line has at most 1000"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(change, words):
    survey()
    FILE.write_text(text := change(FILE.read_text()))
    with pytest.raises(sf.ParseError, match=words):
        survey()
    assert FILE.read_text() == text


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t").upper(),
        lambda text: "Scorpion, first try\n,,,\n" + text.rstrip(),
        lambda text: "".join(
            ",".join(["note", *x.split(",")[::-1]]) + "\n" for x in text.split()
        ),
    ],
)
def test_a_file_saved_by_a_spreadsheet_resumes(change):
    survey(range(1, 5))
    FILE.write_bytes(change(FILE.read_text()).encode())
    assert outcomes(survey()) == outcomes(survey(path=None))


def test_version_1_files_keep_opening(monkeypatch):
    monkeypatch.setattr(Trial, "run", None)
    shutil.copy(DATA / "formats/survey-1.csv", FILE)
    assert (survey().solved, survey().unsolvable) == (1, 9)
    shutil.copy(DATA / "formats/survey-1-player.csv", FILE)
    assert survey(range(1, 4), player=SamplingPlayer(3)).lost == 3


@pytest.mark.parametrize(
    "options", [{"deals": 100}, {"deals": [1, 0]}, {"jobs": 0}, {"player": RandomPlayer}]
)
def test_bad_arguments(options):
    with pytest.raises(sf.InvalidArgumentError):
        survey(**options)


def test_pandas_and_the_plot():
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("matplotlib").use("agg")
    result = survey(range(1, 21), sf.EASY_SCORPION)
    assert pandas.DataFrame(result.records()).equals(
        pandas.read_csv(FILE).drop(columns="setup")
    )
    axes = sf.plot_surveys({"$easy^$": result})
    axes.figure.savefig("plot.png")
    assert [bar.get_width() for bar in axes.patches] == [result.solved / 20]


ON_DASK = """
import attrs, joblib, spiderfamily as sf
from dask.distributed import Client, LocalCluster

class Bot:
    def choose(self, rules, view, seen):
        from dask.distributed import get_worker
        get_worker()  # raises anywhere but on the cluster
        return rules.useful_moves(view)[0]

rules = attrs.evolve(sf.SCORPION, fill=lambda card: card.rank >= 12)
local = sf.survey(rules, range(1, 201), jobs=1, state_limit=9999)
only_here = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0")
with LocalCluster(n_workers=2, threads_per_worker=1, **only_here) as c:
    with Client(c), joblib.parallel_config(backend="dask"):
        assert sf.survey(rules, range(1, 201), state_limit=9999, path="rows.csv") == local
        print(sf.survey(rules, range(1, 31), player=Bot(), max_moves=99).total, local.total)
"""


def test_a_dask_cluster_runs_a_lambda_variant_and_a_bot_from_main():
    pytest.importorskip("distributed")
    environment = {
        **os.environ,
        "DASK_DISTRIBUTED__WORKER__MULTIPROCESSING_METHOD": "spawn",
    }
    printed = subprocess.check_output(
        [sys.executable, "-c", ON_DASK], env=environment, timeout=200
    )
    assert printed.split() == [b"30", b"200"]
