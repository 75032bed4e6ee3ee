"""How a hand was won, and which circumstances conflict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import getitem
from typing import TYPE_CHECKING, Any, NamedTuple

from mjfast._fan import FIELDS
from mjfast._util.arguments import read_flag, whole_number
from mjfast._util.frozen import FrozenMap
from mjfast._util.limits import MOST_FAN, MOST_OWN_ITEMS, MOST_STREAK
from mjfast._util.quoting import quoted
from mjfast.errors import ScoreError
from mjfast.games.own_items import is_label
from mjfast.hand import copies_among
from mjfast.scoring import seats
from mjfast.scoring.seats import DEALER
from mjfast.tiles import FLY, SEATS, TILES, Tile

if TYPE_CHECKING:
    from mjfast.games.rules import Rules
    from mjfast.hand import Hand


NO_EXTRA = FrozenMap[str, int]({})
READY = ("declared", "earthly", "heavenly")  # Each is earlier than the one before.


class Situation(NamedTuple):
    """The one list of a win's circumstances. Make and change it by keyword."""

    seat: str = DEALER
    round: str = DEALER
    self_draw: bool = False
    kong_replacement: bool = False
    bonus_replacement: bool = False
    robbed_kong: bool = False
    last_tile: bool = False
    first_turn: bool = False
    double_kong: bool = False
    laid_flies: int = 0
    door: str = DEALER
    ready: str | None = None
    # Only for a win without a shape.
    robbed_flower: bool = False
    # These follow from the hand and the rest, so a `Score` leaves them out.
    flies: int = 0  # Concealed and in sets.
    seat_wind: str = DEALER
    bonus: tuple[Tile, ...] = ()


# What `score` takes, and the switches among them.
STATED = Situation._fields[: Situation._fields.index("robbed_flower")]
_UNSTATED = {name: Situation._field_defaults[name] for name in STATED}
FLAGS = tuple(name for name in STATED if _UNSTATED[name] is False)
# The values of each field but the bonus tiles, as the kernels number them.
VALUES: dict[str, Sequence[Any]] = {
    **dict.fromkeys(Situation._fields[:-1], (False, True)),
    **dict.fromkeys(("seat", "round", "door", "seat_wind"), SEATS),
    **dict.fromkeys(("flies", "laid_flies"), range(16)),
    "ready": (None, *READY),
}
_BITS = [
    {value: number << FIELDS[name][0] for number, value in enumerate(values)}
    for name, values in VALUES.items()
]
_BONUS_BITS = {tile: 1 << at for at, tile in enumerate(TILES[FLY + 1 :], FIELDS["bonus"][0])}


def pack(win: Situation) -> int:
    """The situation as the kernels take it."""
    return sum(map(_BONUS_BITS.__getitem__, win.bonus), _pack_all_but_bonus(win[:-1]))


@lru_cache(maxsize=1024)
def _pack_all_but_bonus(fields: tuple[object, ...]) -> int:
    return sum(map(getitem, _BITS, fields))


def unpack(word: int, name: str) -> Any:
    """One circumstance of a packed situation."""
    at, bits = FIELDS[name]
    return VALUES[name][word >> at & (1 << bits) - 1]


def read_count(value: int, role: str, most: int = MOST_STREAK) -> int:
    """`value` as a whole number from 0 to `most`. Nothing counts higher than a streak."""
    return whole_number(role, value, 0, most, ScoreError)


def copies_held(hand: Hand, tile: Tile) -> int:
    """Physical copies of a playing tile, declared sets included."""
    return copies_among(hand.counts, hand.melds, tile)


