"""Contradictions and absurd numbers are refused, by every route."""

import copy
import dataclasses
import json
import pickle

import numpy as np
import pytest

from mjfast import (
    MALAYSIA_3P,
    MALAYSIA_4P,
    RULESETS,
    TAIWAN,
    HandError,
    RulesError,
    ScoreError,
    ruleset,
)
from mjfast.rules import _unpickle
from tests.scoring.cases import score

CHOWS = "123456789m234p678s44z"
FLOWERS = "12345678f"


@pytest.mark.parametrize("call", ["score_instant", "instant_win", "standing_fan"])
def test_more_than_a_whole_hand_is_refused(call):
    getattr(TAIWAN, call)(f"{CHOWS} {FLOWERS}")
    for surplus in ("1z", "[111z]", "111222333555666z"):
        with pytest.raises(HandError, match="at most 17"):
            getattr(TAIWAN, call)(f"{CHOWS}{surplus} {FLOWERS}")


def test_payments_refuse_more_than_a_whole_hand_but_a_miscount_does_not():
    fifteen = "111222333555666z"
    won = score(MALAYSIA_3P, "123p[555p][222z][777z]99p 1g 1a | 9p south")
    for call in (
        lambda: MALAYSIA_3P.settle_losers(won, {"E": fifteen, "W": 0}),
        lambda: MALAYSIA_3P.settle_flies({"E": fifteen}),
        lambda: MALAYSIA_4P.feeding_liability(fifteen, "7z", seat="E"),
    ):
        with pytest.raises(HandError, match="at most 14"):
            call()
    assert MALAYSIA_4P.miscount(fifteen).surplus == 2


@pytest.mark.parametrize(
    ("rules", "case", "key"),
    [
        (TAIWAN, f"{CHOWS} {FLOWERS} | 6s south", "eight_flowers"),
        (MALAYSIA_4P, f"123456789m234p44z {FLOWERS} | 2p south", "eight_flowers"),
        (MALAYSIA_3P, f"123456789p11122z {FLOWERS} 1234a 1234g | 1p south", "sixteen_bonus"),
        (MALAYSIA_3P, "123456789p1z1111j 1f | 1p south first_turn", "four_flies"),
    ],
)
def test_a_hand_that_has_won_at_once_takes_no_discard(rules, case, key):
    with pytest.raises(ScoreError, match=f"{key} wins at once"):
        score(rules, case)
    assert key in [item.key for item in score(rules, f"{case} self_draw").breakdown]
    assert not score(rules.replace(fan={key: 0}), case).self_draw


def test_nor_does_it_in_waits_or_odds():
    with pytest.raises(ScoreError, match="wins at once"):
        TAIWAN.score_waits(f"123456789m234p78s44z {FLOWERS}")
    with pytest.raises(ScoreError, match="wins at once"):
        MALAYSIA_4P.fan_distribution(bonus=FLOWERS)


@pytest.mark.parametrize("call", ["settle", "liability"])
def test_draws_left_must_agree_with_the_win_and_the_wall(call):
    pay = getattr(MALAYSIA_4P, call)
    last, plain = (score(MALAYSIA_4P, f"123456789m555z44p | 1m {how}") for how in ("last_tile", ""))
    pay(last, shooter="S", fresh_tile=True, draws_left=0)
    pay(plain, shooter="S", draws_left=80)
    for draws_left in (1, 50):
        with pytest.raises(ScoreError, match="last_tile conflicts"):
            pay(last, shooter="S", fresh_tile=True, draws_left=draws_left)
    with pytest.raises(ScoreError, match="from 0 to 80"):
        pay(plain, shooter="S", draws_left=81)


@pytest.mark.parametrize(
    ("game", "house_rules"),
    [
        ("taiwan", {"base": 10**400}),
        ("taiwan", {"per_tai": 10**5000}),
        ("malaysia4", {"unit": 10**18 + 1}),
        ("malaysia4", {"limit": 1000, "unit": 10**9}),
        ("malaysia4", {"bao": np.ma.masked_array(True, mask=True)}),
        ("malaysia4", {"unit": np.ma.masked_array(2, mask=True)}),
        ("malaysia4", {"payment": np.ma.masked_array("all", mask=True)}),
        ("malaysia4", {"fan": {"ping_wu": np.ma.masked_array(2, mask=True)}}),
        ("malaysia4", {"payment": "\x1b[2J" * 10**6}),
        ("malaysia4", {"fan": {"\u202e" * 10**6: 1}}),
    ],
    ids=range(10),
)
def test_a_bad_house_rule_is_refused_in_a_few_plain_lines(game, house_rules):
    with pytest.raises(RulesError) as caught:
        ruleset(game, **house_rules)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 1500


def test_a_streak_has_a_limit_and_a_flag_no_mask():
    assert TAIWAN.score(CHOWS, win="6s", streak=10**6).streak == 10**6
    for streak in (10**6 + 1, 10**4300, -(10**4300)):
        with pytest.raises(ScoreError, match="streak"):
            TAIWAN.score(CHOWS, win="6s", streak=streak)
    with pytest.raises(TypeError, match="self_draw"):
        TAIWAN.score(CHOWS, win="6s", self_draw=np.ma.masked_array(True, mask=True))


def test_the_largest_payment_fits_a_float():
    rules = MALAYSIA_4P.replace(limit=1000, unit=10**4, dealer_double=True)
    won = score(rules, "11122233355566z | 1z self_draw")
    assert 1e305 < float(rules.settle(won)["E"]) < 1e308


@pytest.mark.parametrize("rules", [*RULESETS, TAIWAN.replace(fan={"heavenly": 16})], ids=repr)
def test_rules_are_rebuilt_from_their_dict(rules):
    assert ruleset(**json.loads(json.dumps(rules.to_dict()))) == rules
    assert ruleset(**rules.to_dict(), flies=1) == rules.replace(flies=1)


@pytest.mark.parametrize(
    ("game", "stakes", "paid"),
    [
        ("taiwan", {"base": 10**30}, 10**30 + 10_000),
        ("taiwan", {"per_tai": 10**400, "limit": 8}, 8 * 10**400 + 30),
        ("malaysia4", {"unit": 10**19}, 32 * 10**19),
        ("malaysia4", {"limit": 1000, "unit": 10**9}, 2**1000 * 10**9),
    ],
    ids=range(4),
)
def test_stored_rules_open_with_stakes_that_new_ones_may_not_have(game, stakes, paid):
    class AsReleased:
        def __reduce__(self):
            return _unpickle, (1, game, stakes)

    rules = pickle.loads(pickle.dumps(AsReleased()))
    assert rules.settle_fan(1000, seat="S", shooter="W")["W"] == -paid
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert rules.replace(flies=1).to_dict()["options"].items() >= stakes.items()
    with pytest.raises(RulesError):
        ruleset(**rules.to_dict())
    with pytest.raises(RulesError):
        rules.replace(**{name: 2 * rules.options[name] for name in stakes if name != "limit"})


def test_feeding_a_hand_that_has_all_its_sets_binds_nobody():
    assert MALAYSIA_4P.feeding_liability("2z[234s][123p][888m][789s]", "5z", seat="S") is None


def test_a_copy_of_a_score_is_checked_afresh():
    made = TAIWAN.score(CHOWS, win="6s")
    for copied in (copy.copy(made), pickle.loads(pickle.dumps(made))):
        assert TAIWAN.settle(copied, shooter="S") == TAIWAN.settle(made, shooter="S")
    with pytest.raises(ScoreError, match="other house rules"):
        TAIWAN.settle(dataclasses.replace(made, fan=9), shooter="S")
