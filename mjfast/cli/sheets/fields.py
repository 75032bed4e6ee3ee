"""What a column can say about its row, and the names by which it is known."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from mjfast.cli.sheets import cells
from mjfast.cli.sheets.rows import HAND_NAMES, key_of


class Field(NamedTuple):
    read: Callable[[Any], Any]
    other_names: str = ""  # traditional characters stand for the simplified ones too


FIELDS = {
    "melds": Field(
        cells.read_melds, "meld sets declared exposed 副露 吃碰 吃碰槓 明牌 鳴牌 鸣牌 吃 碰 明槓"
    ),
    "concealed_kongs": Field(cells.read_concealed_kongs, "concealed_kong 暗槓"),
    "bonus": Field(
        cells.read_bonus, "bonus_tiles flowers flower seasons animals faces 花 花牌 補花 動物"
    ),
    "draw": Field(cells.read_tile, "drawn drawn_tile draw_tile 摸牌 進張 进張"),
    "win": Field(cells.read_winning_tile, "win_tile winning_tile 胡牌 和牌 胡張"),
    "seen": Field(cells.read_tiles, "已見"),
    "seat": Field(cells.read_wind, "seat_wind 座位 門風 自風"),
    "round": Field(cells.read_wind, "round_wind prevailing_wind 圈風 場風"),
    "door": Field(cells.read_wind, "開門 开門"),
    "shooter": Field(cells.read_shooter, "discarder 放槍 放銃 放炮 點炮 点炮 放槍者 放銃者 放炮者"),
    "fed_by": Field(cells.read_winds),
    "self_draw": Field(cells.read_self_draw, "self_drawn tsumo zimo 自摸"),
    "kong_replacement": Field(cells.read_switch, "槓上開花 槓上开花"),
    "bonus_replacement": Field(cells.read_switch),
    "double_kong": Field(cells.read_switch),
    "robbed_kong": Field(cells.read_switch, "搶槓"),
    "robbed_flower": Field(cells.read_switch),
    "last_tile": Field(cells.read_switch, "海底"),
    "first_turn": Field(cells.read_switch),
    "fresh_tile": Field(cells.read_switch),
    "ready": Field(cells.read_word),
    "streak": Field(cells.read_number, "連莊 連莊數"),
    "laid_flies": Field(cells.read_number),
    "draws_left": Field(cells.read_number),
    "draws": Field(cells.read_number),
    "extra": Field(cells.read_extra),
    "rules": Field(cells.read_name),
}
ADDED_UP = ("melds", "concealed_kongs", "bonus")  # so that each may have several columns
PARTS_OF_A_HAND = (*ADDED_UP, "draw", "win")


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(key_of, names.split()))


_BY_KEY = {key: name for name, f in FIELDS.items() for key in _keys(f"{name} {f.other_names}")}
_BY_KEY |= dict.fromkeys(HAND_NAMES, "hand")

# These hold a seat in some sheets, and a person's name in others.
WINNERS = _keys("winner 贏家 胡牌者 和牌者 胡家")
# Whatever these hold, they change no answer: remarks, and the answers of an earlier run.
REMARKS = _keys(
    "name names note notes comment comments remark remarks memo date time 姓名 名字 備註 日期 時間 "
    "error discard useful waits goal_discard under_minimum meets_minimum shanten outs fan "
    "uncapped_fan goal_shanten win_chance points detours limit_hands reading readings goal "
    "gain_e gain_s gain_w gain_n wait_fan"
)
# In these, 0 and 1 are numbers and no switches.
COUNTERS = _keys(
    "id index unnamed:0 n no number row line hand# hand_id hand_number game game_id table turn "
    "match tai score count 序號 編號 编號 局 局數 桌 桌號 台 台數 番 番數"
)
# Parts of a name that say that its column may count: whatever it holds, and if it holds numbers.
LIKE_A_FIELD = re.compile("stre+a?k|honba|renchan|repeats|^连$|[连拉]庄|flower|花牌|[补正]花|自摸")
LIKE_A_SEAT = re.compile("seat|wind$|座|[门圈场]风|花")


def field_named(name: str) -> str | None:
    """The field of a column of this name. A question, such as isTsumo or 是否自摸, names it too."""
    key = key_of(name)
    return _BY_KEY.get(key) or _BY_KEY.get(key.removeprefix("is").removeprefix("是否"))
