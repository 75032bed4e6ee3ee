"""Items for the shape, suits and sets of a hand."""

from mjfast.scoring.features import Circumstances, Features
from mjfast.scoring.items.definition import Item, item
from mjfast.tiles import DRAGONS


def _shape(shape: str, name: str, condition: str) -> Item:
    return item(name, condition)(lambda hand, win: hand.shape == shape)


seven_pairs = _shape("seven_pairs", "Seven pairs", "seven pairs")
eight_pairs = _shape("eight_pairs", "Eight pairs", "seven pairs and a triplet")
thirteen_wonders = _shape(
    "thirteen_wonders", "Thirteen wonders", "every 1, 9 and honour, one of them doubled"
)
sixteen_unrelated = _shape(
    "sixteen_unrelated",
    "Sixteen unrelated",
    "the seven honours and three tiles of each suit at least three apart, one of them doubled",
)


@item("Half flush", "one suit and honours")
def half_flush(hand: Features, win: Circumstances) -> bool:
    return hand.suits == 1 and hand.has_honours


@item("Full flush", "one suit, and no honour")
def full_flush(hand: Features, win: Circumstances) -> bool:
    return hand.suits == 1 and not hand.has_honours


@item("All green", "only 2, 3, 4, 6 and 8 of bamboo, and Green")
def all_green(hand: Features, win: Circumstances) -> bool:
    return not hand.not_green


@item("Nine gates", "a concealed 1112345678999, and any tile of the suit")
def nine_gates(hand: Features, win: Circumstances) -> bool:
    return hand.nine_gates


@item("All pungs", "every set a pung or a kong")
def all_pungs(hand: Features, win: Circumstances) -> bool:
    return hand.pungs > 0 and not hand.chows


@item("Half terminals", "all pungs, of 1s or 9s and of honours")
def half_terminals(hand: Features, win: Circumstances) -> bool:
    return not hand.has_simples and hand.pungs > 0 and hand.suits > 0 and hand.has_honours


@item("All terminals", "1s and 9s only")
def all_terminals(hand: Features, win: Circumstances) -> bool:
    return not (hand.has_simples or hand.has_honours)


@item("Four kongs", "four kongs or more")
def four_kongs(hand: Features, win: Circumstances) -> bool:
    return hand.kongs >= 4


def _concealed_pungs(number: int, word: str) -> Item:
    def test(hand: Features, win: Circumstances) -> bool:
        return hand.unclaimed_pungs - (hand.won_in_pung and not win.self_draw) >= number

    condition = f"{word} pungs or kongs, none claimed or finished by a discard"
    return item(f"{word.title()} concealed pungs", condition)(test)


three_concealed_pungs = _concealed_pungs(3, "three")
four_concealed_pungs = _concealed_pungs(4, "four")
five_concealed_pungs = _concealed_pungs(5, "five")


@item("Hidden treasure", "every set a concealed pung, self-drawn")
def hidden_treasure(hand: Features, win: Circumstances) -> int:
    return win.self_draw and not hand.claimed and all_pungs.times(hand, win)


@item("Chow hand", "every set a chow, with any pair")
def chow_hand(hand: Features, win: Circumstances) -> bool:
    return hand.chows > 0 and not hand.pungs


@item("All chows", "every set a chow, with a pair that is no honour")
def all_chows(hand: Features, win: Circumstances) -> int:
    return chow_hand.times(hand, win) and not hand.has_honours


@item(
    "Ping hu",
    "every set a chow, no honour and no flower, won on a discard with a two-sided chow wait",
    reads_wait=True,
    ping_hu_honours="here, the pair may be honours",
    ping_hu_any_wait="here, on any wait",
)
def ping_hu(
    hand: Features,
    win: Circumstances,
    *,
    ping_hu_honours: bool = False,
    ping_hu_any_wait: bool = False,
) -> bool:
    return (
        hand.chows > 0
        and not (hand.pungs or win.self_draw or win.has_bonus)
        and (ping_hu_honours or not hand.has_honours)
        and (ping_hu_any_wait or (hand.two_sided and hand.waits > 1))
    )


def _pair_is_valued(hand: Features, win: Circumstances) -> bool:
    pair = hand.honour_pair
    return pair in DRAGONS or pair == win.seat_wind or pair == win.round


def _is_ping_wu(hand: Features, win: Circumstances, *, all_claimed: bool, any_wait: bool) -> bool:
    return (
        not hand.pungs
        and hand.chows > (0 if all_claimed else hand.claimed)
        and not (hand.honour_pair and _pair_is_valued(hand, win))
        and (any_wait or win.self_draw or hand.waits > 1)
    )


@item(
    "Ping wu",
    "every set a chow, not all claimed; a pair that is no dragon, seat wind or round wind; no "
    "bonus tile; and, on a discard, a wait of two kinds or more",
    reads_wait=True,
    ping_wu_all_claimed="here, all may be claimed",
)
def ping_wu(hand: Features, win: Circumstances, *, ping_wu_all_claimed: bool = False) -> bool:
    return not win.has_bonus and _is_ping_wu(
        hand, win, all_claimed=ping_wu_all_claimed, any_wait=False
    )


@item(
    "Lesser ping wu",
    "ping wu, but holding a bonus tile",
    reads_wait=True,
    lesser_ping_wu_any_wait="here, on any wait",
)
def lesser_ping_wu(
    hand: Features,
    win: Circumstances,
    *,
    ping_wu_all_claimed: bool = False,
    lesser_ping_wu_any_wait: bool = False,
) -> bool:
    return win.has_bonus and _is_ping_wu(
        hand, win, all_claimed=ping_wu_all_claimed, any_wait=lesser_ping_wu_any_wait
    )


@item("Full flush bonus", "a full flush with all pungs or ping wu; adds to both", reads_wait=True)
def full_flush_bonus(
    hand: Features, win: Circumstances, *, ping_wu_all_claimed: bool = False
) -> int:
    return full_flush.times(hand, win) and (
        all_pungs.times(hand, win)
        or ping_wu.times(hand, win, ping_wu_all_claimed=ping_wu_all_claimed)
    )
