"""Errors, signals and limits of a run in several processes."""

import multiprocessing
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from mjfast import MALAYSIA_3P
from mjfast.bots import workers
from mjfast.bots.failures import Failure, add_note
from mjfast.table import IllegalActionError, RandomPlayer, Table, compare, simple_player, simulate
from mjfast.table.seeds import derive
from tests.table import faulty_players
from tests.table.faulty_players import ERRORS, FailsOn

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")
slow = pytest.mark.slow


def table_seed(number):
    return derive(1, f"hand {number}")


def failure_in(numbers, how, processes):
    hands = [Table(MALAYSIA_3P, seed=table_seed(number)).hand("E") for number in numbers]
    with pytest.raises(BaseException) as caught:  # noqa: PT011
        simulate(MALAYSIA_3P, 40, player=FailsOn(hands, how), seed=1, processes=processes)
    assert not multiprocessing.active_children()
    shown = "".join(traceback.format_exception(caught.value))
    assert f"hand {min(numbers)} " in shown
    assert f"seed={table_seed(min(numbers))}" in shown
    return caught.value


def assert_same(error, original):
    assert [kind.__name__ for kind in type(error).__mro__] == [
        kind.__name__ for kind in type(original).__mro__
    ]
    assert str(error) == str(original)
    for name in ("seat", "code", "errno", "filename", "pos"):
        assert getattr(error, name, None) == getattr(original, name, None)


@pytest.mark.parametrize("how", ERRORS)
def test_a_players_exception_arrives_as_itself(how):
    assert_same(failure_in([2], how, processes=1), ERRORS[how]())


@pytest.mark.parametrize(
    "how", [how if how == "StopIteration" else pytest.param(how, marks=slow) for how in ERRORS]
)
def test_workers_report_the_first_hand_to_fail(how):
    error = failure_in([12, 17], how, processes=2)
    assert_same(error, ERRORS[how]())
    assert "faulty_players.py" in str(error.__cause__)


@pytest.mark.parametrize("how", ERRORS)
def test_any_exception_can_be_carried(how):
    original = ERRORS[how]()
    add_note(original, "in hand 3")
    error = pickle.loads(pickle.dumps(Failure(original))).exception()
    assert_same(error, original)
    assert how == "Local" or type(error) is type(original)
    assert error.__notes__ == ["in hand 3"]


def test_an_illegal_move_names_its_hand():
    error = failure_in([3], "illegal", processes=1)
    assert (type(error), error.rule) == (IllegalActionError, "nothing_offered")


def test_a_worker_that_dies_is_an_error():
    player = FailsOn([Table(MALAYSIA_3P, seed=table_seed(3)).hand("E")], "exit")
    with pytest.raises(BrokenProcessPool) as caught:
        simulate(MALAYSIA_3P, 40, player=player, seed=1, processes=2)
    assert "in hand 1 or a later one" in caught.value.__notes__[0]


def test_a_dask_cluster_gives_the_results_of_one_process(tmp_path):
    distributed = pytest.importorskip("distributed")
    own = {"E": lambda *position: simple_player(*position), "S": "random", "W": "simple"}
    fails = FailsOn([Table(MALAYSIA_3P, seed=table_seed(20)).hand("E")], "TwoArguments")
    cluster = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.Client(host="127.0.0.1", **cluster) as client:
        run = {"seed": 1, "executor": client.get_executor()}
        found = simulate(MALAYSIA_3P, 40, player=own, save=tmp_path, **run)
        compared = compare(MALAYSIA_3P, "simple", "random", walls=70, **run)
        with pytest.raises(faulty_players.TwoArguments, match="E has 3"):
            simulate(MALAYSIA_3P, 40, player=fails, **run)
        with pytest.raises(TypeError, match="get_executor"):
            simulate(MALAYSIA_3P, 40, executor=client)
        with pytest.raises(ValueError, match="not both"):
            simulate(MALAYSIA_3P, 40, processes=2, **run)
    assert found == simulate(MALAYSIA_3P, 40, player=own, seed=1)
    assert compared == compare(MALAYSIA_3P, "simple", "random", walls=70, seed=1)
    assert sum(Table.load(path).result.payments["E"] for path in tmp_path.iterdir()) == (
        found.payments["E"].total
    )


def test_an_executors_threads_do_not_share_a_player():
    run = {"player": RandomPlayer(1), "seed": 1}
    with ThreadPoolExecutor(2) as executor:
        found = simulate(MALAYSIA_3P, 64, executor=executor, **run)
    assert found == simulate(MALAYSIA_3P, 64, processes=2, **run)


