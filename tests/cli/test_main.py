"""What holds for every command, much of it in a real process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import mjfast
from mjfast.cli.main import COMMANDS
from tests.cli.samples import COMMAND, MISS, WIN

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_version():
    run = subprocess.run([*COMMAND, "--version"], capture_output=True, text=True, check=True)
    assert run.stdout == f"mjfast {mjfast.__version__}\n"


def test_no_command_lists_them_all(cli):
    run = cli()
    assert run.status == 0
    assert set(COMMANDS) <= {row[0] for row in run.rows if row}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_the_shared_options(cli, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        cli(command, "--help")
    assert {"--rules", "--set", "--json"} <= set(capsys.readouterr().out.split())


def test_shared_options_may_come_first(cli):
    assert cli("--rules", "Riichi", "--json", "count").records[0]["rules"] == "riichi"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["cuont"], "count, check"),
        (["--bogus"], "--bogus"),
        (["count", "--bogus"], "mjfast count --help"),
        (["analyze"], "HAND"),
        (["count", "--rules", "hongkong"], "malaysia4"),
        (["count", "--rules", ""], "malaysia4"),
        (["odds", "--set", "flies"], "OPTION=VALUE"),
        (["odds", "--set", "flies=9"], "0 to 8"),
        (["odds", "--set", "north=false"], "taiwan has no house rule 'north'"),
        (["odds", "--set", "name=riichi"], "no house rule"),
        (["odds", "--set", "fan.nonsense=1"], "nonsense"),
    ],
)
def test_bad_usage_is_one_line(cli, words, cause):
    assert cause in cli(*words).refusal


def test_ctrl_c_ends_quietly(cli, monkeypatch):
    def interrupt(args):
        raise KeyboardInterrupt

    monkeypatch.setattr("mjfast.cli.count.run", interrupt)
    assert cli("count") == (130, "", "")


@pytest.mark.parametrize("words", [["count"], ["check", WIN], ["analyze", MISS]])
def test_a_command_loads_only_what_it_needs(words):
    script = f"import sys; from mjfast.cli.main import main; main({words}); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    others = {f"mjfast.cli.{name}" for name in COMMANDS if name != words[0]}
    assert not {"numpy", "tqdm", "matplotlib", "mjfast.table", *others} & set(run.stdout.split())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp950"])
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["odds", "--rules", "malaysia3"], b"shanten"),
        (["check", mjfast.Hand(WIN).unicode()], b"win"),
        (["score", WIN, "--win", "1z"], b"concealed"),
    ],
    ids=["odds", "check", "score"],
)
def test_output_survives_any_console(encoding, words, expected):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    run = subprocess.run([*COMMAND, *words], capture_output=True, env=environment, check=False)
    assert (run.returncode, run.stderr) == (0, b"")
    assert expected in run.stdout.lower()


def test_a_closed_pipe_ends_quietly(tmp_path):
    hands = tmp_path / "hands.txt"
    hands.write_text(f"{WIN}\n" * 100_000)
    with subprocess.Popen([*COMMAND, "check", "--file", hands], **PIPES) as process:
        assert process.stdout.readline().startswith(b"win")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("words", [["count"], ["--help"]])
def test_a_pipe_closed_from_the_start_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        run = subprocess.run([*COMMAND, *words], stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with Path("/dev/full").open("wb") as full:
        run = subprocess.run([*COMMAND, "count"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize(("typed", "status"), [("", 0), (f"oops\n{WIN}\n", 2)])
def test_one_ctrl_d_ends_typed_input(typed, status):
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", 0) as keys, os.fdopen(terminal, "rb") as stdin:
        keys.write(typed.encode() + b"\x04")
        words = [*COMMAND, "check", "--file", "-"]
        run = subprocess.run(words, stdin=stdin, capture_output=True, timeout=60, check=False)
    assert (run.returncode, run.stdout.count(b"win")) == (status, typed.count(WIN))


def test_another_program_gets_each_answer_before_it_sends_the_next():
    with subprocess.Popen([*COMMAND, "check"], text=True, **PIPES) as process:
        for hand, answer in [(WIN, "win"), (MISS, "no win")]:
            print(hand, file=process.stdin, flush=True)
            assert process.stdout.readline().startswith(answer)
