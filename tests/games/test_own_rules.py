"""For each house rule of scoring and payment: a hand that it changes, and one that it leaves."""

import json
import pickle
import random
from fractions import Fraction
from math import comb

import pytest

from mjfast import (
    MALAYSIA_3P,
    MALAYSIA_4P,
    RIICHI,
    TAIWAN,
    HandError,
    RulesError,
    ScoreError,
    ruleset,
)
from mjfast.games import GAMES, item_key
from mjfast.games.chinese import in_script
from mjfast.games.items import offered_items
from mjfast.games.settings import read_settings
from mjfast.payments.explaining import explain
from mjfast.scoring.items import CATALOGUE
from tests.scoring.cases import items, score

pytestmark = pytest.mark.filterwarnings("ignore:fan gives", "ignore:payouts has")

SCORED = (TAIWAN, MALAYSIA_4P, MALAYSIA_3P)
T, F, D = SCORED
# Hands that earn nothing by themselves, each a pung short and whole.
T_REST, F_REST, D_REST = "[123m]456m234p678s99p", "[123m]456m678s99p", "[123p]456p678p99p 1g"
T_PLAIN, F_PLAIN = f"{T_REST}222s", f"{F_REST}222s"
GREEN = "[234s]234s666s666z88s"

# The rules, the house rules, a win and what it earns, and a win that they leave as it was.
CASES = [
    (T, {"fan": {"no_flower": 1}}, f"{T_PLAIN} | 6s", {"no_flower": 1}, f"{T_PLAIN} 2f | 6s"),
    (F, {"fan": {"no_flower": 1}}, f"{F_PLAIN} | 6s", {"no_flower": 1}, f"{F_PLAIN} 1a | 6s"),
    (
        T,
        {"fan": {"no_flower_no_honour": 3}},
        f"{T_PLAIN} | 6s",
        {"no_flower_no_honour": 3},
        f"{T_REST}222z | 6s",
    ),
    (
        T,
        {"fan": {"無花": 1, "无字无花": 3}},
        f"{T_PLAIN} | 6s",
        {"no_flower_no_honour": 3},
        f"{T_PLAIN} 2f | 6s",
    ),
    (
        F,
        {"fan": {"all_green": 4}},
        f"{GREEN} | 2s",
        {"dragon_pung": 1, "all_green": 4},
        "[234s]345s666s666z88s | 3s",
    ),
    (
        T,
        {"fan": {"all_green": 16}},
        "[888s]234s234s666s66z[234s] | 2s",
        {"all_green": 16},
        "[888s]234s234s666s55z[234s] | 2s",
    ),
    (
        F,
        {"fan": {"last_discard": 1}},
        f"{F_PLAIN} | 6s last_tile",
        {"last_discard": 1},
        f"{F_PLAIN} | 6s last_tile self_draw",
    ),
    (
        D,
        {"fan": {"last_discard": 1}},
        f"{D_REST}222z | 6p last_tile",
        {"face": 1, "half_flush": 1, "last_discard": 1},
        f"{D_REST}222z | 6p",
    ),
    (
        T,
        {"fan": {"last_discard": 2}},
        f"{T_PLAIN} | 6s last_tile",
        {"last_discard": 2},
        f"{T_PLAIN} | 6s last_tile self_draw",
    ),
    (
        F,
        {"fan": {"chow_hand": 1}},
        "[123m]456m678s234s55z | 6s",
        {"chow_hand": 1},
        f"{F_PLAIN} | 6s",
    ),
    # Borrowed items assume no hand size, and bring what they replace.
    (
        F,
        {"fan": {"all_claimed": 2, "single_wait": 1}},
        "[123m][456m][678s][222s]99p | 9p",
        {"all_claimed": 2},
        "[123m][456m][222s]678s99p | 6s",
    ),
    (
        T,
        {
            "fan": {
                "hidden_treasure": 8,
                "five_concealed_pungs": 0,
                "four_concealed_pungs": 0,
                "three_concealed_pungs": 0,
                "all_pungs": 0,
            }
        },
        "111m555m222p777p333s99s | 3s self_draw",
        {"concealed_self_draw": 3, "hidden_treasure": 8},
        "123m567m234p777p333s99s | 3s self_draw",
    ),
    (
        T,
        {"fan": {"four_kongs": 9}},
        "[1111m][5555m][2222p][7777p][3333s]99s | 9s",
        {"all_claimed": 2, "all_pungs": 4, "four_kongs": 9},
        "[1111m][5555m][2222p][777p][333s]99s | 9s",
    ),
    (
        T,
        {"fan": {"ping_wu": 3}},
        "[123m]456m234p678s234s33z | 6s",
        {"ping_wu": 3},
        "[123m]456m234p678s234s11z | 6s",
    ),
    (F, {"fan": {"no_bonus": 2}}, f"{F_PLAIN} | 6s", {"no_bonus": 2}, f"{F_PLAIN} 2f | 6s"),
    (
        T,
        {"replaces": {"small_winds": []}},
        "[111z][222z][333z]44z123m456p | 1m",
        {"round_wind": 1, "seat_wind": 1, "small_winds": 8},
        "[111z][222z][333z][444z]123m44p | 1m",
    ),
    (
        F,
        {"replaces": {"小三元": ["dragon_pung"]}},
        "[555z][666z]77z123m456p | 1m",
        {"small_dragons": 1},
        "[555z][666z]22z123m456p | 1m",
    ),
    # A lower item may replace a higher one.
    (
        T,
        {"replaces": {"self_draw": ["robbed_kong", "last_tile"]}},
        f"{T_PLAIN} | 6s self_draw last_tile",
        {"self_draw": 1},
        f"{T_PLAIN} | 6s last_tile",
    ),
    (
        T,
        {"flower_order": "bamboo_third"},
        f"{T_PLAIN} 47f | 6s west",
        {"seat_flower": 2},
        f"{T_PLAIN} 26f | 6s south",
    ),
    (
        T,
        {"flower_order": "bamboo_third"},
        f"{T_PLAIN} 4f | 6s north",
        {},
        f"{T_PLAIN} 8f | 6s north",
    ),
    (
        D,
        {"flower_order": "bamboo_third"},
        f"{D_REST}222z 3f | 6p",
        {"face": 1, "fourth_flower": 1, "half_flush": 1},
        f"{D_REST}222z 8f | 6p",
    ),
    (T, {"any_flower": True}, f"{T_PLAIN} 12346f | 6s", {"seat_flower": 5}, f"{T_PLAIN} 15f | 6s"),
    (
        F,
        {"any_flower": True},
        f"{F_PLAIN} 1234f 1a | 6s",
        {"animal": 1, "seat_flower": 4},
        f"{F_PLAIN} 1f 1234a | 6s",
    ),
    (
        D,
        {"any_flower": True},
        f"{D_REST}222z 1234f | 6p",
        {"face": 1, "seat_flower": 4, "half_flush": 1},
        f"{D_REST}222z 1234a | 6p",
    ),
    (
        T,
        {"any_wind": True},
        "[111z][333z]123m456p678s99p | 6s",
        {"seat_wind": 2},
        f"{T_REST}222z | 6s south",
    ),
    (F, {"any_wind": True}, f"{F_REST}111z | 6s", {"seat_wind": 1}, f"{F_REST}555z | 6s"),
    (
        D,
        {"any_wind": True},
        "[111z][444z]123p456p99p 1g | 6p",
        {"face": 1, "seat_wind": 2, "half_flush": 1},
        f"{D_REST}222z | 6p south",
    ),
    (
        T,
        {"ping_hu_honours": True},
        "[123m]456m234p678s234s55z | 6s",
        {"ping_hu": 2},
        "[123m]456m234p678s234s55z | 7s",
    ),
    (
        T,
        {"ping_hu_any_wait": True},
        f"{T_REST}234s | 7s",
        {"single_wait": 1, "ping_hu": 2},
        f"{T_REST}234s | 7s self_draw",
    ),
    (
        F,
        {"lesser_ping_wu_any_wait": True},
        f"{F_REST}234s 2f | 7s",
        {"lesser_ping_wu": 1},
        f"{F_REST}234s | 7s",
    ),
    (
        F,
        {"ping_wu_all_claimed": True},
        "[123m][456m][678s][234s]99p | 9p self_draw",
        {"ping_wu": 4},
        "[123m][456m][678s][234s]99p | 9p",
    ),
    (
        F,
        {"ping_wu_all_claimed": True},
        "[123m][456m][678m][234m]99m | 9m self_draw",
        {"ping_wu": 4, "full_flush": 4, "full_flush_bonus": 2},
        "[123m][456m][678m][222m]99m | 9m self_draw",
    ),
    (
        F,
        {"ping_wu_all_claimed": True, "lesser_ping_wu_any_wait": True},
        "[123m][456m][678s][234s]99p 2f | 9p",
        {"lesser_ping_wu": 1},
        "[123m][456m][678s][234s]55z 2f | 5z",
    ),
]


