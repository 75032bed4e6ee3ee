"""The view of a position that somebody types in from a real table."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import TypeVar

from mjfast._util.arguments import whole_number
from mjfast._util.frozen import FrozenMap
from mjfast._util.limits import MOST_STREAK, MOST_TILES_GIVEN
from mjfast.analysis import admission
from mjfast.errors import HandError, ScoreError
from mjfast.hand import Hand, HandLike, as_hand
from mjfast.melds import Meld
from mjfast.notation import parse
from mjfast.rules import Ruleset
from mjfast.scoring.seats import read_door, read_seat
from mjfast.table.arguments import read_play
from mjfast.table.consistency import check_view, room_in_wall
from mjfast.table.start import RULINGS
from mjfast.table.views import Offer, Shown, View
from mjfast.tiles import FLY, Tile, TileLike, read_tiles

_T = TypeVar("_T")
_U = TypeVar("_U")


def position(
    rules: Ruleset,
    hand: HandLike,
    *,
    seat: str = "E",
    discards: Mapping[str, Iterable[TileLike]] | None = None,
    melds: Mapping[str, str] | None = None,
    bonus: Mapping[str, Iterable[TileLike]] | None = None,
    offer: tuple[str, TileLike] | None = None,
    drawn: TileLike | None = None,
    ready: Iterable[str] = (),
    tiles_left: int | None = None,
    round: str = "E",
    streak: int = 0,
    door: str = "E",
) -> View:
    """Return the view of a position at a real table, for ``advise`` and ``danger``.

    Give what you know. Every seat is taken to have had its first turn. Counts of tiles that no
    table in play could show raise ``HandError``.

    Args:
        hand: Your tiles, with your sets and bonus tiles: a full hand if you are to discard.
        discards: By seat, the discards that lie on the table, oldest first. Some may be missing.
        melds: By seat, the sets that it shows, such as ``"[555z][123m]"``.
        bonus: By seat, its bonus tiles, and any Fly that it has laid down. If no other seat is
            named, and having none is a limit hand, each is given a few.
        offer: A seat and the tile that it has just discarded, which is not among ``discards``.
        drawn: The tile that you drew: by default the one after a ``+`` in ``hand``, or the
            concealed one that is written last.
        ready: The seats that have declared a ready hand.
        tiles_left: How many can still be drawn. By default, the longest list of discards says how
            many turns have been played.
    """
    play = read_play(rules)
    seat = read_seat(rules, seat, "seat")
    rivers = _by_seat(rules, discards, "discards", lambda tiles: _read_discards(rules, tiles))
    sets = _by_seat(rules, melds, "melds", _read_sets)
    laid_out = _by_seat(rules, bonus, "bonus", _read_bonus)
    flowers = {name: [tile for tile in tiles if tile != FLY] for name, tiles in laid_out.items()}
    typed = as_hand(hand)
    own = rules.validate(
        Hand(typed.counts, [*typed.melds, *sets[seat]], [*typed.bonus, *flowers[seat]])
    )
    offered = _read_offer(rules, offer, seat, own)
    to_discard = own.size == rules.hand_size
    previous = rules.seats[rules.seats.index(seat) - 1]
    turn = offered.seat if offered else seat if to_discard else previous
    declared = {read_seat(rules, name, "ready") for name in _listed(ready)}
    if declared and not play.declare_ready:
        raise HandError("ready needs the house rule declare_ready")
    if not play.fly_as_bonus and any(FLY in tiles for tiles in laid_out.values()):
        raise HandError("a Fly among the bonus tiles needs the house rule fly_as_bonus")

    def shown_by(name: str) -> Shown:
        all_sets = own.melds if name == seat else sets[name]
        # Another seat's kong is taken as open, since its tiles are known to be gone.
        exposed = [meld for meld in all_sets if name != seat or not meld.concealed]
        size = rules.hand_size - (name != turn or offered is not None)
        if 3 * len(all_sets) > size:
            raise HandError(f"{name} has {len(all_sets)} sets, which is more than a hand holds")
        return Shown(
            concealed=size - 3 * len(all_sets),
            concealed_kongs=len(all_sets) - len(exposed),
            melds=tuple(Meld(meld.tiles, meld.stands_for) for meld in exposed),
            bonus=own.bonus if name == seat else tuple(sorted(flowers[name])),
            laid_flies=laid_out[name].count(FLY),
            discards=tuple(rivers[name]),
            has_played=True,
            last_discard=offered.tile if offered and name == turn else None,
            fed_by=(),
            ready="declared" if name in declared else None,
        )

    view = View(
        rules=rules,
        seat=seat,
        round=read_seat(rules, round, "round"),
        streak=whole_number("streak", streak, 0, MOST_STREAK),
        turn=turn,
        tiles_left=0,
        hand=own,
        drawn=_read_drawn(hand, own, drawn),
        offer=offered,
        seats=FrozenMap({name: shown_by(name) for name in rules.seats}),
        passed_win=False,
        barred_wins=(),
        barred_pungs=(),
        ledger=(),
        result=None,
        discarded=tuple(filter(None, chain.from_iterable(zip_longest(*rivers.values())))),
        after_claim=False,
        replacement=None,
        kongs_this_turn=0,
        passed_waits=(),
        answer=None,
        ask_everyone=True,
        door=read_door(rules, door),
        rulings=RULINGS,
    )
    admission.tiles_left(rules, own, view.seen)
    room = room_in_wall(view, play)
    if room < 0:
        raise HandError(f"the position shows {-room} more tiles than the wall could have given")
    if (
        tiles_left is not None
        and whole_number("tiles_left", tiles_left, 0, MOST_TILES_GIVEN) > room
    ):
        raise HandError(f"with these tiles on the table at most {room} are left, not {tiles_left}")
    # Where having none is a limit hand, silence about the others' bonus tiles cannot mean that.
    named = {read_seat(rules, name, "a seat of bonus") for name in bonus or ()}
    if rules.options.get("no_bonus") and named <= {seat}:
        view = _with_usual_bonus(view, room - int(tiles_left or 0))
        room = room_in_wall(view, play)
    if tiles_left is None:
        tiles_left = max(room - _unlisted_discards(view), min(room, len(rules.seats)))
    check_view(view := replace(view, tiles_left=int(tiles_left)))
    for name, shown in view.seats.items():
        on_show = Hand(melds=shown.melds, bonus=shown.bonus)
        _check_in_play(rules, name, own if name == seat else on_show)
    return view


def _with_usual_bonus(view: View, most: int) -> View:
    """Each other seat has as many as come with a deal, up to `most` in all. The last ones score
    for any seat."""
    rules, others = view.rules, [name for name in view.seats if name != view.seat]
    spare = [tile for tile in reversed(rules.bonus_tiles) if tile not in view.hand.bonus]
    usual = math.ceil(len(spare) * (rules.hand_size - 2) / sum(rules.supply))
    count = min(usual, most // len(others))
    seats = {
        name: replace(view.seats[name], bonus=tuple(sorted(spare[first :: len(others)][:count])))
        for first, name in enumerate(others)
    }
    return replace(view, seats=FrozenMap({**view.seats, **seats}))


def _check_in_play(rules: Ruleset, seat: str, hand: Hand) -> None:
    try:
        score = rules.score_instant(hand, seat=seat)
    except ScoreError:
        return
    items = ", ".join(item.key for item in score.breakdown)
    raise HandError(f"the hand is over: {seat} has won at once, with {items}")


def _unlisted_discards(view: View) -> int:
    """The fewest that are missing, if the seats have played in turn."""
    seats = list(view.seats.values())
    turn = view.rules.seats.index(view.turn)
    turns = max(
        max(len(shown.discards), len(shown.melds)) - (index < turn)
        for index, shown in enumerate(seats)
    )
    made = max(turns, 1) * len(seats) + turn
    return max(0, made - sum(len(shown.discards) + len(shown.melds) for shown in seats))


def _by_seat(
    rules: Ruleset, given: Mapping[str, _T] | None, role: str, read: Callable[[_T], Sequence[_U]]
) -> dict[str, list[_U]]:
    if given is not None and not isinstance(given, Mapping):
        raise TypeError(f"{role} maps each seat to its tiles, and is not a {type(given).__name__}")
    found: dict[str, list[_U]] = {name: [] for name in rules.seats}
    for name, tiles in (given or {}).items():
        seat = read_seat(rules, name, f"a seat of {role}")
        try:
            found[seat] += read(tiles)
        except HandError as error:
            raise HandError(f"the {role} of {seat}: {error}", tile=error.tile) from None
    return found


def _read_discards(rules: Ruleset, given: Iterable[TileLike]) -> list[Tile]:
    tiles = read_tiles(given)
    for tile in tiles:
        if tile.is_bonus:
            raise HandError(f"{tile} is a bonus tile, which is never discarded", tile=tile)
    admission.admit_tiles(rules, Hand.from_tiles(tiles))
    return tiles


def _read_sets(text: str) -> Sequence[Meld]:
    written = Hand.parse(text)
    if written.bonus:
        raise HandError(f"{written.bonus[0]} is a bonus tile, which is in no set")
    if not len(written):
        return written.melds
    if written.melds or len(written) > 4 * len(text.split()):
        raise HandError("write each set in brackets, such as [555z][123m]")
    return [Meld.parse(f"[{word}]") for word in text.split()]


def _read_bonus(given: Iterable[TileLike]) -> list[Tile]:
    tiles = read_tiles(given)
    for tile in tiles:
        if tile < FLY:
            raise HandError(f"{tile} is no bonus tile", tile=tile)
    return tiles


def _read_offer(
    rules: Ruleset, offer: tuple[str, TileLike] | None, seat: str, own: Hand
) -> Offer | None:
    if offer is None:
        return None
    if not isinstance(offer, (tuple, list)) or len(offer) != 2:
        raise TypeError("offer is a seat and its discard, such as ('E', '5p')")
    discarder = read_seat(rules, offer[0], "the seat of offer")
    if discarder == seat:
        raise HandError(f"the tile on offer comes from another seat than {seat}, which is yours")
    if own.size == rules.hand_size:
        raise HandError(f"while a tile is on offer a hand has {own.size - 1} tiles, not {own.size}")
    return Offer("discard", discarder, _read_discards(rules, [offer[1]])[0])


def _read_drawn(typed: HandLike, own: Hand, drawn: TileLike | None) -> Tile | None:
    if own.size % 3 == 1:
        if drawn is not None:
            raise HandError("the hand is one tile short: it must include the tile that was drawn")
        return None
    if drawn is None and isinstance(typed, str):
        written = parse(typed)
        last = [placed.tile for placed in written.loose if placed.tile <= FLY][-1]
        drawn = last if written.winning_tile is None else written.winning_tile
    tile = own.tiles[-1] if drawn is None else Tile(drawn)
    if tile not in own.tiles:
        raise HandError(f"the drawn tile {tile} is not in the hand", tile=tile)
    return tile


def _listed(seats: Iterable[str]) -> Iterable[str]:
    return [seats] if isinstance(seats, str) else seats
