"""What users do with a Distribution, and the questions that are refused."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, RIICHI, TAIWAN, Distribution, HandError, Tile, copies, kinds
from mjfast.counting.measures import read_measure

HONOURS = copies("1234567z")
WIDE = [copies(f"{ranks}m{ranks}p{ranks}s") for ranks in ("123", "456", "789", "13579", "2345")]
LAW = Distribution(("shanten", HONOURS), {(1, 0): 6, (0, 2): 1, (0, 0): 3, (2, 2): 0})


def one_measure_each(*texts):
    return [copies([tile]) for text in texts for tile in copies(text).tiles]


def test_it_is_a_read_only_mapping_in_order_and_without_zeros():
    assert list(LAW.items()) == [((0, 0), 3), ((0, 2), 1), ((1, 0), 6)]
    assert (LAW.total, LAW.measures) == (10, ("shanten", HONOURS))
    with pytest.raises(TypeError):
        LAW[0, 0] = 1
    with pytest.raises(AttributeError):
        LAW.total = 1


def test_chances_conditions_and_margins():
    assert LAW.probability(lambda shanten, honours: shanten + honours > 0) == Fraction(7, 10)
    ready = LAW.where(lambda shanten, _: shanten == 0)
    assert (ready.total, ready.of(HONOURS), ready.of(HONOURS).mean) == (4, {0: 3, 2: 1}, 0.5)
    assert LAW.of(copies("7654321z")) == LAW.of("copies:1234567z") == {0: 9, 2: 1}
    assert LAW.of(HONOURS, "shanten") == {(0, 0): 3, (2, 0): 1, (0, 1): 6}
    assert LAW.of("shanten").probability(lambda shanten: shanten) == Fraction(3, 5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: LAW.mean, r"of\('shanten'\)"),
        (lambda: LAW.of("outs"), "it has shanten, copies:1234567z"),
        (lambda: LAW.where(lambda *_: False).probability(max), "no hands"),
        (lambda: LAW.where(lambda *_: False).of("shanten").mean, "no hands"),
        (RIICHI.distribution("suits", HONOURS, kinds()).plot, "one or two"),
    ],
)
def test_what_has_no_answer_says_why(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_it_is_rebuilt_from_a_pickle_and_from_its_repr():
    for copy in (pickle.loads(pickle.dumps(LAW)), eval(repr(LAW))):
        assert (copy, copy.measures, hash(copy)) == (LAW, LAW.measures, hash(LAW))


def test_columns_and_the_table_of_a_notebook():
    columns = {"shanten": [0, 0, 1], "copies:1234567z": [0, 2, 0], "hands": [3, 1, 6]}
    assert json.loads(json.dumps(LAW.to_dict())) == columns | {"probability": [0.3, 0.1, 0.6]}
    assert "<tr><td>1</td><td>0</td><td>6</td><td>60.00%</td></tr>" in LAW._repr_html_()
    law = TAIWAN.distribution(HONOURS, kinds(), size=40)
    assert f"and {len(law) - 60} more" in law._repr_html_()
    assert sum(pytest.importorskip("pandas").DataFrame(law.to_dict()).hands) == comb(136, 40)


def test_plots_show_the_chances():
    figure = pytest.importorskip("matplotlib.figure").Figure()
    bars, cells, histogram = figure.subplots(3)
    assert [bar.get_width() for bar in LAW.of("shanten").plot(bars).patches] == [0.4, 0.6]
    grid = LAW.plot(cells).collections[0].get_array()
    assert grid.filled(0).ravel().tolist() == [0.3, 0, 0.1, 0.6, 0, 0]
    wide = Distribution(("outs",), dict.fromkeys(range(50), 1)).plot(histogram)
    assert [bar.get_height() for bar in wide.patches] == [0.02] * 50


@pytest.mark.parametrize(
    ("measure", "name"),
    [
        (copies([Tile("1j"), "1m", "1m"]), "copies:1m1j"),
        (copies(Tile("5p")), "copies:5p"),
        (kinds(), "kinds"),
        (kinds(at_least=2), "kinds::2"),
        (kinds("91m"), "kinds:19m"),
        (kinds("19m", at_least=11), "kinds:19m:11"),
    ],
)
def test_a_measure_is_rebuilt_from_its_name_and_from_its_repr(measure, name):
    assert (str(measure), read_measure(name), eval(repr(measure))) == (name, measure, measure)


def test_default_sizes():
    assert TAIWAN.distribution("suits").total == comb(136, 17)
    assert MALAYSIA_3P.distribution("suits", "useful").total == comb(68, 13)
    assert RIICHI.distribution("suits", size=0) == {0: 1}


def test_kinds_that_the_wall_lacks_are_never_held():
    assert MALAYSIA_3P.distribution(copies("19m")) == {0: comb(68, 14)}


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: RIICHI.distribution(), TypeError, "at least one measure"),
        (lambda: RIICHI.distribution(["shanten"]), TypeError, "not list"),
        (lambda: RIICHI.distribution(kinds), TypeError, "not function"),
        (lambda: RIICHI.distribution("ukeire"), ValueError, "no measure 'ukeire'"),
        (lambda: RIICHI.distribution("outs", "outs"), ValueError, "twice"),
        (lambda: RIICHI.distribution("outs", size=14), HandError, r"3k\+1"),
        (lambda: RIICHI.distribution("useful", size=16), HandError, "at most 14"),
        (lambda: RIICHI.distribution("shanten", size=12), HandError, "this has 12"),
        (lambda: RIICHI.distribution("suits", size=41), HandError, "to 40"),
        (lambda: RIICHI.distribution("suits", size=4.0), TypeError, "size"),
        (lambda: RIICHI.distribution("suits", size=2, holding="123m"), HandError, "holding has 3"),
        (
            lambda: RIICHI.distribution("suits", size=20, holding="[123m]" * 4 + "[111z]"),
            HandError,
            "5 declared sets",
        ),
        (lambda: RIICHI.distribution("suits", seen=RIICHI.supply), HandError, "only 0 are left"),
        (lambda: RIICHI.wait_distribution(size=14), HandError, r"3k\+1"),
        (lambda: RIICHI.deal_batch(0, size=13, shanten=-1), HandError, "no hand of 13"),
        (lambda: RIICHI.deal_batch(1, shanten=range(7, 10**30)), HandError, "no hand of 14"),
        (lambda: RIICHI.deal_batch(1, shanten=range(0)), HandError, "no hand of 14"),
        (lambda: RIICHI.deal_batch(1, shanten=(0, 2)), TypeError, "integer or a range"),
        (lambda: RIICHI.deal_batch(1, shanten=True), TypeError, "integer or a range"),
        (lambda: copies(""), HandError, "at least one tile"),
        (lambda: copies("1f"), HandError, "bonus tile"),
        (lambda: kinds(at_least=0), ValueError, "at_least"),
        (lambda: LAW.where(0), TypeError, "function"),
    ],
)
def test_bad_questions(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(
    "measures",
    [
        one_measure_each("19m19p19s1234567z"),
        ["shanten", "outs", *one_measure_each("1234567z")],
        # These overlap, so only the count itself finds that they are too many.
        [kinds(), *one_measure_each("123456789m123456789p")],
    ],
)
def test_a_joint_question_that_is_too_large_is_refused_with_advice(measures):
    with pytest.raises(ValueError, match=r"1 GiB\. Ask for fewer measures"):
        TAIWAN.distribution(*measures)


@pytest.mark.parametrize(("measures", "size"), [(WIDE, 40), (["outs", "useful", *WIDE], 16)])
def test_a_joint_question_that_would_take_minutes_is_refused(measures, size):
    with pytest.raises(ValueError, match="may need minutes"):
        TAIWAN.distribution(*measures, size=size)


def test_the_margins_of_a_question_with_millions_of_cells():
    measures = "shanten", "outs", "useful", *WIDE[:3]
    law = MALAYSIA_3P.distribution(*measures, copies("1j"), size=7)
    assert law.of(*measures[:3]) == MALAYSIA_3P.distribution(*measures[:3], size=7)
    assert law.of(*WIDE[:3]) == MALAYSIA_3P.distribution(*WIDE[:3], size=7)


def test_many_measures_are_counted_where_few_tiles_are_drawn():
    law = TAIWAN.distribution(*one_measure_each("123456789m123456789p"), size=2)
    assert (len(law), law.total, law[(2,) + (0,) * 17]) == (comb(20, 2), comb(136, 2), 6)


def test_conditioned_deals_follow_their_seed():
    question = {"size": 13, "holding": "11z[123p]", "seen": "5p", "shanten": range(2)}
    rows = RIICHI.deal_batch(300_000, seed=1, **question)
    assert np.array_equal(RIICHI.deal_batch(10, seed=1, **question), rows[:10])
    assert not np.array_equal(RIICHI.deal_batch(10, seed=2, **question), rows[:10])
    assert set(rows.sum(axis=1).tolist()) == {10}
    assert np.array_equal(RIICHI.deal_batch(9, seen="", seed=1), RIICHI.deal_batch(9, seed=1))


def test_threads_share_the_states_of_suits():
    def ask(seen):
        return RIICHI.distribution("shanten", "outs", size=7, seen=seen)

    seen = RIICHI.deal_batch(12, seed=1)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, seen)) == list(map(ask, seen))


def test_a_long_count_lets_other_threads_run_and_answers_ctrl_c():
    # The count takes many seconds, and the timer's thread needs the GIL to interrupt it.
    program = """
import _thread, threading, mjfast
wide = map(mjfast.copies, ["13579m13579p13579s", "19m19p19s1234567z", "2345m2345p2345s12z"])
mjfast.TAIWAN.distribution("outs")
threading.Timer(0.5, _thread.interrupt_main).start()
try:
    mjfast.TAIWAN.distribution("outs", *wide)
except KeyboardInterrupt:
    print("stopped")
"""
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60, check=True
    )
    assert run.stdout == "stopped\n"
