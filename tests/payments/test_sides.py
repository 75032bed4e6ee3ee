import json
import pickle
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mjfast import (
    MALAYSIA_3P,
    MALAYSIA_4P,
    RIICHI,
    TAIWAN,
    Hand,
    HandError,
    Miscount,
    RulesError,
    ScoreError,
)


def south_wins(bonus="1g 1a"):
    return MALAYSIA_3P.score(f"123p[555p][222z][777z]99p {bonus}", win="9p", seat="S")


@pytest.mark.parametrize(
    ("rules", "kind", "gains"),
    [
        (MALAYSIA_4P, "exposed", (-2, 6, -2, -2)),
        (MALAYSIA_4P, "added", (-2, 6, -2, -2)),
        (MALAYSIA_4P, "concealed", (-4, 12, -4, -4)),
        (MALAYSIA_4P.replace(flat_kongs=True), "concealed", (-2, 6, -2, -2)),
        (MALAYSIA_4P.replace(unit=10), "concealed", (-40, 120, -40, -40)),
        (MALAYSIA_4P.replace(dealer_double=True, payment="shooter"), "exposed", (-2, 6, -2, -2)),
        (MALAYSIA_3P, "exposed", (0, 100, -100)),
        (MALAYSIA_3P, "added", (-50, 100, -50)),
        (MALAYSIA_3P, "concealed", (-100, 200, -100)),
        (TAIWAN, "concealed", (0, 0, 0, 0)),
    ],
)
def test_kongs(rules, kind, gains):
    payments = rules.settle_kong(kind, seat="S", discarder="W" if kind == "exposed" else None)
    assert payments == dict(zip(rules.seats, gains, strict=True))


@pytest.mark.parametrize(
    ("kind", "seat", "discarder", "message"),
    [
        ("open", "S", None, "a kong is one of 'exposed', 'added', 'concealed', not 'open'"),
        ("added", "N", None, "seat must be one of E, S, W"),
        ("added", "S", "W", "only an exposed kong has a discarder"),
        ("exposed", "S", "S", "discarder must be another player"),
        ("exposed", "S", None, "the discarder alone pays"),
    ],
)
def test_an_impossible_kong_is_refused(kind, seat, discarder, message):
    with pytest.raises(ScoreError, match=message):
        MALAYSIA_3P.settle_kong(kind, seat=seat, discarder=discarder)


@pytest.mark.parametrize(
    ("rules", "held", "dealt", "from_each"),
    [
        (MALAYSIA_4P, "12a", "", [("bite", 2)]),
        (MALAYSIA_4P, "34a", "34a", [("bite", 4)]),
        (MALAYSIA_4P, "12a", "1a", [("bite", 2)]),
        (MALAYSIA_4P, "23a", "23a", []),
        (MALAYSIA_4P, "1234a", "12a", [("bite", 4), ("bite", 2), ("all_animals", 4)]),
        (MALAYSIA_4P, "1234a", "1234a", [("bite", 4), ("bite", 4), ("all_animals", 4)]),
        (MALAYSIA_4P, "26f", "", [("flower_bite", 2)]),
        (MALAYSIA_4P, "26f", "26f", [("flower_bite", 4)]),
        (MALAYSIA_4P, "15f", "", []),
        (MALAYSIA_4P.replace(flower_bite=False), "26f", "", []),
        (MALAYSIA_4P, "1234f", "1234f", [("bonus_set", 4)]),
        (MALAYSIA_4P, "25678f", "", [("flower_bite", 2), ("bonus_set", 4)]),
        (MALAYSIA_4P, "3458f", "", []),
        (MALAYSIA_4P.replace(unit=3), "12a", "", [("bite", 6)]),
        (MALAYSIA_3P, "1234g", "123g", [("bonus_set", 50)]),
        (MALAYSIA_3P, "1234a", "1234a", [("bonus_set", 100)]),
        (MALAYSIA_3P, "12345678f", "5678f", [("bonus_set", 50), ("bonus_set", 100)]),
        (MALAYSIA_3P, "26f12a", "", []),
        (TAIWAN, "12345678f", "", []),
    ],
)
def test_bonus_payouts(rules, held, dealt, from_each):
    payouts = rules.bonus_payouts(held, seat="S", dealt=dealt)
    assert [(payout.key, -payout.payments["E"]) for payout in payouts] == from_each
    for payout in payouts:
        assert payout.payments["S"] == -payout.payments["E"] * (len(rules.seats) - 1)
        assert sum(payout.payments.values()) == 0


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.sampled_from([MALAYSIA_4P, MALAYSIA_3P]), st.data())
def test_paying_tile_by_tile_equals_paying_at_the_end(rules, data):
    tiles = data.draw(st.permutations(rules.bonus_tiles))
    seat = data.draw(st.sampled_from(rules.seats))
    dealt = tiles[: data.draw(st.integers(0, 10))]
    payouts = list(rules.bonus_payouts(dealt, seat=seat, dealt=dealt))
    for held in range(len(dealt), len(tiles)):
        payouts += rules.bonus_payouts(tiles[: held + 1], seat=seat, dealt=dealt, paid=tiles[:held])
    at_the_end = rules.bonus_payouts(tiles, seat=seat, dealt=dealt)
    assert len(payouts) == len(at_the_end)
    assert set(payouts) == set(at_the_end)


