"""Refusing a view that no table could have given, since a view may have come from anywhere."""

from __future__ import annotations

from mjfast._util.limits import MOST_STREAK
from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.games import Play, play_of
from mjfast.scoring.seats import DEALER
from mjfast.table.results import Win
from mjfast.table.start import RULINGS
from mjfast.table.view_fields import Offer, Shown, ViewFields
from mjfast.tiles import COPIES, FLY


def impossible(reason: str) -> HandError:
    return HandError(f"no position has this view: {reason}")


def check_view(view: ViewFields) -> None:
    play = play_of(view.rules)
    _check_ranges(view, play)
    _check_turn(view, play)
    for name, shown in view.seats.items():
        _check_shown(view, play, name, shown)
    _check_own_hand(view, play)
    _check_tiles_add_up(view, play)
    _check_ledger(view)


def _check_ranges(view: ViewFields, play: Play) -> None:
    rules, seats = view.rules, view.rules.seats
    if view.seats.keys() != set(seats):
        raise impossible(f"its seats are not those of {rules.name}")
    allowed = {
        "seat": view.seat is None or view.seat in seats,
        "turn": view.turn in seats,
        "round": view.round in seats,
        "door": view.door in (seats if play.winds_follow_dice else seats[:1]),
        "streak": 0 <= view.streak <= MOST_STREAK,
        "tiles_left": view.tiles_left >= 0,
        "kongs_this_turn": 0 <= view.kongs_this_turn <= rules.hand_size // 3,
        "rulings": 1 <= view.rulings <= RULINGS,
    }
    for name, fits in allowed.items():
        if not fits:
            raise impossible(f"{name} cannot be {quoted(getattr(view, name))} under its rules")
    if max((0, *view.discarded, *view.passed_waits, *view.barred_pungs)) > FLY:
        raise impossible("a bonus tile is never discarded")


def _check_turn(view: ViewFields, play: Play) -> None:
    if view.offer is not None and not _can_be_offered(view, view.offer):
        raise impossible("that tile cannot be on offer")
    if view.answer is not None and (view.offer is None or view.seat in (None, view.turn)):
        raise impossible("it has an answer, but was offered no tile")
    is_to_move = not (view.offer or view.result)
    if view.drawn is not None and not (is_to_move and view.seat == view.turn):
        raise impossible("it has a drawn tile, but is not to move")
    knows = view.seat == view.turn or not is_to_move
    if knows and view.after_claim != (is_to_move and view.drawn is None):
        raise impossible("after_claim contradicts its turn")
    if view.replacement and (view.after_claim or view.offer):
        raise impossible("it has a replacement, but no tile was drawn")
    if view.after_claim:
        needs_tile = not (play.swap_calling or view.discarded)
        if needs_tile or not view.seats[view.turn].melds:
            raise impossible(f"{view.turn} has neither drawn nor claimed")


def _can_be_offered(view: ViewFields, offer: Offer) -> bool:
    tile = offer.tile
    if offer.seat != view.turn or view.result or (tile or 0) >= view.rules.width:
        return False
    if offer.kind == "concealed_kong":
        return offer.seat != view.seat or bool(tile and view.hand.counts[tile] == COPIES - 1)
    if offer.kind == "added_kong":
        return any(meld.tiles == (tile,) * 3 for meld in view.seats[offer.seat].melds)
    return offer.kind == "discard" and tile is not None


def _check_shown(view: ViewFields, play: Play, name: str, shown: Shown) -> None:
    size = shown.concealed + 3 * (len(shown.melds) + shown.concealed_kongs)
    due = view.rules.hand_size - (name != view.turn or view.offer is not None)
    sizes = (due,) if view.result is None else (view.rules.hand_size - 1, view.rules.hand_size)
    if size not in sizes or shown.concealed < 0 or shown.concealed_kongs < 0:
        raise impossible(f"{name} does not have {due} tiles")
    if max((shown.last_discard or 0, *shown.discards)) >= view.rules.width:
        raise impossible(f"{name} cannot have made that discard")
    if shown.melds and any(meld.concealed for meld in shown.melds):
        raise impossible(f"{name} shows a concealed kong")
    if not 0 <= shown.laid_flies <= (sum(view.rules.supply[FLY:]) if play.fly_as_bonus else 0):
        raise impossible(f"{name} cannot have laid down {quoted(shown.laid_flies)} Fly")
    if shown.ready and not (play.declare_ready and _can_be_ready(name, shown)):
        raise impossible(f"{name} cannot have declared such a ready hand")
    if shown.fed_by and not set(shown.fed_by) <= view.seats.keys() - {name}:
        raise impossible(f"{name} was fed by no other seat")


