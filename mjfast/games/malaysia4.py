"""Malaysian four-player mahjong: thirteen tiles each, animals, and a double for each fan."""

from mjfast.games import shared
from mjfast.games.definition import LIMIT, Game, ItemValue, Options, Play, Scoring
from mjfast.games.house_rules import Choice, Switch
from mjfast.games.prices import PayingForAll, Prices, Shares
from mjfast.tiles import DRAGONS, TILES, WINDS

_HOUSE_RULES = {
    **shared.fourteen_tile_shapes(seven_pairs="off"),
    **shared.wall(flies=0),
    **shared.winning(minimum=1, limit=5),
    "unit": shared.UNIT,
    "payment": Choice(("all", "shooter"), "who pays for a win on a discard"),
    "false_win": Choice(("limit", "flat"), "a false win pays out a limit hand, or 5 to each"),
    "bao": Switch(True, "paying for all"),
    "wonders_paid_by_all": Switch(
        True, "thirteen wonders is paid as a self-draw, even on a discard"
    ),
    "flower_bite": Switch(True, "pays at once for one's own flower and season"),
    "concealed_self_draw": Switch(True, "scores a self-draw with no claimed set"),
    "dealer_double": Switch(False, "doubles what the dealer pays or collects for a win"),
    "flat_kongs": Switch(False, "pays a concealed kong 2, like the others"),
    **shared.payments(),
    **shared.flowers_and_winds(bonus_tiles="12345678f1234a"),
    "lesser_ping_wu_any_wait": Switch(False, "lets lesser ping wu be won on any wait"),
    "ping_wu_all_claimed": Switch(False, "lets ping wu have all four chows claimed"),
    **shared.MOVES,
}

_ITEMS = (
    ItemValue("animal", "动物", 1),
    ItemValue("all_animals", "四动物", 1),
    ItemValue("seat_flower", "正花", 1),
    ItemValue("flower_set", "一台花", 1, unless="any_flower"),
    ItemValue("dragon_pung", "三元牌", 1),
    ItemValue("seat_wind", "门风", 1),
    ItemValue("round_wind", "圈风", 1, unless="any_wind"),
    ItemValue("concealed_self_draw", "门清", 1, house_rule="concealed_self_draw", disputed=True),
    ItemValue("bonus_replacement", "花上", 1),
    ItemValue("kong_replacement", "杠上", 1),
    ItemValue("robbed_kong", "抢杠", 1),
    ItemValue("last_tile", "海底捞月", 1, variant="last_plain_draw"),
    ItemValue("lesser_ping_wu", "臭平胡", 1),
    ItemValue("small_dragons", "小三元", 1),
    ItemValue("all_pungs", "对对胡", 2),
    ItemValue("half_flush", "混一色", 2),
    ItemValue("half_terminals", "混幺九", 2),
    ItemValue("small_winds", "小四喜", 2),
    ItemValue("ping_wu", "平胡", 4),
    ItemValue("full_flush", "清一色", 4),
    ItemValue("full_flush_bonus", "清一色加番", 2),
    ItemValue("seven_pairs", "七对", 2, house_rule="seven_pairs"),
    ItemValue("big_dragons", "大三元", 10),
    ItemValue("double_kong", "杠杠胡", 10),
    ItemValue("thirteen_wonders", "十三幺", 13, house_rule="thirteen_wonders"),
    ItemValue("big_winds", "大四喜", LIMIT),
    ItemValue("all_honours", "字一色", LIMIT),
    ItemValue("all_terminals", "清幺九", LIMIT),
    ItemValue("four_kongs", "十八罗汉", LIMIT),
    ItemValue("hidden_treasure", "坎坎胡", LIMIT),
    ItemValue("nine_gates", "九莲宝灯", LIMIT),
    ItemValue("eight_flowers", "八仙过海", LIMIT),
    ItemValue("robbed_flower", "七抢一", LIMIT),
    ItemValue("heavenly", "天胡", LIMIT),
    ItemValue("earthly", "地胡", LIMIT, variant="earthly_either_way"),
    *shared.ready_items("zh-Hans"),
)

_SUITS = (TILES[0:9], TILES[9:18], TILES[18:27])
_TERMINALS = tuple(tile for suit in _SUITS for tile in (suit[0], suit[-1]))
_PAYING_FOR_ALL = PayingForAll(
    last_pungs={"third_dragon": DRAGONS, "fourth_wind": WINDS},
    hands={"full_flush": _SUITS, "all_terminals": (_TERMINALS,)},
    warning_sets=3,
    fresh_tile_draws=5,
)
_SHARES = {
    "all": Shares(shooter=2, other=1, self_draw=2),
    "shooter": Shares(shooter=4, other=0, self_draw=2),
}


def _prices(options: Options) -> Prices:
    return Prices(
        unit=options["unit"],
        win=1,
        fan_in_win=1,
        fan_doubles=True,
        shares=_SHARES[options["payment"]],
        shapes_paid_as_self_draw=("thirteen_wonders",) if options["wonders_paid_by_all"] else (),
        paying_for_all=_PAYING_FOR_ALL if options["bao"] else None,
        dealer_factor=2 if options["dealer_double"] else 1,
        kong=2,
        added_kong=2,
        concealed_kong=2 if options["flat_kongs"] else 4,
        bite=2,
        bite_dealt=4,
        all_animals=4,
        all_animals_dealt=4,
        flower_bite=2,
        flower_bite_dealt=4,
        has_flower_bite=options["flower_bite"],
        bonus_set=4,
        bonus_set_dealt=4,
        false_win=5 if options["false_win"] == "flat" else None,
        false_win_pays_limit=True,
        punishes_miscounts=True,
    )


MALAYSIA_4P = Game(
    name="malaysia4",
    hand_size=14,
    shapes=("standard", "seven_pairs", "thirteen_wonders"),
    house_rules=_HOUSE_RULES,
    scoring=Scoring(_ITEMS),
    prices=_prices,
    play=Play(
        dice=2,
        undrawn=15,
        dice_choose_dealer=True,
        shapes_that_win_first=("thirteen_wonders",),
        shapes_that_rob_concealed_kongs=("thirteen_wonders",),
        passed_tile_bars_pung=True,
        passed_tile_bars_win=True,
        own_discard_is_barred=True,
        first_turn_from_dealer=True,
        payments_that_pass_a_drawn_deal=(
            "kong",
            "added_kong",
            "concealed_kong",
            "bite",
            "flower_bite",
        ),
    ),
)
