"""Items for how the hand was won."""

from collections.abc import Mapping

from mjfast._util.frozen import FrozenMap
from mjfast.scoring.circumstances import READY
from mjfast.scoring.features import Circumstances, Features
from mjfast.scoring.items.definition import Item, item
from mjfast.scoring.seats import DEALER


@item("Self-draw", "the winning tile came from the wall")
def self_draw(hand: Features, win: Circumstances) -> bool:
    return win.self_draw


@item("Concealed", "no claimed set")
def concealed(hand: Features, win: Circumstances) -> bool:
    return not hand.claimed


@item("Concealed self-draw", "no claimed set, and self-drawn")
def concealed_self_draw(hand: Features, win: Circumstances) -> bool:
    return win.self_draw and not hand.claimed


def _every_set_is_claimed(hand: Features) -> bool:
    return 4 <= hand.claimed == hand.chows + hand.pungs


@item("All claimed", "every set claimed, and the pair from a discard")
def all_claimed(hand: Features, win: Circumstances) -> bool:
    return _every_set_is_claimed(hand) and not win.self_draw


@item("All claimed, self-drawn", "every set claimed, and the pair self-drawn")
def all_claimed_self_draw(hand: Features, win: Circumstances) -> bool:
    return _every_set_is_claimed(hand) and win.self_draw


@item("Single wait", "only one kind would have completed the hand", reads_wait=True)
def single_wait(hand: Features, win: Circumstances) -> bool:
    return hand.waits == 1


@item("Robbed kong", "won on the tile of another player's kong")
def robbed_kong(hand: Features, win: Circumstances) -> bool:
    return win.robbed_kong


@item("Kong replacement", "won on the replacement for a kong")
def kong_replacement(hand: Features, win: Circumstances) -> bool:
    return win.kong_replacement


@item("Bonus replacement", "won on the replacement for a bonus tile")
def bonus_replacement(hand: Features, win: Circumstances) -> bool:
    return win.bonus_replacement


@item("Replacement", "won on the replacement for a kong or a flower")
def replacement(hand: Features, win: Circumstances) -> bool:
    return win.kong_replacement or win.bonus_replacement


@item("Double kong", "won on the replacement for two kongs in a row")
def double_kong(hand: Features, win: Circumstances) -> bool:
    return win.double_kong


@item("Last tile", "won on the last draw or the last discard")
def last_tile(hand: Features, win: Circumstances) -> bool:
    return win.last_tile


@item("Last tile", "a self-draw of the wall's last tile")
def last_draw(hand: Features, win: Circumstances) -> bool:
    return win.last_tile and win.self_draw


@item("Last tile", "a self-draw of the last tile in play, not as a replacement")
def last_plain_draw(hand: Features, win: Circumstances) -> int:
    return last_draw.times(hand, win) and not replacement.times(hand, win)


@item("Last discard", "won on the last discard")
def last_discard(hand: Features, win: Circumstances) -> bool:
    return win.last_tile and not win.self_draw


def _ready(level: str, name: str, condition: str) -> Item:
    def test(hand: Features, win: Circumstances, *, fan: Mapping[str, int] = FrozenMap({})) -> bool:
        # An early announcement that the table does not value counts as the next one down.
        reached = READY[: READY.index(win.ready) + 1] if win.ready else ()
        return [each for each in reached if fan.get(f"{each}_ready") != 0][-1:] == [level]

    return item(name, condition)(test)


declared_ready = _ready("declared", "Declared ready", "the hand was announced as ready")
earthly_ready = _ready(
    "earthly",
    "Earthly ready",
    "announced among the table's first eight discards, before any claim or kong",
)
heavenly_ready = _ready("heavenly", "Heavenly ready", "announced on the dealer's first discard")


def _at_first_chance(hand: Features, win: Circumstances) -> bool:
    """After a kong, the hand is no longer the one that was dealt or first drawn to."""
    return win.first_turn and not hand.kongs


@item("Heavenly hand", "the dealer, as dealt")
def heavenly(hand: Features, win: Circumstances) -> bool:
    return _at_first_chance(hand, win) and win.seat == DEALER


@item("Earthly hand", "a non-dealer's first draw, before any claim")
def earthly(hand: Features, win: Circumstances) -> bool:
    return _at_first_chance(hand, win) and win.seat != DEALER and win.self_draw


@item("Humanly hand", "a non-dealer, on a discard before their first draw and before any claim")
def humanly(hand: Features, win: Circumstances) -> bool:
    return win.first_turn and not win.self_draw


@item(
    "Earthly hand",
    "a non-dealer, on the dealer's first discard or their own first draw",
)
def earthly_either_way(hand: Features, win: Circumstances) -> bool:
    return _at_first_chance(hand, win) and win.seat != DEALER


@item(
    "First tile",
    "the dealer as dealt, or another on the dealer's first discard or their own first draw",
)
def first_tile(hand: Features, win: Circumstances) -> bool:
    return _at_first_chance(hand, win)
