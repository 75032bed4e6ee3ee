"""A position that fits a view, with all that the view hides dealt at random."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import TYPE_CHECKING, NamedTuple

from mjfast.games import play_of
from mjfast.hand import WIDTH
from mjfast.melds import Meld, runs_through
from mjfast.table.actions import PASS, WIN
from mjfast.table.consistency import check_view, impossible
from mjfast.table.legality import ask_opponents, ask_seat_in_turn, barred_tiles
from mjfast.table.position import Offered, Position, Seat
from mjfast.table.start import Rotation, Start
from mjfast.tiles import COPIES, FLY, TILES, Tile

if TYPE_CHECKING:
    from mjfast.table.views import Shown, View

_Chance = Callable[[], float]
_TRIES = 1000  # Nearly every first guess fits.


class Guess(NamedTuple):
    """A view, and what it hides. Stored pickles hold these values."""

    view: View
    kongs: dict[str, list[Tile]]  # of each other seat: the kinds of its concealed kongs
    hands: dict[str, list[Tile]]  # and its concealed tiles, the one just drawn last
    offered: Tile | None
    wall: tuple[Tile, ...]


def guess_position(view: View, seed: int) -> Position:
    """A position with this view, in which its seat has the same legal moves."""
    check_view(view)
    unseen, shown = view.unseen, [seat.bonus for seat in view.seats.values()]
    bonus = sorted(set(view.rules.bonus_tiles).difference(*shown))
    chance = random.Random(seed).random
    for _ in range(_TRIES):
        guess = _guess(view, list(unseen), bonus, chance)
        if guess and _fits(position := lay_out(guess), view):
            _check_bars(position, view)
            return position
    raise impossible("the unseen tiles cannot be dealt to fit it")


def _check_bars(position: Position, view: View) -> None:
    for kind, barred in ("win", view.barred_wins), ("pung", view.barred_pungs):
        due = barred_tiles(position, position.named(view.seat), kind) if view.seat else ()
        if tuple(due) != barred:
            raise impossible(f"its barred_{kind}s do not follow from its rules")


def lay_out(guess: Guess) -> Position:
    """The position that was guessed, before any move."""
    view, rules = guess.view, guess.view.rules
    rotation = Rotation(view.round, view.streak, dealer=0, first_dealer=0)
    start = Start(rules, guess.wall, (), rotation, view.ask_everyone, None, view.rulings, view.door)
    seats = [_seat(guess, index, name) for index, name in enumerate(rules.seats)]
    position = Position.before_play(start, seats)
    position.guess = guess
    position.turn = rules.seats.index(view.turn)
    position.replacement, position.kongs_this_turn = view.replacement, view.kongs_this_turn
    position.ledger, position.result = view.ledger, view.result
    position.discarded = view.discarded
    if view.result is not None:
        return position
    if view.offer is not None and guess.offered is not None:
        _offer(position, view, Offered(view.offer.kind, position.turn, guess.offered))
        return position
    if view.turn == view.seat:
        position.drawn = view.drawn
    elif not view.after_claim:
        position.drawn = guess.hands[view.turn][-1]
    ask_seat_in_turn(position)
    return position


def _seat(guess: Guess, index: int, name: str) -> Seat:
    view, shown = guess.view, guess.view.seats[name]
    seat = Seat(
        index, name, [0] * WIDTH, shown.melds, shown.bonus, shown.laid_flies, shown.discards
    )
    seat.has_played = shown.has_played
    seat.last_discard, seat.fed_by, seat.ready = shown.last_discard, shown.fed_by, shown.ready
    if name != view.seat:
        for tile in guess.hands[name]:
            seat.counts[tile] += 1
        for tile in guess.kongs[name]:
            seat.melds = (Meld((tile,) * COPIES, concealed=True), *seat.melds)
        return seat
    seat.counts[:] = view.hand.counts
    seat.melds = (*[meld for meld in view.hand.melds if meld.concealed], *seat.melds)
    own_discard = play_of(view.rules).own_discard_is_barred and shown.last_discard
    seat.passed_tiles = tuple([tile for tile in view.barred_pungs if tile is not own_discard])
    seat.passed_waits = view.passed_waits
    return seat


def _offer(position: Position, view: View, offered: Offered) -> None:
    position.offered = offered
    ask_opponents(position, offered)
    if view.seat is not None and view.answer is not None:
        position.answers = {position.named(view.seat).index: view.answer}
    # The table is waiting for somebody. If no other guessed hand can claim, they have only to pass.
    if position.options.keys() <= position.answers.keys():
        position.options = {
            seat.index: position.options.get(seat.index, (PASS,))
            for seat in position.after(offered.seat)
            if seat.name != view.seat or seat.index in position.options
        }


def _fits(position: Position, view: View) -> bool:
    """Whether play could have come here, with nothing that the view would have shown."""
    for seat in position.seats:
        moves = position.options.get(seat.index)
        if moves == ():
            return False
        if seat.name == view.seat:
            robs_unseen = view.offer and view.offer.tile is None and WIN in (moves or ())
            if robs_unseen or (view.answer and view.answer not in (moves or ())):
                return False
        elif view.result is None and _has_won_with_flies(position, seat):
            return False
    return True


def _has_won_with_flies(position: Position, seat: Seat) -> bool:
    early = seat.counts[FLY] == COPIES and not seat.has_played
    return early and position.rules.instant_win(seat.hand(), first_turn=True) is not None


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
