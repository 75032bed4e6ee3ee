"""What `import mjfast` puts off is there when asked for, in any order."""

import subprocess
import sys

import pytest

import mjfast
from mjfast import payments, scoring


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_shapes_need_no_scoring_counting_or_files():
    loaded = run("import mjfast, sys; mjfast.TAIWAN.shanten('1m'); print(*sys.modules)").stdout
    put_off = {"mjfast.scoring", "mjfast.payments", "mjfast.counting", "mjfast.games.files"}
    assert not put_off.intersection(loaded.split())


@pytest.mark.parametrize(
    "first",
    ["Chance", "Goal", "Payout", "ScoreBatch", "WinningHand", "counting", "scoring.Score"],
)
def test_any_name_may_be_the_first(first):
    run(f"import mjfast; assert {{*mjfast.__all__}} <= {{*dir(mjfast)}}; mjfast.{first}")


@pytest.mark.parametrize("package", [mjfast, scoring, payments])
def test_every_public_name_is_there(package):
    assert all(hasattr(package, name) for name in package.__all__)
    assert not hasattr(package, "no_such_name")


def test_no_late_module_asks_for_the_lock_as_it_loads():
    """It would hold its own import lock then, for which the holder of ours may be waiting."""
    run(
        "import mjfast, mjfast._util.lazy as lazy; lazy._load = None\n"
        "import mjfast.solver.goals, mjfast.games.files, mjfast.payments.calls\n"
        "from mjfast.counting import enumeration, odds, sampling\n"
        "from mjfast.scoring import batches, distribution, own_items"
    )
