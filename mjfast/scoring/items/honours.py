"""Items for winds and dragons."""

from mjfast.scoring.features import Circumstances, Features
from mjfast.scoring.items.definition import Scope, item
from mjfast.tiles import DRAGONS, WINDS, Tile


def _pair_and_pungs(hand: Features, honours: tuple[Tile, ...]) -> bool:
    """A pair of one of these, and pungs of just the others."""
    pair = hand.honour_pair
    return pair in honours and all(bool(hand.pungs_of(kind)) != (kind == pair) for kind in honours)


@item("Dragon pung", "each pung of dragons", Scope.PUNG)
def dragon_pung(hand: Features, win: Circumstances) -> int:
    return sum(map(hand.pungs_of, DRAGONS))


@item("Seat wind", "each pung of one's own wind", Scope.PUNG, any_wind="here, of any wind")
def seat_wind(hand: Features, win: Circumstances, *, any_wind: bool = False) -> int:
    return sum(map(hand.pungs_of, WINDS)) if any_wind else hand.pungs_of(win.seat_wind)


@item("Round wind", "each pung of the round's wind", Scope.PUNG)
def round_wind(hand: Features, win: Circumstances) -> int:
    return hand.pungs_of(win.round)


@item("East pung", "each pung of East, from any seat", Scope.PUNG)
def east_pung(hand: Features, win: Circumstances) -> int:
    return hand.pungs_of(WINDS[0])


@item("North pung", "each pung of North, from any seat", Scope.PUNG)
def north_pung(hand: Features, win: Circumstances) -> int:
    return hand.pungs_of(WINDS[3])


@item("Small three dragons", "pungs of two dragons and a pair of the third")
def small_dragons(hand: Features, win: Circumstances) -> bool:
    return _pair_and_pungs(hand, DRAGONS)


@item("Big three dragons", "pungs of all three dragons")
def big_dragons(hand: Features, win: Circumstances) -> bool:
    return all(map(hand.pungs_of, DRAGONS))


@item("Small four winds", "pungs of three winds and a pair of the fourth")
def small_winds(hand: Features, win: Circumstances) -> bool:
    return _pair_and_pungs(hand, WINDS)


@item("Big four winds", "pungs of all four winds")
def big_winds(hand: Features, win: Circumstances) -> bool:
    return all(map(hand.pungs_of, WINDS))


@item("All honours", "winds and dragons only")
def all_honours(hand: Features, win: Circumstances) -> bool:
    return hand.suits == 0
