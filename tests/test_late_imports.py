"""What `import mjfast` puts off is there when asked for, in any order."""

import subprocess
import sys

import pytest

import mjfast


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_shapes_need_no_scoring_counting_files_or_library():
    loaded = run("import mjfast, sys; mjfast.TAIWAN.shanten('1m'); print(*sys.modules)").stdout
    put_off = {"mjfast.scoring", "mjfast.payments", "mjfast.counting", "mjfast.games.files"}
    put_off |= {"chardet", "msgspec", "narwhals", "numpy", "python_calamine", "tqdm", "xlsxwriter"}
    assert not put_off.intersection(loaded.split())


@pytest.mark.parametrize(
    "first",
    ["Chance", "Goal", "Payout", "ScoreBatch", "WinningHand", "Hands", "kinds"],
)
def test_any_name_may_be_the_first(first):
    run(f"import mjfast; assert {{*mjfast.__all__}} <= {{*dir(mjfast)}}; mjfast.{first}")


def test_every_public_name_is_there():
    assert all(hasattr(mjfast, name) for name in mjfast.__all__)
    assert not hasattr(mjfast, "no_such_name")