@pytest.mark.parametrize(("rules", "house_rules", "case", "earned", "untouched"), CASES)
def test_a_rule_changes_one_hand_and_not_the_next(rules, house_rules, case, earned, untouched):
    changed = rules.replace(**house_rules)
    assert items(changed, case) == earned != items(rules, case)
    assert items(changed, untouched) == items(rules, untouched)


@pytest.mark.parametrize(("rules", "house_rules", "case"), [case[:3] for case in CASES])
def test_changed_rules_survive_every_way_of_storing_them(rules, house_rules, case):
    changed = rules.replace(**house_rules, payouts={3: [5, 3, 5]}, prices={"kong": 7})
    for twin in (
        pickle.loads(pickle.dumps(changed)),
        ruleset(**json.loads(json.dumps(changed.to_dict()))),
        eval(repr(changed)),
        ruleset(changed.name, **changed.options),
    ):
        assert (twin, hash(twin), score(twin, case)) == (
            changed,
            hash(changed),
            score(changed, case),
        )


def test_the_catalogue_is_what_the_games_offer():
    offered = [item for game in GAMES.values() for item in offered_items(game).values()]
    assert {item.variant or item.key for item in offered} == CATALOGUE.keys()
    house_rules = {name for game in GAMES.values() for name in game.house_rules}
    for item in CATALOGUE.values():
        assert {*(item.times.__kwdefaults__ or ()), *item.otherwise} <= house_rules


