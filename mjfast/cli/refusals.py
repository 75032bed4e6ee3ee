"""Why ``play`` did not make a move, in traditional and in simplified Chinese."""

from __future__ import annotations

from mjfast.cli.language import Names
from mjfast.errors import HandError
from mjfast.table import IllegalActionError

_BY_RULE = {
    "hand_over": ("這一局已經結束", "这一局已经结束"),
    "no_move": ("沒有可以收回的一步", "没有可以收回的一步"),
    "not_your_turn": ("還沒輪到你", "还没轮到你"),
    "answer_first": ("有人打出一張牌，請先吃、碰或過", "有人打出一张牌，请先吃、碰或过"),
    "nothing_offered": ("現在沒有牌可以吃、碰或過", "现在没有牌可以吃、碰或过"),
    "missing_tiles": ("手上沒有這些牌", "手上没有这些牌"),
    "wrong_tile": ("這一組沒有剛打出的那張牌", "这一组没有刚打出的那张牌"),
    "incomplete_hand": ("還沒有成胡", "还没有成胡"),
    "minimum": ("番數不夠起胡", "番数不够起胡"),
    "draw_first": ("吃或碰之後必須打牌", "吃或碰之后必须打牌"),
    "empty_wall": ("已經沒有牌可以補", "已经没有牌可以补"),
    "chow_from": ("只能吃規定的那一家", "只能吃规定的那一家"),
    "robbing": ("槓的那張牌只能搶來胡", "杠的那张牌只能抢来胡"),
    "concealed_kong": ("這手牌不能搶暗槓", "这手牌不能抢暗杠"),
    "passed_win": ("過水了，要先打出一張不能胡的牌", "过水了，要先打出一张不能胡的牌"),
    "passed_tile": ("這一巡已經放過這張牌", "这一巡已经放过这张牌"),
    "discarded_tile": ("上一巡自己打過這張牌", "上一巡自己打过这张牌"),
    "fly_discard": ("手上全是飛才能打飛", "手上全是飞才能打飞"),
    "fly_claim": ("打出的飛不能拿", "打出的飞不能拿"),
    "fly_in_kong": ("槓不能用飛", "杠不能用飞"),
    "two_fly_pung": ("用兩張飛碰只能用來胡", "用两张飞碰只能用来胡"),
    "fifth_copy": ("飛不能當第五張", "飞不能当第五张"),
    "tiles": ("飛不能代替這副牌裡沒有的牌", "飞不能代替这副牌里没有的牌"),
    "fly_as_bonus": ("這個規則不能補飛", "这个规则不能补飞"),
    "declare_ready": ("這個規則沒有報聽", "这个规则没有报听"),
    "not_ready": ("打這張之後沒有聽牌", "打这张之后没有听牌"),
    "locked": ("報聽之後只能胡，或打出摸到的牌", "报听之后只能胡，或打出摸到的牌"),
    "kong_from_left": ("不能槓上家打的牌", "不能杠上家打的牌"),
    "win_after_exposed_kong": ("明槓補的牌不能胡", "明杠补的牌不能胡"),
    "swap_calling": ("吃碰之後不能打出能組成同一組的牌", "吃碰之后不能打出能组成同一组的牌"),
    "last_discard_claims": ("最後打出的一張只能胡", "最后打出的一张只能胡"),
}


def reason_for(names: Names, error: HandError | IllegalActionError) -> str:
    if names.in_english or not isinstance(error, IllegalActionError):
        return str(error)
    return _BY_RULE[error.rule][names.language == "zh-Hans"]