@pytest.mark.parametrize("bonus", ["貓鼠", "123m[555z] 12a", Hand("12a"), ["2a", "1a"], (43, 44)])
def test_bonus_tiles_in_any_form(bonus):
    assert MALAYSIA_4P.bonus_payouts(bonus, seat="E") == MALAYSIA_4P.bonus_payouts("12a", seat="E")


@pytest.mark.parametrize(
    ("bonus", "parts", "message"),
    [
        ("1g", {}, "malaysia4 has no 1g"),
        ("11a", {}, "2 copies of 1a"),
        (["1m"], {}, "1m is not a bonus tile"),
        ("1a", {"dealt": "12a"}, "dealt has 2a"),
        ("1a", {"paid": "3f"}, "paid has 3f"),
    ],
)
def test_impossible_bonus_tiles_are_refused(bonus, parts, message):
    with pytest.raises(HandError, match=message):
        MALAYSIA_4P.bonus_payouts(bonus, seat="E", **parts)


def test_each_fly_earns_fifty_from_each_opponent():
    for flies in product(range(5), repeat=3):
        if sum(flies) <= 4:
            held = dict(zip("ESW", flies, strict=True))
            expected = {
                seat: sum(50 * (held[seat] - held[other]) for other in held) for seat in held
            }
            assert MALAYSIA_3P.settle_flies(held) == expected


def test_flies_are_counted_in_the_hand_and_its_sets():
    payments = MALAYSIA_3P.settle_flies({"W": "[55z1j]123p1j", "E": Hand("123p")})
    assert payments == {"E": -100, "S": -100, "W": 200}


def test_flies_earn_nothing_in_other_games():
    assert set(MALAYSIA_4P.replace(flies=4).settle_flies({"E": 4}).values()) == {0}


@pytest.mark.parametrize(
    ("held", "error", "message"),
    [
        ({"E": 3, "S": 2}, ScoreError, "hold 5 Fly, but the wall has only 4"),
        ({"E": -1}, ScoreError, "must be from 0"),
        ({"N": 1}, ScoreError, "must be one of E, S, W"),
        ({"E": 1, "east": 1}, ScoreError, "names E twice"),
        ({"E": 1.0}, TypeError, "whole number"),
        ([1, 0, 0], TypeError, "maps seats"),
    ],
)
def test_impossible_flies_are_refused(held, error, message):
    with pytest.raises(error, match=message):
        MALAYSIA_3P.settle_flies(held)


@pytest.mark.parametrize(
    ("east", "west", "east_gains"),
    [(5, 4, 20), (0, 7, -140), (12, 1, 220), (4, 0, 0), (9, 5, 0), (5, 5, 0)],
)
def test_losers_compare_only_across_five_fan(east, west, east_gains):
    payments = MALAYSIA_3P.settle_losers(south_wins(), {"E": east, "W": west})
    assert payments == {"E": east_gains, "S": 0, "W": -east_gains}