@pytest.mark.parametrize("rules", SCORED, ids=repr)
def test_each_item_works_alone_in_each_game(rules):
    """Alone, an item that reads the wait without saying so would raise."""
    hands = ["123456789m234p678s44z", "[111p][555z]123456p999p22z"] if rules is T else []
    hands = hands or ["123456789p234p55p 1f", "[111p][555z]123456p22z", "111222333p44455p"]
    nothing = dict.fromkeys(offered_items(rules._game), 0)
    for key in nothing:
        alone = rules.replace(fan=nothing | {key: 1}, minimum=0)
        for hand in hands:
            assert items(alone, f"{hand} | 2p").keys() <= {key}


def test_an_item_on_which_the_games_disagree_cannot_be_borrowed():
    with pytest.raises(RulesError, match="cannot borrow earthly: the other games disagree"):
        D.replace(fan={"earthly": 5})


@pytest.mark.parametrize(
    ("rules", "name", "key"),
    [
        (T, "平胡", "ping_hu"),
        (F, "平胡", "ping_wu"),
        (D, "平胡", "all_chows"),
        (T, "门清", "concealed"),
        (F, "門清", "concealed_self_draw"),
        (T, "河底撈魚", "last_tile"),
        (F, "河底捞鱼", "last_discard"),
        (T, "無花", "no_flower"),
        (D, "無花", "no_bonus"),
        (D, "地胡", "first_tile"),
        (D, "天胡／地胡", "first_tile"),
        (T, "對對胡", "all_pungs"),
        (T, "一台花", "flower_set"),
        (F, "全求人", "all_claimed"),
        (F, "十三么", "thirteen_wonders"),
    ],
)
def test_a_chinese_name_means_the_games_own_item_first(rules, name, key):
    assert item_key(rules, name) == key
    assert rules.replace(fan={name: 2}) == rules.replace(fan={key: 2})


@pytest.mark.parametrize("rules", SCORED, ids=repr)
@pytest.mark.parametrize(("script", "encoding"), [("zh-Hant", "big5"), ("zh-Hans", "gb2312")])
def test_each_name_is_written_in_one_script_and_reads_back(rules, script, encoding):
    for item in rules.replace(declare_ready=True).items:
        name = in_script(item.chinese, script)
        assert item_key(rules, name) == item.key
        assert name.encode(encoding)


