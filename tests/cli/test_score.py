import shlex

import pytest

FOUR = "--rules malaysia4 "
THREE = "--rules malaysia3 "
THREE_FAN = FOUR + "123m456s[222z][777z]99p 2f --win 9p --seat S "
NO_FAN = FOUR + "[123s][234s]12344789m --win 7m "
PLAIN = "123456789m234p678s44z --win 6s "
TWO_KONGS = FOUR + "[1111m](2222p)123789s55p 3f --win 1s "


@pytest.fixture
def score(cli):
    return lambda words: cli("score", *shlex.split(words))


def test_json_has_the_items_and_the_payments(score):
    (record,) = score(THREE_FAN + "--shooter w --json").records
    assert [(item["key"], item["fan"]) for item in record["breakdown"]] == [
        ("seat_flower", 1),
        ("dragon_pung", 1),
        ("seat_wind", 1),
    ]
    assert (record["fan"], record["shooter"]) == (3, "W")
    assert record["payments"] == {"E": -4, "S": 16, "W": -8, "N": -4}
    assert record["liability"] is record["payments_by_shooter"] is None


def test_without_a_shooter_each_is_shown(score):
    run = score(THREE_FAN)
    assert run.status == 0
    start = run.rows.index(["shooter", "E", "S", "W", "N"]) + 1
    assert run.rows[start : start + 3] == [
        ["E", "-8", "+16", "-4", "-4"],
        ["W", "-4", "+16", "-8", "-4"],
        ["N", "-4", "+16", "-4", "-8"],
    ]
    (record,) = score(THREE_FAN + "--json").records
    assert record["payments"] is None
    assert record["payments_by_shooter"]["N"] == {"E": -4, "S": 16, "W": -4, "N": -8}


@pytest.mark.parametrize("shooter", ["", "--shooter S "])
def test_a_hand_under_the_minimum_is_an_answer(score, shooter):
    run = score(NO_FAN + shooter)
    assert run.status == 0
    assert "0 fan is under the minimum of 1" in run.out
    (record,) = score(NO_FAN + shooter + "--json").records
    assert record["meets_minimum"] is False
    assert record["payments"] is record["payments_by_shooter"] is None


@pytest.mark.parametrize(
    ("words", "key"),
    [
        (TWO_KONGS + "--self-draw --kong-replacement", "kong_replacement"),
        (TWO_KONGS + "--self-draw --bonus-replacement", "bonus_replacement"),
        (TWO_KONGS + "--self-draw --double-kong", "double_kong"),
        (TWO_KONGS + "--robbed-kong", "robbed_kong"),
        (PLAIN + "--last-tile", "last_tile"),
        (PLAIN + "--first-turn --seat S", "humanly"),
        (FOUR + "123m456s[222z]11199p --win 9p --round S", "round_wind"),
        (THREE + "123456789p11122z --win 1p --laid-flies 2 --set fly_as_bonus=on", "laid_fly"),
        ("12345678f", "eight_flowers"),
        ("12345678f --win 8f --self-draw", "eight_flowers"),
        ("1234567f --robbed-flower", "robbed_flower"),
        ("1234567f --robbed-flower --win 8f --shooter S", "robbed_flower"),
        (THREE + "12345678f 1234a 1234g", "sixteen_bonus"),
        (THREE + "1111j13579p12345z --first-turn", "four_flies"),
    ],
)
def test_each_circumstance_reaches_the_score(score, words, key):
    (record,) = score(words + " --json").records
    assert key in [item["key"] for item in record["breakdown"]]
    assert any(key in row for row in score(words).rows)


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        (
            PLAIN + "--seat S --self-draw --streak 2",
            [
                "none -110 +230 -60 -60",
                "A payment is 30 + 10 x 3 tai = 60; to or from the dealer, 5 tai more = 110.",
                "Each loser pays it once.",
            ],
        ),
        (
            FOUR + "[1111p][111s]11133377z --win 3z --set payment=shooter --set dealer_double=on",
            [
                "Total 6",
                "Capped at the limit 5",
                "A win of 5 fan is worth 16, double to or from the dealer.",
                "The shooter pays it 4 times.",
            ],
        ),
        (
            FOUR + "19m19p19s12345677z --win 7z --shooter S",
            ["For this hand each loser pays it twice, as if self-drawn."],
        ),
        (
            THREE + "[555z][666z][777z]123p99p --win 9p --shooter S",
            [
                "No bonus tile 无花 no_bonus limit",
                "Total 10",
                "S +1,200 -800 -400",
                "A win of 2 limit hands is worth 400.",
            ],
        ),
        (
            THREE + "23455567789p55z1j 1f 12a --win 5z",
            ["reading 234p 55p 567p 789p 55z1j=5z", "Animal x2 动物 animal 2"],
        ),
    ],
)
def test_a_player_can_follow_the_sum(score, words, lines):
    rows = score(words).rows
    assert [line for line in lines if line.split() not in rows] == []


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("[555z][666z][777z]123m99p --win 9p --self-draw --fed-by S --fed-by W", "fed"),
        ("[555z][666z]777z123m99p --win 7z --shooter W", "third_dragon"),
        ("[111z][222z][333z]444z99p --win 4z --shooter W", "fourth_wind"),
        ("[555z]777z123456m99p 123a --win 7z --shooter W", "shown_limit"),
        ("[123s][456s][999s]23477s --win 2s --shooter W", "full_flush"),
        ("[111s][999s][111p]99911m --win 9m --shooter W", "all_terminals"),
        ("123m456s[777z]11199p --win 9p --shooter W --fresh-tile --draws-left 4", "fresh_tile"),
    ],
)
def test_paying_for_all_is_explained(score, words, reason):
    assert "W pays for all, for " in score(FOUR + words).out
    (record,) = score(FOUR + words + " --json").records
    assert record["liability"] == {"seat": "W", "reason": reason}
    assert record["payments"]["W"] == -record["payments"]["E"]


