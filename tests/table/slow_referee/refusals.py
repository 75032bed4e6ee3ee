"""Why a move is not among the legal ones.

Either `legality` has a rule against it, or the seat lacks the tiles for it. What is said follows
from what the seat knows: never who else is pending, nor anything of the tile in a concealed kong.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.table.actions import WIN
from mjfast.table.errors import IllegalActionError
from mjfast.table.refusals import refusal
from mjfast.tiles import COPIES, FLY
from tests.table.slow_referee.legality import CLAIMS, against_kind_in_turn, against_kind_on_offer

if TYPE_CHECKING:
    from mjfast.table.actions import Action
    from tests.table.slow_referee.position import Offered, Position, Seat


def refuse(position: Position, seat: Seat, action: Action) -> IllegalActionError:
    """The error for a move that is not legal."""
    rule = "hand_over" if position.result else _rule_against(position, seat, action)
    return refusal(rule, f"{seat.name} cannot {action}: ")


def _rule_against(position: Position, seat: Seat, action: Action) -> str:
    takes_tile = action is WIN or action.kind in CLAIMS
    if not position.open_to(seat):
        rule = "not_your_turn"
    elif position.offered is not None:
        rule = _lack(seat, action) if takes_tile else "answer_first"
    elif not takes_tile and _needs_fly_in_kong(seat, action):
        rule = "fly_in_kong"
    else:
        denied = position.denied_in_turn.get(action)
        rule = against_kind_in_turn(position, seat, action.kind) or denied or _lack(seat, action)
    # When nobody may take a tile, play moves on at once; a late claim still deserves its reason.
    is_late = rule in ("not_your_turn", "nothing_offered", "incomplete_hand")
    offered = position.offered or (position.lapsed if is_late else None)
    if takes_tile and offered is not None and offered.seat != seat.index:
        return _against_taking(position, seat, action, offered) or rule
    return rule


def _against_taking(position: Position, seat: Seat, action: Action, offered: Offered) -> str | None:
    if rule := against_kind_on_offer(position, seat, action.kind, offered):
        return rule
    if offered.kind == "concealed_kong":
        return "concealed_kong"
    tiles = action.meld.tiles if action.meld else (action.tile or offered.tile,)
    if position.offered is not None and offered.tile not in tiles:
        return "wrong_tile"
    return position.denied_claims.get((seat.index, action))


def _lack(seat: Seat, action: Action) -> str:
    if action is WIN:
        return "incomplete_hand"
    return "fly_in_kong" if _needs_fly_in_kong(seat, action) else "missing_tiles"


def _needs_fly_in_kong(seat: Seat, action: Action) -> bool:
    tile, counts = action.tile, seat.counts
    if tile is None or tile.is_bonus or not action.kind.endswith("kong"):
        return False
    if tile == FLY:
        return True
    if action.kind == "added_kong":
        pungs = [meld for meld in seat.melds if meld.kind == "pung" and meld.faces[0] == tile]
        return any(pung.stands_for or (counts[FLY] and not counts[tile]) for pung in pungs)
    return counts[tile] < COPIES - (action.kind == "kong") <= counts[tile] + counts[FLY]