@pytest.mark.parametrize(
    ("house_rules", "message"),
    [
        ({"fan": {"heavnly": 1}}, "in fan, .* 'heavnly' .did you mean 'heavenly'"),
        ({"fan": {"天胡": 1, "heavenly": 2}}, "names heavenly twice"),
        ({"replaces": {"small_wind": []}}, "in replaces, .*did you mean 'small_winds'"),
        ({"replaces": {"small_winds": ["seat_wnd"]}}, "did you mean 'seat_wind'"),
        ({"replaces": {"small_winds": 3}}, "replaces.small_winds must be a list"),
        ({"replaces": {"concealed": ["concealed"]}}, "circle: concealed replaces concealed"),
        ({"replaces": {"self_draw": ["heavenly"]}}, "circle"),
        ({"payouts": {3: [5, 3]}}, r"payouts.3 must be \[shooter, other, self_draw\]"),
        ({"payouts": {3: [5, 3, -1]}}, "payouts.3"),
        ({"payouts": {3: "535"}}, "payouts.3"),
        ({"payouts": {"three": [5, 3, 5]}}, "a fan in payouts"),
        ({"payouts": {3: [5, 3, 5], "3": [1, 1, 1]}}, "has 3 twice"),
        ({"prices": {"knog": 1}}, "did you mean 'kong'"),
        ({"prices": {"fly": 1}}, "prices has no 'fly'"),
        ({"prices": {"kong": 1.5}}, "prices.kong must be a whole number"),
        ({"bonus_tiles": "123m"}, "bonus_tiles must be bonus tiles"),
        ({"bonus_tiles": "11f"}, "bonus_tiles"),
        ({"bonus_tiles": 8}, "bonus_tiles"),
        ({"any_flowers": True}, "did you mean 'any_flower'"),
        ({"heavenly": 16}, "did you mean the item, fan.heavenly"),
        ({"passed_win": "discard"}, "did you mean 'discards'"),
    ],
)
def test_a_mistake_is_named(house_rules, message):
    with pytest.raises(RulesError, match=message):
        T.replace(**house_rules)


def test_naming_what_an_item_absorbs_keeps_how_much():
    case = f"{T_PLAIN} 12345f | 6s"
    assert items(T.replace(replaces={"flower_set": ["seat_flower"]}), case) == items(T, case)
    assert items(T.replace(replaces={"flower_set": []}), case)["seat_flower"] == 2


def test_items_lists_what_is_in_force():
    listed = {item.key: item for item in T.replace(any_flower=True, fan={"天胡": 16}).items}
    assert listed["heavenly"].to_dict() == {
        "key": "heavenly",
        "name": "Heavenly hand",
        "chinese": "天胡",
        "fan": 16,
        "condition": "the dealer, as dealt",
        "replaces": ["self_draw", "concealed", "concealed_self_draw", "single_wait", "replacement"],
        "limit_hand": False,
    }
    assert listed.keys().isdisjoint(["flower_set", "eight_pairs", "no_flower", "declared_ready"])
    assert listed["seat_flower"].condition.endswith("of any number")
    assert {item.fan for item in D.items if item.limit_hand} == {10}
    assert RIICHI.items == ()


# The wall


def test_bonus_tiles_are_the_walls():
    flowers = F.replace(bonus_tiles="8765f 4321f")
    assert (flowers.options["bonus_tiles"], flowers.bonus_tiles) == ("12345678f", T.bonus_tiles)
    assert flowers == F.replace(bonus_tiles=T.bonus_tiles)
    with pytest.raises(HandError, match="has no 1a"):
        score(flowers, f"{F_PLAIN} 1a | 6s")
    animals = T.replace(bonus_tiles="1234a", fan={"animal": 1})
    assert items(animals, f"{T_PLAIN} 12a | 6s") == {"animal": 2}
    with pytest.raises(ScoreError, match="the wall has no 8f"):
        score(T.replace(bonus_tiles="1234567f"), "1234567f | - robbed_flower")


def all_met(tiles):
    """Of so many bonus tiles coming before the fourteenth of 136 playing tiles."""
    return Fraction(comb(13 + tiles, tiles), comb(136 + tiles, tiles))