def test_a_feeder_who_cannot_matter_gets_a_note(score):
    run = score(THREE_FAN + "--self-draw --fed-by W --set bao=off")
    assert "nobody pays for all under these rules" in run.err
    assert ["none", "-8", "+24", "-8", "-8"] in run.rows


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("123456789m234p678s44z", "as in --win 5p"),
        ("123456789m234p678s44z 1f --win 1f", "as in --win 5p"),
        ("123456789m234p678s44z --win 66s", "--win: expected one tile"),
        ("123456789m234p678s44z --win 1z", "not among the concealed tiles"),
        ("123456789m234p678s45z --win 6s", "not a winning hand"),
        ("123456789m11p --win 1p", "a whole taiwan hand"),
        (PLAIN + "--self-draw --shooter S", "not allowed with"),
        (PLAIN + "--shooter E", "another player"),
        (PLAIN + "--streak -1", "streak must be from 0"),
        (PLAIN + "--self-draw --robbed-kong", "conflicts with self_draw"),
        (PLAIN + "--robbed-flower", "wins on the eighth flower"),
        (NO_FAN + "--shooter X", "shooter must be one of"),
        (THREE_FAN + "--fresh-tile", "needs draws_left"),
        ("12345678f --shooter S", "a self-draw has no shooter"),
        ("12345678f --last-tile", "--last-tile does not apply"),
        (FOUR + "12345678f --win 1a", "not among the bonus tiles"),
        ("1234567f --robbed-flower --self-draw", "conflicts with --self-draw"),
        ("123f --robbed-flower", "needs seven"),
        ("--rules riichi 123456789m11122z --win 1m", "riichi is not scored"),
    ],
)
def test_bad_input_is_refused(score, words, message):
    assert message in score(words).refusal


def test_only_possible_shooters_are_shown(score):
    (record,) = score(PLAIN + "--first-turn --seat W --json").records
    assert list(record["payments_by_shooter"]) == ["E", "S"]


@pytest.mark.parametrize("words", [PLAIN + "--robbed-kong", "1234567f --robbed-flower"])
def test_a_self_draw_is_not_suggested_for_a_robbed_tile(score, words):
    assert score(words).out.endswith("Give --shooter SEAT to pick a row.\n")
    assert score(PLAIN).out.endswith("or --self-draw.\n")


def test_a_win_without_a_shape_takes_no_playing_tile(score):
    run = score(THREE + "135p1234567z1111j --win 1j --self-draw --first-turn")
    assert "leave out --win" in run.refusal