def _can_be_ready(name: str, shown: Shown) -> bool:
    if shown.ready == "declared":
        return True
    return not shown.melds and (shown.ready == "earthly" or name == DEALER)


def _check_own_hand(view: ViewFields, play: Play) -> None:
    hand = view.hand
    if view.seat is None:
        if hand.size or hand.bonus or view.passed_win:
            raise impossible("a spectator has no hand")
        return
    shown = view.seats[view.seat]
    exposed = [meld for meld in hand.melds if not meld.concealed]
    held = (sum(hand.counts), len(hand.melds) - len(exposed), hand.bonus, len(exposed))
    same = held == (shown.concealed, shown.concealed_kongs, shown.bonus, len(shown.melds))
    if not (same and all(shown.melds.count(meld) == exposed.count(meld) for meld in exposed)):
        raise impossible(f"{view.seat} shows another hand")
    if view.drawn is not None and view.drawn not in hand:
        raise impossible("the drawn tile is not in the hand")
    if view.passed_win and not play.passed_win_bars_every_win:
        raise impossible("under its rules a passed win does not bar every win")
    if bool(view.passed_waits) != view.passed_win:
        raise impossible("it has passed_waits if it passed a win, and only then")


def room_in_wall(view: ViewFields, play: Play) -> int:
    """The most tiles that can be left to draw: all of them, unless some discards are not listed."""
    hidden = play.undrawn + bool(view.offer and not view.offer.tile)
    unseen = sum(view.unseen) + len(view.rules.bonus_tiles)
    for name, shown in view.seats.items():
        unseen -= len(shown.bonus)
        if name != view.seat:
            hidden += shown.concealed + COPIES * shown.concealed_kongs
    return unseen - hidden


def _check_tiles_add_up(view: ViewFields, play: Play) -> None:
    bonus = set(view.rules.bonus_tiles)
    for name, shown in view.seats.items():
        left = len(bonus)
        bonus.difference_update(shown.bonus)
        if left - len(bonus) != len(shown.bonus):
            raise impossible(f"{name} shows a bonus tile that it cannot have")
    if min(view.unseen) < 0 or (view.rules.width <= FLY and _shows_fly(view)):
        raise impossible("it shows more copies of a tile than there are")
    room = room_in_wall(view, play)
    if view.tiles_left > room or len(bonus) > room + play.undrawn:
        raise impossible("its tiles do not add up to the wall")


def _shows_fly(view: ViewFields) -> bool:
    in_sets = any(meld.stands_for for shown in view.seats.values() for meld in shown.melds)
    return in_sets or FLY in view.hand


def _check_ledger(view: ViewFields) -> None:
    seats = set(view.rules.seats)
    for entry in view.ledger:
        payments = dict(entry.payments.items())
        if payments.keys() != seats or sum(payments.values()) != 0:
            raise impossible("a payment must name every seat, and sum to zero")
    if result := view.result:
        shown = all(_shows_win(view, win) for win in result.wins)
        if not shown or result.ledger != view.ledger:
            raise impossible("its result is of another hand")


def _shows_win(view: ViewFields, win: Win) -> bool:
    """Whether the winner shows that hand. Of several winners, only the first has the tile."""
    shown, hand = view.seats.get(win.seat), win.score.hand
    if shown is None or len(hand.melds) != len(shown.melds) + shown.concealed_kongs:
        return False
    lacks_tile = len(hand) == shown.concealed + 1 and win.score.win in hand.tiles
    return lacks_tile or len(hand) == shown.concealed