def test_a_losers_fan_are_bonus_tiles_and_honour_pungs_for_that_seat():
    losers = {"E": "111z[666z]55z13579p 15f", "W": "[333z]44z123456p77z 26f"}
    assert MALAYSIA_3P.settle_losers(south_wins(), losers) == {"E": 80, "S": 0, "W": -80}


@pytest.mark.parametrize(("bonus", "east_gains"), [("123g 123a", 100), ("1234g 12a", 0), ("", 0)])
def test_losers_do_not_compare_after_a_limit(bonus, east_gains):
    assert MALAYSIA_3P.settle_losers(south_wins(bonus), {"E": 5, "W": 0})["E"] == east_gains


def test_losers_do_not_compare_in_other_games():
    score = MALAYSIA_4P.score("123m456s[777z]11199p", win="9p")
    assert set(MALAYSIA_4P.settle_losers(score, {"S": 6, "W": 0, "N": 0}).values()) == {0}


@pytest.mark.parametrize("losers", [{}, {"E": 5}, {"E": 5, "S": 0}, {"E": 5, "S": 0, "W": 0}])
def test_exactly_the_losers_must_be_given(losers):
    with pytest.raises(ScoreError, match="S won, so the losers are E, W"):
        MALAYSIA_3P.settle_losers(south_wins(), losers)


@pytest.mark.parametrize(
    ("house_rules", "each"),
    [
        ({}, 32),
        ({"limit": 3}, 8),
        ({"unit": 2}, 64),
        ({"false_win": "flat"}, 5),
        ({"false_win": "flat", "unit": 2}, 10),
        ({"dealer_double": True, "payment": "shooter"}, 32),
    ],
)
def test_a_false_win(house_rules, each):
    payments = MALAYSIA_4P.replace(**house_rules).settle_false_win("W")
    assert payments == {"E": each, "S": each, "W": -3 * each, "N": each}


@pytest.mark.parametrize(
    ("hand", "penalty"),
    [
        (12, Miscount(-1, may_win=False, collects_for_kongs=True)),
        (13, Miscount(0, may_win=True, collects_for_kongs=True)),
        ("[1111m]123456789p1z 1f", Miscount(0, may_win=True, collects_for_kongs=True)),
        ("[1111m]123456789p123z", Miscount(2, may_win=False, collects_for_kongs=False)),
    ],
)
def test_a_miscounted_hand(hand, penalty):
    assert MALAYSIA_4P.miscount(hand) == penalty


@pytest.mark.parametrize("rules", [TAIWAN, MALAYSIA_3P])
def test_a_game_without_penalties_says_so(rules):
    with pytest.raises(RulesError, match="has no penalties"):
        rules.settle_false_win("E")
    with pytest.raises(RulesError, match="has no penalties"):
        rules.miscount(13)


@pytest.mark.parametrize(
    "call",
    [
        lambda: RIICHI.settle_kong("added", seat="E"),
        lambda: RIICHI.bonus_payouts("", seat="E"),
        lambda: RIICHI.settle_flies({}),
        lambda: RIICHI.settle_losers(south_wins(), {}),
        lambda: RIICHI.feeding_liability("", "1z", seat="E"),
        lambda: RIICHI.settle_false_win("E"),
    ],
)
def test_riichi_has_no_payments(call):
    with pytest.raises(RulesError, match="riichi has no payments"):
        call()


def test_results_go_to_json_and_pickle():
    (payout,) = MALAYSIA_4P.bonus_payouts("12a", seat="E")
    assert json.loads(json.dumps(payout.to_dict())) == {
        "key": "bite",
        "tiles": ["1a", "2a"],
        "payments": {"E": 6, "S": -2, "W": -2, "N": -2},
    }
    assert pickle.loads(pickle.dumps(payout)) == payout
    assert MALAYSIA_4P.miscount(12).to_dict() == {
        "surplus": -1,
        "may_win": False,
        "collects_for_kongs": True,
    }
