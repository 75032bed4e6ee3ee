"""Malaysian three-player mahjong: thirteen tiles each, one suit, and four Fly."""

from mjfast.games import shared
from mjfast.games.definition import LIMIT, Game, ItemValue, Options, Play, Scoring
from mjfast.games.house_rules import Choice, Switch
from mjfast.games.prices import Prices, Shares
from mjfast.tiles import ANIMALS, DRAGONS, FACES, FLOWERS, SEASONS, TILES, WINDS

_DOTS = TILES[9:18]

_HOUSE_RULES = {
    **shared.fourteen_tile_shapes(seven_pairs="quads"),
    "north": Switch(True, "keeps the North wind in the wall"),
    **shared.wall(flies=4, tiles="123456789p1234567z"),
    **shared.winning(minimum=5, limit=10),
    "two_fly_pung": Choice(("always", "to_win"), "when a pung may be claimed with two Fly"),
    "chow_from": Choice(
        ("right", "left"),
        'whose discard may be chowed: East chows from South, or with "left" from West',
    ),
    "next_dealer": Choice(("winner", "rotate"), "who deals after a win"),
    "no_bonus": Switch(True, "makes a hand without a bonus tile a limit hand"),
    "fly_as_bonus": Switch(False, "lets a Fly be laid down like a flower, for 1 fan"),
    "unit": shared.UNIT,
    **shared.payments(
        win="a win of up to five fan",
        per_fan="each further fan",
        losers="each fan between the losers",
        fly="each Fly held at the end",
    ),
    **shared.flowers_and_winds(bonus_tiles="12345678f1234a1234g"),
    **shared.MOVES,
}

_ITEMS = (
    ItemValue("face", "人头", 1),
    ItemValue("animal", "动物", 1),
    ItemValue("seat_flower", "正花", 1),
    ItemValue("fourth_flower", "四号花", 1, unless="any_flower"),
    ItemValue("bonus_set", "一台花", 1),
    ItemValue("laid_fly", "飞", 1, house_rule="fly_as_bonus"),
    ItemValue("east_pung", "东风", 1, unless="any_wind"),
    ItemValue("north_pung", "北风", 1, house_rule="north", unless="any_wind"),
    ItemValue("seat_wind", "门风", 1),
    ItemValue("dragon_pung", "三元牌", 1),
    ItemValue("half_flush", "混一色", 1),
    ItemValue("all_chows", "平胡", 1),
    ItemValue("bonus_replacement", "花上", 1),
    ItemValue("kong_replacement", "杠上", 1),
    ItemValue("robbed_kong", "抢杠", 1),
    ItemValue("seven_pairs", "七对", 1, house_rule="seven_pairs"),
    ItemValue("all_pungs", "对对胡", 2),
    ItemValue("full_flush", "清一色", 3, ("half_flush",)),
    ItemValue("small_dragons", "小三元", 3, absorbs={"dragon_pung": 2}),
    ItemValue("four_flies", "四飞", LIMIT),
    # With no characters or bamboo in the wall, thirteen wonders always holds four Fly.
    ItemValue("thirteen_wonders", "十三幺", LIMIT, ("four_flies",), house_rule="thirteen_wonders"),
    ItemValue("nine_gates", "九莲宝灯", LIMIT),
    ItemValue("big_winds", "大四喜", LIMIT),
    ItemValue("small_winds", "小四喜", LIMIT),
    ItemValue("big_dragons", "大三元", LIMIT),
    ItemValue("four_kongs", "十八罗汉", LIMIT),
    ItemValue("four_concealed_pungs", "四暗刻", LIMIT),
    ItemValue("no_bonus", "无花", LIMIT, house_rule="no_bonus", disputed=True),
    ItemValue("first_tile", "天胡／地胡", LIMIT),
    ItemValue("last_tile", "海底捞月", LIMIT, variant="last_draw"),
    ItemValue("all_honours", "字一色", LIMIT),
    ItemValue("sixteen_bonus", "十六花", LIMIT),
    ItemValue("double_kong", "杠杠胡", LIMIT),
    *shared.ready_items("zh-Hans"),
)


def _prices(options: Options) -> Prices:
    return Prices(
        unit=options["unit"],
        win=100,
        fan_in_win=5,
        per_fan=20,
        shares=Shares(shooter=2, other=1, self_draw=2),
        kong=100,
        discarder_pays_kong=True,
        added_kong=50,
        concealed_kong=100,
        bonus_set=50,
        bonus_set_dealt=100,
        bonus_sets=(FLOWERS, SEASONS, ANIMALS, FACES),
        fly=50,
        losers=20,
        losers_minimum=5,
    )


MALAYSIA_3P = Game(
    name="malaysia3",
    hand_size=14,
    seats=("E", "S", "W"),
    kinds=_DOTS + WINDS + DRAGONS,
    optional_kinds={"north": WINDS[3]},
    shapes=("standard", "seven_pairs", "thirteen_wonders"),
    house_rules=_HOUSE_RULES,
    scoring=Scoring(_ITEMS, limit_hands_stand_alone=True),
    prices=_prices,
    play=Play(dice=2, first_turn_from_dealer=True, round_wind_moves=False),
)
