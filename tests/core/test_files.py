"""Writing a file never spoils what is there."""

import os
import select
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import spiderfamily as sf

GAME = sf.Game(sf.SCORPION, deal=1)


@pytest.fixture(params=["save", "svg"])
def write(request, cli):
    """Write to a path in either way, and give the error's text if there is one."""

    def save(path):
        try:
            sf.save(GAME, path)
        except OSError as error:
            return str(error)
        return ""

    if request.param == "save":
        return save
    return lambda path: cli("deal", "scorpion", 1, "--svg", path)[2]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_written_into(write):
    assert not write("plain")
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as pool, open(os.open("pipe", os.O_RDWR), "rb") as pipe:
        done = pool.submit(write, "pipe")
        expected = Path("plain").read_bytes()
        assert select.select([pipe], [], [], 30)[0]
        assert pipe.read(len(expected)) == expected
        assert not done.result()
    assert Path("pipe").is_fifo()


def test_a_read_only_file_is_left_alone(write):
    path = Path("kept")
    path.write_text("mine")
    path.chmod(0o444)
    message = write(path)
    assert "read-only" in message and "kept" in message
    assert (path.read_text(), os.listdir()) == ("mine", ["kept"])


def test_a_failure_names_the_users_file_and_no_other():
    with pytest.raises(FileNotFoundError) as caught:
        sf.save(GAME, "no/game.json")
    assert str(caught.value).endswith(": 'no/game.json'")
    assert ".tmp" not in str(caught.value)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_the_draft_of_a_private_file_is_private(monkeypatch):
    Path("mine.json").touch(mode=0o600)
    modes = []
    monkeypatch.setattr(
        os, "fsync", lambda file: modes.append(os.fstat(file).st_mode & 0o777)
    )
    sf.save(sf.Game("scorpion", 1), "mine.json")
    assert modes == [0o600]