def test_a_player_that_workers_cannot_import_is_refused(monkeypatch):
    def late(view, actions):
        return actions[0]

    late.__module__, late.__qualname__ = faulty_players.__name__, "late"
    monkeypatch.setattr(faulty_players, "late", late, raising=False)
    with pytest.raises(TypeError, match="cannot be sent to another process"):
        simulate(MALAYSIA_3P, 17, player=late, processes=2)


def test_processes_are_clamped_and_need_not_be_started_by_the_main_thread(monkeypatch):
    monkeypatch.setattr(workers, "MOST_PROCESSES", 2)
    children, summaries = [], []

    def run():
        summaries.append(
            simulate(
                MALAYSIA_3P,
                50,
                player=FailsOn([], "never"),
                seed=1,
                processes=2**63,
                progress=lambda _: children.append(len(multiprocessing.active_children())),
            )
        )

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    assert max(children) == 2
    assert summaries == [simulate(MALAYSIA_3P, 50, seed=1)]


def test_an_empty_name_is_not_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match="empty"):
        simulate(MALAYSIA_3P, 1, save="")
    assert not list(tmp_path.iterdir())


@contextmanager
def started(*words, **environment):
    """Python in a process group of its own, which is empty afterwards."""
    process = subprocess.Popen(
        [sys.executable, *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parents[2],
        env={**os.environ, **environment},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process:
        try:
            yield process
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


SLEEPERS = """
import multiprocessing, sys
from mjfast import TAIWAN
from mjfast.table import simulate
from tests.table import faulty_players

multiprocessing.set_start_method(sys.argv[1])
try:
    simulate(TAIWAN, 99, player=getattr(faulty_players, sys.argv[2]), processes=2)
except KeyboardInterrupt:
    print("children:", len(multiprocessing.active_children()))
"""


@posix
@pytest.mark.parametrize(
    ("ending", "method", "player"),
    [
        ("SIGKILL", "fork", "sleeps"),
        ("SIGINT", "spawn", "sleeps"),
        pytest.param("SIGTERM", "forkserver", "sleeps", marks=slow),
        pytest.param("SIGKILL", "spawn", "sleeps_through_sigterm", marks=slow),
        pytest.param("SIGINT", "fork", "sleeps_through_sigterm", marks=slow),
    ],
)
def test_busy_workers_end_with_their_parent(tmp_path, ending, method, player):
    with started("-c", SLEEPERS, method, player, PID_FOLDER=str(tmp_path)) as process:
        wait_for(lambda: len(list(tmp_path.iterdir())) == 2)
        process.send_signal(getattr(signal, ending))
        # The pipes close only when the last process that holds them has ended.
        out, err = process.communicate(timeout=30)
    assert out == ("children: 0\n" if ending == "SIGINT" else "")
    assert "Traceback" not in err


ANNOUNCED = """
import sys
from mjfast.cli.main import main
from mjfast.bots import simulation

share_out = simulation.share_out
simulation.share_out = lambda *arguments: (print("starting", flush=True), share_out(*arguments))
sys.exit(main())
"""


def interrupt(folder, delay, presses):
    words = ["simulate", "-n", 100_000, "--processes", 3, "--save", folder]
    with started("-c", ANNOUNCED, *words) as process:
        assert process.stdout.readline() == "starting\n"
        if delay is None:
            wait_for(lambda: any(folder.glob("hand-*")))
        time.sleep(delay or 0)
        for _ in range(presses):
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.002)
        assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 130
    for path in folder.iterdir():
        assert re.fullmatch(r"hand-\d+\.json", path.name)
        assert Table.load(path).finished


@posix
@pytest.mark.parametrize("delay", [0.02, None], ids=["as workers start", "in play"])
def test_any_number_of_ctrl_cs_end_a_run_quietly(tmp_path, delay):
    interrupt(tmp_path, delay, presses=100)


@posix
@slow
@pytest.mark.parametrize("seed", range(30))
def test_a_run_can_be_ended_at_any_moment(tmp_path, seed):
    choose = random.Random(seed)
    interrupt(tmp_path, 2 * choose.random() ** 3, choose.choice([1, 2, 200]))


@slow
def test_a_script_without_the_main_guard_is_told_so(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import mjfast.table as t, mjfast\n"
        "t.simulate(mjfast.TAIWAN, 99, player=t.RandomPlayer(), processes=2)"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "a script must start workers under if __name__" in done.stderr
