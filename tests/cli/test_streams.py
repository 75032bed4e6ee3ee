"""Ctrl-C, streams that fail, files that cannot be written, and what errors echo."""

import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.cli.samples import COMMAND, MISS, WIN

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@posix
@pytest.mark.parametrize("module", ["timeit", ("numpy._core", "numpy.core")])
def test_ctrl_c_during_an_import(tmp_path, module):
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"sys.addaudithook(lambda event, args: event == 'import' and args[0].startswith({module!r})"
        " and signal.raise_signal(signal.SIGINT))"
    )
    path = os.pathsep.join([str(tmp_path), *sys.path])
    words = [*COMMAND, "bench", "--hands", "10"]
    run = subprocess.run(words, env={**os.environ, "PYTHONPATH": path}, capture_output=True)
    assert (run.returncode, run.stderr) == (130, b"")


@posix
def test_any_number_of_ctrl_cs_with_a_full_pipe(tmp_path):
    (tmp_path / "hands").write_text(f"{WIN}\n" * 100_000)

    def default_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = [*COMMAND, "check", "--file", tmp_path / "hands"]
    with subprocess.Popen(words, preexec_fn=default_ctrl_c, **PIPES) as process:
        process.stdout.readline()
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            time.sleep(0.0002)
        assert (process.returncode, process.stderr.read()) == (130, b"")


@posix
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "2>&{}"])
def test_a_failing_stderr_loses_no_answer(redirection):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(
        ["bash", "-c", f'"$@" {redirection.format(writer)}', "-", *COMMAND, "check"],
        input=f"11m\n{WIN}\noops\n{MISS}\n".encode() * 500,
        stdout=subprocess.PIPE,
        pass_fds=[writer],
    )
    os.close(writer)
    assert (run.returncode, run.stdout.count(b"\n")) == (2, 1500)


@posix
@pytest.mark.parametrize("words", [["check"], ["check", "-"], ["replay", "-"]])
def test_a_closed_stdin(words):
    run = subprocess.run(["sh", "-c", '"$@" <&-', "-", *COMMAND, *words], capture_output=True)
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1)


NASTY = ["\x1b[2J\u202e\x9b", "9" * 100_000, "\x1b" * 5000]
PLACES = [
    "{}",
    "count {}",
    "count --rules {}",
    "count --set {}",
    "count --set {}=1",
    "count --set flies={}",
    "odds --set fan.{}=1",
    "count --seen {}",
    "check {}",
    "check --file {}",
    "check --encoding {}",
    "analyze {}",
    "odds --size {}",
    "odds --plot {}",
    "odds --plot {}/odds.png",
    "odds --fan --seat {}",
    f"score {WIN} --win {{}}",
    f"score {WIN} --win 1z --streak {{}}",
    f"score {WIN} --win 1z --shooter {{}}",
    "simulate --player {}",
    "replay {}",
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("text", NASTY, ids=["escapes", "long", "long escapes"])
def test_an_error_echoes_at_most_a_printable_line(cli, place, text):
    message = cli(*(word.format(text) for word in place.split())).refusal
    assert message[:-1].isprintable()
    assert "9" * 100 not in message
    assert "\\x1b" * 30 not in message


def test_an_answer_does_not_echo_a_direction_mark(cli):
    assert cli("check", "123m\u202e\x1f11z").out == "win     123m 11z\n"


def test_a_plot_that_cannot_be_written_leaves_the_earlier_one(cli, tmp_path, monkeypatch):
    def full_disk(handle):
        raise OSError(28, "No space left on device")

    pytest.importorskip("matplotlib.figure")
    (picture := tmp_path / "odds.png").write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "odds.png: No space" in cli("odds", "--rules", "riichi", "--plot", picture).refusal
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_a_plot_needs_no_backend(tmp_path):
    pytest.importorskip("matplotlib")
    words = [*COMMAND, "odds", "--rules", "riichi", "--plot", tmp_path / "odds.png"]
    run = subprocess.run(words, env={**os.environ, "MPLBACKEND": "missing"}, capture_output=True)
    assert (run.returncode, (tmp_path / "odds.png").read_bytes()[1:4]) == (0, b"PNG")


@pytest.mark.parametrize("command", ["count", "odds"])
def test_pandas_and_arrow_read_counts_as_text(cli, command):
    pandas, arrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow.json")
    exact, out = cli(command, "--json").records[0], cli(command, "--counts-as-text").out
    table = arrow.read_json(io.BytesIO(out.encode()))
    assert (table.column_names, int(table["total"][0].as_py())) == (list(exact), exact["total"])
    assert float(pandas.read_json(io.StringIO(out), lines=True).total[0]) == pytest.approx(
        exact["total"]
    )