def test_opening_odds_follow_the_wall_and_the_prices():
    assert F.replace(bonus_tiles="").opening_odds().keys() == {"heavenly_hand"}
    assert F.replace(bonus_tiles="").bonus_distribution() == {0: 1}
    odds = F.replace(bonus_tiles="1234567f123a").opening_odds()
    assert (odds["bite"], odds["bonus_set"]) == (all_met(2), all_met(4))
    assert odds["no_bonus"] == Fraction(comb(136, 14), comb(146, 14))
    assert "bonus_set" not in F.replace(bonus_tiles="123567f").opening_odds()
    assert "bite" not in F.replace(prices={"bite": 0, "bite_dealt": 0}).opening_odds()
    assert "bite" in D.replace(prices={"bite": 10}).opening_odds()
    assert "four_flies" in F.replace(flies=4, fan={"four_flies": 5}).opening_odds()


# What only the caller knows


def test_the_door_moves_seat_winds_and_flowers_but_not_the_deal():
    rules, case = T.replace(winds_follow_dice=True), f"{T_REST}333z 3f | 6s"
    assert items(rules, f"{case} door=W") == {"seat_wind": 1, "seat_flower": 1}
    assert items(rules, case) == items(rules, f"{case} door=S") == {}
    assert items(rules, f"{T_REST}111z | 6s west door=W") == {"round_wind": 1, "seat_wind": 1}
    won = score(rules, f"{case} door=W")
    assert (won.door, rules.settle(won, shooter="W")["E"]) == ("W", 30 + 10 * 3)
    assert "heavenly" in items(rules, "123456789m234p678s44z | 6s self_draw first_turn door=W")
    assert rules.standing_fan("333z 3f", door="W") == 2
    assert rules.fan_distribution(door="W") == T.fan_distribution(seat="W")
    with pytest.raises(ScoreError, match="winds_follow_dice"):
        score(T, f"{case} door=W")


def test_the_door_in_the_malaysian_games():
    four, three = (rules.replace(winds_follow_dice=True) for rules in (F, D))
    assert [payout.key for payout in four.bonus_payouts("37f", seat="E", door="W")] == [
        "flower_bite"
    ]
    assert four.bonus_payouts("15f", seat="E", door="W") == ()
    shown = "[555z] 37f 1a"
    assert four.feeding_liability(shown, "3z", seat="E", door="W") == "shown_limit"
    assert four.feeding_liability(shown, "3z", seat="E") is None
    assert "ping_wu" not in items(four, "[123m]456m678s234s33z | 6s door=W")
    assert items(three, f"{D_REST}222z | 6p door=W")["seat_wind"] == 1
    won = score(three, "123p[555p][777z][666z]99p 1g 1a | 9p south door=W")
    assert three.settle_losers(won, {"E": "222z 26f 12a", "W": 0})["E"] == 100


def test_an_early_ready_hand_that_has_no_value_counts_as_the_next_one_down():
    case = "123456789m234p678s44z | 6s ready=heavenly"
    rules = T.replace(declare_ready=True, fan={"heavenly_ready": 0})
    assert items(rules, case) == {"concealed": 1, "earthly_ready": 4}
    rules = rules.replace(fan={"heavenly_ready": 0, "earthly_ready": 0})
    assert items(rules, case) == {"concealed": 1, "declared_ready": 1}


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (f"{T_PLAIN} | 6s ready=early", "one of 'declared'"),
        (f"{T_PLAIN} | 6s ready=earthly", "the claimed set"),
        ("123456789m234p678s44z | 6s south ready=heavenly", "dealer"),
        ("123456789m234p678s44z | 6s south first_turn ready=declared", "first_turn"),
    ],
)
def test_a_ready_hand_that_cannot_be_is_refused(case, message):
    with pytest.raises(ScoreError, match=message):
        score(T.replace(declare_ready=True), case)
    with pytest.raises(ScoreError, match="declare_ready"):
        score(T, f"{T_PLAIN} | 6s ready=declared")


