"""A position that fits a view, with all that the view hides dealt at random."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import TYPE_CHECKING

from mjfast.games import play_of
from mjfast.melds import runs_through
from mjfast.table.consistency import check_view, impossible
from mjfast.table.positions import Guess, Position, lay_out
from mjfast.tiles import COPIES, FLY, TILES, Tile

if TYPE_CHECKING:
    from mjfast.table.views import Shown, View

_Chance = Callable[[], float]
_TRIES = 1000  # Nearly every first guess fits.


def guess_position(view: View, seed: int) -> Position:
    """A position with this view, in which its seat has the same legal moves."""
    check_view(view)
    unseen, shown = view.unseen, [seat.bonus for seat in view.seats.values()]
    bonus = sorted(set(view.rules.bonus_tiles).difference(*shown))
    chance = random.Random(seed).random
    for _ in range(_TRIES):
        guess = _guess(view, list(unseen), bonus, chance)
        if guess and (position := lay_out(guess)):
            _check_bars(position, view)
            return position
    raise impossible("the unseen tiles cannot be dealt to fit it")


def _check_bars(position: Position, view: View) -> None:
    due = position.view(None if view.seat is None else view.rules.seats.index(view.seat))
    for name in "barred_wins", "barred_pungs":
        if getattr(due, name) != getattr(view, name):
            raise impossible(f"its {name} do not follow from its rules")


def _guess(view: View, unseen: list[int], bonus: list[Tile], chance: _Chance) -> Guess | None:
    """Deal ``unseen``, which is used up; ``None`` if this deal runs out of kongs."""
    others = {name: view.seats[name] for name in view.rules.seats if name != view.seat}
    kongs: dict[str, list[Tile]] = {name: [] for name in others}
    hands: dict[str, list[Tile]] = {name: [] for name in others}
    for win in view.result.wins if view.result else ():
        if win.seat in others:
            tiles, shown = list(win.score.hand.tiles), others.pop(win.seat)
            if len(tiles) > shown.concealed and win.score.win in tiles:
                tiles.remove(win.score.win)  # Of several winners, the first has the tile.
            hands[win.seat] = _take(unseen, tiles)
            kongs[win.seat] = [meld.tiles[0] for meld in win.score.hand.melds if meld.concealed]
            _take(unseen, kongs[win.seat] * COPIES)
    offered = view.offer.tile if view.offer else None
    if view.offer and view.offer.kind == "concealed_kong" and view.turn in others:
        if offered is None:
            if (offered := _kong_kind(view, others[view.turn], unseen, chance)) is None:
                return None
            unseen[offered] -= 1
        hands[view.turn] = _take(unseen, [offered] * (COPIES - 1))
    for name, shown in others.items():
        for _ in range(shown.concealed_kongs):
            if (kind := _kong_kind(view, shown, unseen, chance)) is None:
                return None
            kongs[name].append(kind)
            unseen[kind] = 0
    for name, shown in others.items():
        if shown.ready:
            hands[name] = _ready_tiles(shown.concealed // 3, unseen, chance)
    wall = _shuffled(unseen, chance)
    for name, shown in others.items():
        wanted = shown.concealed - len(hands[name])
        hands[name] += wall[:wanted]
        del wall[:wanted]
    for tile in bonus:
        wall.insert(int(chance() * (len(wall) + 1)), tile)
    del wall[view.tiles_left + play_of(view.rules).undrawn :]  # Discards that are not listed.
    return Guess(view, kongs, hands, offered, tuple(wall))


def _kong_kind(view: View, shown: Shown, unseen: list[int], chance: _Chance) -> Tile | None:
    kinds = [kind for kind in TILES[:FLY] if unseen[kind] == COPIES]
    if not view.rules.options["fifth_copy"]:
        kinds = [kind for kind in kinds if all(kind not in meld.faces for meld in shown.melds)]
    return kinds[int(chance() * len(kinds))] if kinds else None


def _ready_tiles(sets: int, unseen: list[int], chance: _Chance) -> list[Tile]:
    """Take a pair and so many sets, but for one tile; fewer sets if the unseen tiles run out."""
    tiles: list[Tile] = []
    for tile in _shuffled(unseen[:FLY], chance):
        groups = [*runs_through(tile), (tile,) * 3] if tiles else [(tile, tile)]
        groups = [group for group in groups if all(unseen[t] >= group.count(t) for t in group)]
        if groups:
            tiles += _take(unseen, list(groups[int(chance() * len(groups))]))
        if len(tiles) > 3 * sets:
            break
    if tiles:
        unseen[tiles.pop(int(chance() * len(tiles)))] += 1
    return tiles


def _take(unseen: list[int], tiles: list[Tile]) -> list[Tile]:
    for tile in tiles:
        if tile >= len(unseen) or not unseen[tile]:
            raise impossible(f"it shows too many of {tile}")
        unseen[tile] -= 1
    return tiles


def _shuffled(counts: Iterable[int], chance: _Chance) -> list[Tile]:
    # Python promises the same numbers in every release only of random() itself.
    return sorted(chain.from_iterable(map(repeat, TILES, counts)), key=lambda _: chance())
