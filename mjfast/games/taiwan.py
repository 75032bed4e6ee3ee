"""Taiwanese mahjong: four players, sixteen tiles each, and a price for each tai."""

from mjfast._util.limits import MOST_STAKE
from mjfast.games import shared
from mjfast.games.definition import Game, ItemValue, Options, Play, Scoring
from mjfast.games.house_rules import Choice, Number, Switch
from mjfast.games.prices import Prices, Shares

_HOUSE_RULES = {
    "eight_pairs": shared.pairs_shape("seven pairs and a triplet"),
    "sixteen_unrelated": Switch(False, "allows sixteen unrelated"),
    **shared.wall(flies=0),
    **shared.winning(minimum=0, limit=None),
    "base": Number(30, 0, MOST_STAKE, "the fixed part of a payment"),
    "per_tai": Number(10, 0, MOST_STAKE, "the price of a tai"),
    **shared.payments(),
    **shared.flowers_and_winds(bonus_tiles="12345678f"),
    "ping_hu_honours": Switch(False, "lets ping hu have a pair of honours"),
    "ping_hu_any_wait": Switch(False, "lets ping hu be won on any wait"),
    **shared.MOVES,
    "passed_win": Choice(
        ("all", "discards"), 'the wins that passing a win bars; "discards" leaves self-draws open'
    ),
    "added_kong_lifts_pass": Switch(False, "an added kong ends the bar of a passed win"),
}

_WIND_PUNGS = ("round_wind", "seat_wind")
_FLOWER_TAI = ("seat_flower", "flower_set")
_CONCEALED_AND_DRAWN = ("concealed", "self_draw", "concealed_self_draw")
_PART_OF_A_SHAPE = ("concealed", "concealed_self_draw", "single_wait")

_ITEMS = (
    ItemValue("self_draw", "自摸", 1),
    ItemValue("concealed", "門清", 1),
    ItemValue("concealed_self_draw", "門清自摸", 3, ("self_draw", "concealed")),
    ItemValue("round_wind", "圈風", 1, unless="any_wind"),
    ItemValue("seat_wind", "門風", 1),
    ItemValue("dragon_pung", "三元牌", 1),
    ItemValue("seat_flower", "正花", 1),
    ItemValue("flower_set", "花槓", 2, absorbs={"seat_flower": 1}, unless="any_flower"),
    ItemValue("single_wait", "獨聽", 1),
    ItemValue("robbed_kong", "搶槓", 1),
    ItemValue("replacement", "槓上開花", 1),
    ItemValue("last_tile", "海底撈月", 1, chinese_on_discard="河底撈魚"),
    ItemValue("all_claimed_self_draw", "半求人", 1),
    ItemValue("all_claimed", "全求人", 2, ("single_wait",)),
    ItemValue("ping_hu", "平胡", 2),
    ItemValue("three_concealed_pungs", "三暗刻", 2),
    ItemValue("four_concealed_pungs", "四暗刻", 5, ("three_concealed_pungs",)),
    ItemValue(
        "five_concealed_pungs",
        "五暗刻",
        8,
        ("three_concealed_pungs", "four_concealed_pungs"),
    ),
    ItemValue("all_pungs", "碰碰胡", 4),
    ItemValue("half_flush", "混一色", 4),
    ItemValue("small_dragons", "小三元", 4, ("dragon_pung",)),
    ItemValue("full_flush", "清一色", 8),
    ItemValue("big_dragons", "大三元", 8, ("dragon_pung",)),
    ItemValue("small_winds", "小四喜", 8, _WIND_PUNGS),
    ItemValue("eight_pairs", "嚦咕嚦咕", 8, _PART_OF_A_SHAPE, house_rule="eight_pairs"),
    ItemValue("sixteen_unrelated", "十六不搭", 8, _PART_OF_A_SHAPE, house_rule="sixteen_unrelated"),
    ItemValue("eight_flowers", "八仙過海", 8, _FLOWER_TAI),
    ItemValue("robbed_flower", "七搶一", 8, _FLOWER_TAI),
    ItemValue("all_honours", "字一色", 16, ("all_pungs",)),
    ItemValue("big_winds", "大四喜", 16, _WIND_PUNGS),
    ItemValue("humanly", "人胡", 16, ("concealed",)),
    ItemValue("earthly", "地胡", 16, _CONCEALED_AND_DRAWN),
    ItemValue("heavenly", "天胡", 24, (*_CONCEALED_AND_DRAWN, "single_wait", "replacement")),
    *shared.ready_items("zh-Hant"),
)


def _prices(options: Options) -> Prices:
    return Prices(
        win=options["base"],
        per_fan=options["per_tai"],
        shares=Shares(shooter=1, other=0, self_draw=1),
        dealer_tai=True,
    )


TAIWAN = Game(
    name="taiwan",
    hand_size=17,
    shapes=("standard", "eight_pairs", "sixteen_unrelated"),
    house_rules=_HOUSE_RULES,
    scoring=Scoring(_ITEMS, dead_waits=True),
    prices=_prices,
    play=Play(
        dice=3,
        undrawn=16,
        passed_win_bars_every_win=True,
        passed_tile_bars_pung=True,
        robbed_flower="whenever",
        claim_ends_first_turn=True,
        kong_ends_first_turn=True,
    ),
)