def test_extra_fan_add_count_toward_the_minimum_and_are_paid():
    won = F.score(F_PLAIN, win="6s", seat="S", extra={"骰寶": 2, "nothing": 0})
    assert [(item.key, item.fan) for item in won.breakdown] == [("骰寶", 2)]
    assert won.meets_minimum
    assert F.settle(pickle.loads(pickle.dumps(won)), shooter="W")["S"] == 8
    assert json.loads(json.dumps(won.to_dict()))["extra"] == {"骰寶": 2}
    capped = F.score(F_PLAIN, win="6s", extra={"luck": 9})
    assert (capped.fan, capped.uncapped_fan) == (5, 9)
    assert T.score_instant("12345678f", extra={"luck": 1}).fan == 9
    assert {
        won.fan for won in F.score_waits("[123m]456m78s99p222s", extra={"luck": 1}).values()
    } == {1}
    limit = D.score("123456789p22233z", win="1p", extra={"luck": 3})
    assert [item.key for item in limit.breakdown] == ["no_bonus"]


@pytest.mark.parametrize(
    ("extra", "error"),
    [
        (2, TypeError),
        ({1: 1}, TypeError),
        ({"a": 1.5}, TypeError),
        ({"a": True}, TypeError),
        ({"a": -1}, ScoreError),
        ({"a": 1001}, ScoreError),
        ({"": 1}, ScoreError),
        ({"\x1b[2J": 1}, ScoreError),
        ({"concealed": 1}, ScoreError),
        ({str(n): 1 for n in range(101)}, ScoreError),
    ],
)
def test_bad_extra_fan_are_refused(extra, error):
    with pytest.raises(error, match="extra"):
        T.score("123456789m234p678s44z", win="6s", extra=extra)


def test_the_winning_tile_must_be_the_one_after_a_plus():
    assert T.score("123456789m234p78s44z+6s", win="6s").fan == 1
    with pytest.raises(ScoreError, match="6s after"):
        T.score("123456789m234p78s44z+6s", win="7s")


# Payments


@pytest.mark.parametrize(
    ("rules", "house_rules", "fan", "shooter", "gains"),
    [
        (F, {}, 3, "W", (-4, 16, -8, -4)),
        (F, {}, 9, None, (-32, 96, -32, -32)),
        (F, {"payouts": {3: [5, 3, 6]}}, 3, "W", (-3, 11, -5, -3)),
        (F, {"payouts": {3: [5, 3, 6]}}, 3, None, (-6, 18, -6, -6)),
        (F, {"payouts": {3: [5, 3, 6]}}, 4, "W", (-8, 32, -16, -8)),
        (F, {"payouts": {5: [5, 3, 6]}, "unit": 10}, 7, "W", (-30, 110, -50, -30)),
        (F, {"payouts": {3: [5, 3, 6]}, "dealer_double": True}, 3, "W", (-6, 14, -5, -3)),
        (T, {}, 3, None, (-70, 190, -60, -60)),
        (T, {"base": 0}, 0, "E", (-10, 10, 0, 0)),
        (T, {"payouts": {3: [100, 0, 80]}}, 3, "W", (0, 100, -100, 0)),
        (T, {"payouts": {3: [100, 0, 80]}}, 3, "E", (-110, 110, 0, 0)),
        (T, {"payouts": {3: [100, 20, 80]}}, 3, "W", (-30, 150, -100, -20)),
        (D, {}, 8, "W", (-160, 480, -320)),
        (D, {"unit": 2}, 5, "W", (-200, 600, -400)),
        (D, {"prices": {"win": 10, "per_fan": 3}}, 7, None, (-32, 64, -32)),
        (D, {"payouts": {5: [3, 0, 2]}}, 5, "W", (0, 3, -3)),
    ],
)
def test_a_number_of_fan_is_paid(rules, house_rules, fan, shooter, gains):
    paid = rules.replace(**house_rules).settle_fan(fan, seat="S", shooter=shooter)
    assert tuple(paid.values()) == gains


def test_settle_fan_checks_what_it_is_given():
    assert T.settle_fan(3, seat="E", shooter="S", streak=2)["E"] == 30 + 10 * 8
    for fan, shooter, message in [(4, "W", "minimum"), (5, "S", "another"), (-1, "W", "from 0")]:
        with pytest.raises(ScoreError, match=message):
            D.settle_fan(fan, seat="S", shooter=shooter)
    with pytest.raises(RulesError, match="no payments"):
        RIICHI.settle_fan(1, seat="E")