def stated_in(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The circumstances among a call's arguments, or a score's fields, that are not the default."""
    return {
        name: value
        for name, default in _UNSTATED.items()
        if (value := arguments.get(name, default)) is not default
    }


def situation_of(rules: Rules, hand: Hand, **stated: Any) -> Situation:
    """Check what a caller says of a win: any of STATED."""
    for name, value in stated.items():
        if value is not _UNSTATED[name] and (value is not True or name not in FLAGS):
            stated[name] = _read(rules, name, value)
    wind = stated.get("seat", DEALER)
    if stated.get("door", DEALER) != DEALER:
        wind = seats.seat_wind(rules, wind, stated["door"])
    win = Situation(bonus=hand.bonus, flies=copies_held(hand, FLY), seat_wind=wind, **stated)
    if win.laid_flies:
        _check_laid_flies(rules, win.flies, win.laid_flies)
    if win.double_kong:
        win = win._replace(kong_replacement=True)
    if win.kong_replacement or win.bonus_replacement:
        _check_replacement(hand, win)
    if win.robbed_kong:
        if win.self_draw:
            raise ScoreError("robbed_kong conflicts with self_draw: the tile is another player's")
        if win.last_tile:
            raise ScoreError("robbed_kong conflicts with last_tile: no kong is made that late")
    if win.first_turn:
        _check_first_turn(hand, win)
    if win.ready is not None:
        _check_ready(rules, hand, win)
    return win


def _read(rules: Rules, name: str, value: Any) -> Any:
    if name in ("seat", "round"):
        return seats.read_seat(rules, value, name)
    if name == "door":
        return seats.read_door(rules, value)
    if name == "laid_flies":
        return read_count(value, name)
    return read_flag(value, name) if name in FLAGS else value


def read_extra(extra: Mapping[str, int] | None) -> FrozenMap[str, int]:
    """The fan that only the players saw, by name; none of it 0."""
    if extra is None or extra is NO_EXTRA:
        return NO_EXTRA
    if not isinstance(extra, Mapping) or not all(isinstance(name, str) for name in extra):
        raise TypeError(f"extra maps names to fan, as in {{'first_hand': 1}}, not {quoted(extra)}")
    if len(extra) > MOST_OWN_ITEMS:
        raise ScoreError(f"extra has at most {MOST_OWN_ITEMS} entries, not {len(extra):,}")
    for name in extra:
        if not is_label(name):
            raise ScoreError(f"a name in extra must be a short line of text, not {quoted(name)}")
    counted = {name: read_count(fan, f"extra[{name!r}]", MOST_FAN) for name, fan in extra.items()}
    return FrozenMap({name: fan for name, fan in counted.items() if fan})


def not_the_marked_tile(win: Tile, marked: int) -> ScoreError:
    """The error for a `win` other than the tile that the text sets apart."""
    return ScoreError(f"win is {win}, but the hand has {Tile(marked)} after its +")


def check_winning_tile(hand: Hand, tile: Tile, win: Situation) -> None:
    if tile > FLY:
        raise ScoreError(
            f"the winning tile cannot be the bonus tile {tile}; "
            "for a win without a shape, use score_instant"
        )
    if not hand.counts[tile]:
        raise ScoreError(f"the winning tile {tile} is not among the concealed tiles of {hand}")
    if tile == FLY and not win.self_draw:
        raise ScoreError("a win on a Fly needs self_draw: nobody may claim a Fly")
    if win.robbed_kong and copies_held(hand, tile) > 1:
        raise ScoreError(
            f"robbed_kong conflicts with holding another {tile}: the kong has the other three"
        )


def _check_laid_flies(rules: Rules, held: int, laid: int) -> None:
    if not rules.options.get("fly_as_bonus"):
        raise ScoreError("laid_flies needs the three-player house rule fly_as_bonus")
    if held + laid > (flies := rules.options["flies"]):
        raise ScoreError(f"{laid} Fly laid down and {held} in the hand, but the wall has {flies}")


def _check_replacement(hand: Hand, win: Situation) -> None:
    kong_flag = "double_kong" if win.double_kong else "kong_replacement"
    if win.kong_replacement and win.bonus_replacement:
        raise ScoreError(
            f"{kong_flag} conflicts with bonus_replacement: give the one that the winning tile "
            "itself was drawn for"
        )
    if not win.self_draw:
        flag = kong_flag if win.kong_replacement else "bonus_replacement"
        raise ScoreError(f"{flag} needs self_draw: a replacement is drawn from the wall")
    if win.bonus_replacement and not (win.bonus or win.laid_flies):
        raise ScoreError("bonus_replacement needs a bonus tile in the hand")
    kongs = sum(meld.kind == "kong" for meld in hand.melds)
    if win.kong_replacement and kongs < 1 + win.double_kong:
        needed = "two declared kongs" if win.double_kong else "a declared kong"
        raise ScoreError(f"{kong_flag} needs {needed}, but the hand has {kongs}")


def _check_ready(rules: Rules, hand: Hand, win: Situation) -> None:
    if not isinstance(win.ready, str) or win.ready not in READY:
        wrong = ScoreError if isinstance(win.ready, str) else TypeError
        raise wrong(f"ready is one of {', '.join(map(repr, READY))}, not {quoted(win.ready)}")
    if not rules.options["declare_ready"]:
        raise ScoreError("ready needs the house rule declare_ready")
    if win.first_turn:
        raise ScoreError("ready conflicts with first_turn: a ready hand is announced on a discard")
    if win.ready == "heavenly" and win.seat != DEALER:
        raise ScoreError(f"ready='heavenly' is the dealer's first discard, and {win.seat} won")
    claimed = [meld for meld in hand.melds if not meld.concealed]
    if win.ready != "declared" and claimed:
        raise ScoreError(f"ready={win.ready!r} conflicts with the claimed set {claimed[0]}")


def _check_first_turn(hand: Hand, win: Situation) -> None:
    for meld in hand.melds:
        if not meld.concealed:
            raise ScoreError(f"first_turn conflicts with the claimed set {meld}")
    if win.last_tile or win.robbed_kong:
        flag = "last_tile" if win.last_tile else "robbed_kong"
        raise ScoreError(f"first_turn conflicts with {flag}")
    if not win.self_draw and win.seat == DEALER:
        raise ScoreError("first_turn for the dealer needs self_draw: nobody has discarded yet")
    if not win.self_draw and hand.melds:
        raise ScoreError(
            f"first_turn on a discard conflicts with the kong {hand.melds[0]}, which takes a turn"
        )
