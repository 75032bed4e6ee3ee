"""Time in proportion to the work, and flat memory. Memory is read from Linux's /proc."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bench.hands import ROWS, calls, deals
from mjfast import TAIWAN

GROWTH = """
import numpy as np
import mjfast

def kilobytes(field):
    with open("/proc/self/status") as status:
        return int(status.read().split(field + ":")[1].split()[0])

{prepare}
with open("/proc/self/clear_refs", "w") as peak:
    peak.write("5")
before = kilobytes("VmRSS")
{work}
print(kilobytes("VmHWM") - before)
"""
BATCH = """
hands = np.tile(mjfast.TAIWAN.deal_batch(100_000, seed=1), ({rows} // 100_000, 1))
out = np.ones(len(hands), np.int8)
mjfast.TAIWAN.shanten_batch(hands[:100])
"""
ONE_HAND = "rules = mjfast.TAIWAN; hand = [1] * 17 + [0] * 17; rules.shanten(hand)"
MEMORY_CASES = {
    "every table": ("", "for rules in mjfast.RULESETS: rules.useful_tiles('1p')"),
    "4 million rows": (BATCH.format(rows=ROWS), "mjfast.TAIWAN.shanten_batch(hands, out=out)"),
    "40 million rows": (
        BATCH.format(rows=10 * ROWS),
        "mjfast.TAIWAN.shanten_batch(hands, out=out)",
    ),
    "ten million calls": (ONE_HAND, "for _ in range(10**7): rules.shanten(hand)"),
    "listing Taiwan": (ONE_HAND, "for _ in rules.winning_hands(): pass"),
}


@pytest.mark.skipif(not Path("/proc/self/clear_refs").exists(), reason="needs Linux")
@pytest.mark.parametrize("case", MEMORY_CASES)
def test_peak_memory(capsys, case):
    prepare, work = MEMORY_CASES[case]
    code = GROWTH.format(prepare=prepare, work=work)
    megabytes = int(subprocess.check_output([sys.executable, "-c", code])) * 1024 / 1e6
    with capsys.disabled():
        print(f"\npeak memory added by {case}: {megabytes:.1f} MB")
    assert megabytes <= 24


def test_ten_times_the_batch(ratio):
    hands = deals(TAIWAN)
    tenfold = np.tile(hands, (10, 1))
    ratio(
        "shanten_batch, 40 million rows / 4 million",
        lambda: TAIWAN.shanten_batch(tenfold),
        lambda: TAIWAN.shanten_batch(hands),
    )


def test_ten_times_the_calls(ratio):
    tenth_of_a_million = calls("f(hand)", f=TAIWAN.shanten, hands=deals(TAIWAN)[:1000].tolist())
    ratio(
        "shanten, ten million calls / one million",
        lambda: [tenth_of_a_million() for _ in range(100)],
        lambda: [tenth_of_a_million() for _ in range(10)],
        rounds=3,
    )
