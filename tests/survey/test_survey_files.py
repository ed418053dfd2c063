"""Survey files: cut short, damaged, saved by a spreadsheet, or wanted twice."""

import csv
import io
import os
import sys

import pytest
from helpers import needs_kernel
from survey_samples import FILE, outcomes, refused, survey

import spiderfamily as sf

pytestmark = needs_kernel


@pytest.mark.parametrize("solutions", [False, True])
def test_resuming_from_any_cut_loses_and_repeats_nothing(solutions):
    whole = survey([1, 2], solutions=solutions)
    assert whole.solved
    expected, data = outcomes(whole), FILE.read_bytes()
    for length in range(len(data) + 1):
        FILE.write_bytes(data[:length])
        if whole_lines := data[: length + 1].count(b"\n"):
            assert sf.load_survey(FILE).total == whole_lines - 1
        else:
            with pytest.raises(sf.ParseError, match="empty, or ends within its header"):
                sf.load_survey(FILE)
        assert outcomes(survey([1, 2], solutions=solutions)) == expected
        assert len(FILE.read_text().splitlines()) == 3


@pytest.mark.parametrize("ending", ["", "\nTotal,,12", "\nchecked on Monday"])
@pytest.mark.parametrize("deals", [2, 4, 6])
def test_a_whole_last_line_needs_no_newline(ending, deals):
    survey(range(1, 5))
    FILE.write_text(text := FILE.read_text().rstrip() + ending)
    assert survey(range(1, deals + 1)).total == deals
    assert FILE.read_text().startswith(text + "\n")
    assert sf.load_survey(FILE).total == max(deals, 4)


def test_zeros_left_by_a_power_cut_are_dropped():
    survey(range(1, 5))
    FILE.write_bytes(FILE.read_bytes()[:-20] + bytes(200))
    assert outcomes(survey()) == outcomes(survey(path=None))
    assert b"\0" not in FILE.read_bytes()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: "my notes", "this is not a survey"),
        (lambda text: "my notes\ndeal", "this is not a survey"),
        (lambda text: text.replace("outcome", "result"), "this is not a survey"),
        (lambda text: text.replace("setup", "setup,moves"), "two columns are called"),
        (lambda text: text.replace("v3-", "v9-"), "line 2: version: 9 is newer"),
        (lambda text: text.replace("solved", "x"), "'x' is not a value for outcome"),
        (lambda text: text.replace("\n2,", "\n9.35E+19,"), "line 3: .* rounded it"),
        (lambda text: text.replace("\n2,", "\n2.5,"), "line 3: '2.5' is not a value"),
        (lambda text: text.replace("\n2,", '\n"2,'), "line 3: a quotation mark is never"),
        (lambda text: text + "1,2\n", "line 12: '' is not a value for setup"),
        (lambda text: text + "x" * 5000, "line 12: a line has at most 1000"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(change, words):
    survey()
    FILE.write_text(change(FILE.read_text()))
    refused(words)
    with pytest.raises(sf.ParseError, match=words):
        sf.load_survey(FILE)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [(":1 ", ":1 deal ", "the solution has"), (":1 ", "?1 ", "is not a move")],
)
def test_a_damaged_solution_is_refused(old, new, words):
    survey(solutions=True)
    FILE.write_text(FILE.read_text().replace(old, new))
    refused(words)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_opens_but_takes_no_more_rows(encoding):
    before = survey().records()
    FILE.write_text(FILE.read_text(), encoding)
    assert sf.load_survey(FILE).records() == before
    refused("to resume from this file, save it as UTF-8")


def test_records_are_refused_once_the_file_is_another():
    first = survey()
    FILE.unlink()
    survey(range(11, 21))
    for read in first.records, first.columns:
        with pytest.raises(sf.ParseError, match="has changed"):
            read()


def with_notes(text, **dialect):
    out = io.StringIO()
    rows = [[*line.split(","), 'hard, "very"\n\n7,solved'] for line in text.splitlines()]
    rows[0][-1] = "my\nnotes"
    csv.writer(out, **dialect).writerows([*rows[:2], [""] * 7, *rows[2:]])
    return out.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t").upper(),
        lambda text: "Scorpion, first try\n,,,\n" + text.rstrip(),
        lambda text: "".join(
            ",".join(["note", *x.split(",")[::-1]]) + "\n" for x in text.splitlines()
        ),
        with_notes,
        lambda text: with_notes(text, quoting=csv.QUOTE_ALL, delimiter=";"),
        lambda text: text + "Total,,21,55,0.01,\n",
        lambda text: text + "10,,21,55,0.01,\n,solved,3\n",
        lambda text: text.replace("\n2,", "\n2.0,"),
    ],
)
@pytest.mark.parametrize("solutions", [False, True])
def test_a_file_saved_by_a_spreadsheet_opens_and_resumes(change, solutions):
    records = survey(range(1, 5), solutions=solutions).records()
    FILE.write_bytes(saved := change(FILE.read_text()).encode())
    assert sf.load_survey(FILE).records() == records
    assert outcomes(survey()) == outcomes(survey(path=None))
    assert FILE.read_bytes().startswith(saved)


@pytest.mark.parametrize("number", ['"1,234,567"', "1.234.567", "1\u00a0234\u00a0567"])
def test_thousands_may_be_marked(number):
    survey([1234567])
    FILE.write_text(FILE.read_text().replace("\n1234567", f"\n{number}"), "utf-8")
    assert sf.load_survey(FILE).records()[0]["deal"] == 1234567


def test_loading_only_reads():
    result = survey()
    FILE.write_bytes(data := FILE.read_bytes() + b"11,sol")
    FILE.rename("done.csv").chmod(0o444)
    files = sorted(os.listdir())
    loaded = sf.load_survey("done.csv")
    assert (loaded, loaded.name, len(loaded.records())) == (result, "done", 10)
    with pytest.raises(PermissionError, match="read-only"):
        survey(range(1, 20), path="done.csv")
    assert (FILE.with_stem("done").read_bytes(), sorted(os.listdir())) == (data, files)


def test_rows_of_two_surveys_are_not_added_up():
    survey(rules=sf.SCORPION, path="other.csv")
    survey()
    FILE.write_text(FILE.read_text() + FILE.with_stem("other").read_text())
    with pytest.raises(sf.ParseError, match=r"line 13: .* another survey"):
        sf.load_survey(FILE)


@pytest.mark.skipif(
    os.name != "posix" or sys.platform == "emscripten", reason="needs /dev/fd"
)
def test_loading_from_a_pipe():
    records = survey().records()
    out, into = os.pipe()
    with open(out), open(into, "w") as pipe:
        pipe.write(FILE.read_text())
        pipe.close()
        assert sf.load_survey(f"/dev/fd/{out}").records() == records


def test_a_second_survey_on_a_file_is_refused():
    def deals():
        yield from (1, 2)
        with pytest.raises(sf.InvalidArgumentError, match="another survey is writing"):
            survey(path=FILE.absolute())
        yield 3

    assert survey(deals()).total == sf.load_survey(FILE).total == 3
    assert survey().total == 10
