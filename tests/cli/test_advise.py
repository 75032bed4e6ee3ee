import json

import pytest

from mjfast import MALAYSIA_4P
from mjfast.table import advise, danger, position
from tests.table.test_commands import run

HAND = "179m5p149s1234667z"
ADVISE = ["advise", "--rules", "malaysia4", "--playouts", 20]


@pytest.mark.parametrize(
    "discards",
    [
        ["E=99p", "W=9p", "N=9p"],
        ["E=9p", "9p,W=9p", "--discards", "north: 9p"],
        ["東＝九筒九筒，西=9筒 北=9p"],
    ],
)
def test_the_command_gives_the_librarys_advice(capsys, discards):
    view = position(MALAYSIA_4P, HAND, seat="S", discards={"E": "99p", "W": "9p", "N": "9p"})
    words = [*ADVISE, HAND, "--seat", "S", "--json", "--discards", *discards]
    shown = json.loads(run(capsys, *words)[1])
    assert shown["advice"] == [one.to_dict() for one in advise(view, playouts=20, seed=0)]
    assert shown["danger"] == danger(view).to_dict()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["kong 1m", "pung [111m]", "pass", "Chance to be ready: E"]),
        ("zh-Hant", ["槓 一萬", "過", "聽牌機率"]),
        ("zh-Hans", ["杠 一万", "过", "听牌概率"]),
    ],
)
def test_claims_in_each_language(capsys, language, words):
    position = ["1112345m[123p][123s]", "--seat", "S", "--offer", "E=1m", "--melds", "W=[555z]"]
    status, out, _ = run(capsys, *ADVISE, *position, "--lang", language)
    assert status == 0
    assert [word for word in words if word not in out] == []


def test_the_usage_puts_the_hand_before_the_options(capsys):
    with pytest.raises(SystemExit):
        run(capsys, "advise", "--help")
    assert capsys.readouterr().out.startswith("usage: mjfast advise HAND [options]")


def test_a_set_with_a_fly_is_not_taken_for_a_seat(capsys):
    melds = ["--melds", "S=[二筒 三筒 飛=四筒]", "W=555z"]
    words = ["--rules", "malaysia3", "123456789p11234z", *melds]
    assert run(capsys, "advise", "--playouts", 5, *words)[0] == 0


def test_a_hand_that_is_not_to_move_gets_the_danger_of_its_tiles(capsys):
    out = run(capsys, *ADVISE, HAND[1:])[1]
    assert "danger" in out
    assert "give --offer" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--discards", "99p"], "--discards takes SEAT=TILES"),
        (["--discards", "X=9p"], "a seat of --discards"),
        (["--discards", "S=666z"], "5 copies of 6z"),
        (["--offer", "S=1m", "W=2m"], "one seat"),
        (["--streak", "-1"], "streak"),
        (["--playouts", 10**9], "playouts is at most"),
    ],
)
def test_bad_input_is_one_line(capsys, words, message):
    status, out, err = run(capsys, *ADVISE, HAND, *words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
