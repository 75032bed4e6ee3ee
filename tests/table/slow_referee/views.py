"""The view from one seat."""

from __future__ import annotations

from mjfast._util.frozen import FrozenMap
from mjfast.hand import WIDTH
from mjfast.table import Offer, Shown, View
from mjfast.table.actions import WIN
from tests.table.slow_referee.legality import barred_tiles
from tests.table.slow_referee.position import Position, Seat

_SPECTATOR = Seat(-1, "", [0] * WIDTH)


def view_of(position: Position, seat: Seat | None) -> View:
    """The view from one seat, or from none."""
    seat = seat or _SPECTATOR
    start, drawn = position.start, position.drawn
    values = {
        "rules": position.rules,
        "seat": seat.name or None,
        "round": start.rotation.round,
        "streak": start.rotation.streak,
        "turn": position.seats[position.turn].name,
        "tiles_left": position.tiles_left,
        "hand": seat.hand(),
        "drawn": drawn if position.turn == seat.index else None,
        "offer": _offer_to(position, seat),
        "seats": FrozenMap({other.name: _shown(other) for other in position.seats}),
        "passed_win": bool(seat.passed_waits),
        "barred_wins": tuple(barred_tiles(position, seat, "win")),
        "barred_pungs": tuple(barred_tiles(position, seat, "pung")),
        "ledger": position.ledger,
        "result": position.result,
        "discarded": position.discarded,
        "after_claim": not (drawn or position.offered or position.result),
        "replacement": drawn and position.replacement,
        "kongs_this_turn": position.kongs_this_turn,
        "passed_waits": seat.passed_waits,
        "answer": position.answers.get(seat.index),
        "ask_everyone": start.ask_everyone,
        "door": start.door,
        "rulings": start.rulings,
    }
    return View(**values)


def _shown(seat: Seat) -> Shown:
    exposed = seat.melds and tuple([meld for meld in seat.melds if not meld.concealed])
    values = {
        "concealed": sum(seat.counts),
        "concealed_kongs": len(seat.melds) - len(exposed),
        "melds": exposed,
        "bonus": seat.bonus,
        "laid_flies": seat.laid_flies,
        "discards": seat.discards,
        "has_played": seat.has_played,
        "last_discard": seat.last_discard,
        "fed_by": seat.fed_by,
        "ready": seat.ready,
    }
    return Shown(**values)


def _offer_to(position: Position, seat: Seat) -> Offer | None:
    if position.offered is None:
        return None
    kind, owner, tile = position.offered
    may_win = WIN in position.options.get(seat.index, ())
    visible = kind != "concealed_kong" or owner == seat.index or may_win
    return Offer(kind, position.seats[owner].name, tile if visible else None)