def test_payouts_reach_limit_hands_paying_for_all_and_penalties():
    three = D.replace(payouts={10: [7, 3, 5]})
    twice = score(three, "[555z][666z][777z]123p99p | 9p")
    assert three.settle(twice, shooter="S") == {"E": 20, "S": -14, "W": -6}
    assert explain(three, twice) == [
        "For 2 limit hands at this table, the shooter pays 14, any other loser 6."
    ]
    four = F.replace(payouts={4: [10, 5, 10], 5: [20, 10, 21]})
    flush = score(four, "[123s][456s][999s]23477s | 2s")
    assert four.settle(flush, shooter="S") == {"E": 20, "S": -20, "W": 0, "N": 0}
    assert four.settle_false_win("N")["E"] == 21


@pytest.mark.parametrize("rules", SCORED, ids=repr)
def test_each_price_changes_its_own_payment_and_no_other(rules):
    def collected(rules):
        paid = {
            key: rules.settle_kong(kind, seat="S", discarder="E" if key == "kong" else None)["E"]
            for key, kind in [
                ("kong", "exposed"),
                ("added_kong", "added"),
                ("concealed_kong", "concealed"),
            ]
        }
        paid["false_win"] = -rules.settle_false_win("S")["E"]
        for suffix, dealt in (("", ""), ("_dealt", "1234a 12346f")):
            payouts = rules.bonus_payouts("1234a 12346f", seat="S", dealt=dealt)
            paid |= {payout.key + suffix: payout.payments["E"] for payout in payouts}
        return {key: -points for key, points in paid.items()}

    keys = [
        key
        for key in rules._game.house_rules["prices"].keys
        if key not in ("win", "per_fan", "losers", "fly")
    ]
    prices = dict(zip(keys, random.Random(1).sample(range(1, 99), len(keys)), strict=True))
    stake = {"unit": 3} if "unit" in rules.options else {}
    changed = rules.replace(prices=prices, bonus_tiles="12345678f1234a", **stake)
    assert collected(changed) == {
        key: price * stake.get("unit", 1) for key, price in prices.items()
    }


def test_prices_that_are_not_given_keep_the_games():
    assert F.replace(prices={"bite": 0}).bonus_payouts("12a", seat="S") == ()
    assert (
        F.replace(prices={"bite": 0}).bonus_payouts("12a", seat="S", dealt="12a")[0].payments["E"]
        == -4
    )
    assert (
        T.replace(prices={"bonus_set": 9})
        .bonus_payouts("1234f", seat="S", dealt="1234f")[0]
        .payments["E"]
        == -9
    )
    assert (
        F.replace(flat_kongs=True, prices={"concealed_kong": 3}).settle_kong("concealed", seat="S")[
            "E"
        ]
        == -3
    )
    assert (
        F.replace(flower_bite=False, prices={"flower_bite": 3}).bonus_payouts("26f", seat="S") == ()
    )
    assert [
        p.tiles for p in F.replace(flower_order="bamboo_third").bonus_payouts("347f", seat="W")
    ] == [(38, 41)]


def test_the_end_of_a_three_player_hand_follows_its_prices():
    rules = D.replace(unit=2, prices={"fly": 5, "losers": 3})
    won = score(rules, "123p[555p][222z][777z]99p 1g 1a | 9p south")
    assert rules.settle_flies({"E": 1}) == {"E": 20, "S": -10, "W": -10}
    assert rules.settle_losers(won, {"E": 6, "W": 2}) == {"E": 24, "S": 0, "W": -24}


def test_settings_merge_into_the_rules_that_they_start_from():
    base = F.replace(fan={"ping_wu": 2, "animal": 0}, payouts={1: [2, 1, 2]})
    settings = [
        ("fan.平胡", "3"),
        ("payouts.3", "5, 3, 5"),
        ("payouts.1", "[3,1,3]"),
        ("prices.kong", "1"),
        ("replaces.big_dragons", "dragon_pung,小三元"),
        ("replaces.small_winds", ""),
        ("bonus_tiles", "1234F"),
        ("any_wind", "on"),
    ]
    assert base.replace(**read_settings("malaysia4", settings)) == F.replace(
        fan={"ping_wu": 3, "animal": 0},
        payouts={1: [3, 1, 3], 3: [5, 3, 5]},
        prices={"kong": 1},
        replaces={"big_dragons": ["small_dragons", "dragon_pung"], "small_winds": []},
        bonus_tiles="1234f",
        any_wind=True,
    )
