"""Why a move is not among the legal ones.

Either the kernel has a rule against it, or the seat lacks the tiles for it. What is said follows
from what the seat knows: never who else is pending, nor anything of the tile in a concealed kong.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.table.actions import BY_CODE, WIN, Action
from mjfast.table.errors import IllegalActionError
from mjfast.table.wins import hand_of
from mjfast.tiles import COPIES, FLY

if TYPE_CHECKING:
    from mjfast._table import Referee
    from mjfast.hand import Hand

_CLAIMS = ("chow", "pung", "kong")

RULES = {
    "hand_over": "the hand is over",
    "no_move": "there is no move to take back",
    "not_your_turn": "the table is not waiting for this seat",
    "answer_first": "a tile is on offer, and must be claimed or passed",
    "nothing_offered": "no tile is on offer",
    "missing_tiles": "the seat does not hold the tiles for it",
    "wrong_tile": "the set does not hold the tile on offer",
    "incomplete_hand": "the hand is not complete",
    "minimum": "the hand is under the minimum fan",
    "draw_first": "after a chow or a pung the seat must discard",
    "empty_wall": "no tile is left to draw as a replacement",
    "chow_from": "a chow is taken from one neighbour only",
    "robbing": "the tile of a kong may be taken only to win",
    "concealed_kong": "this hand cannot rob a concealed kong",
    "passed_win": "the seat passed a win, and has yet to discard a tile that would not have won",
    "passed_tile": "the seat let that kind pass since its last turn",
    "discarded_tile": "the seat discarded that kind in its last turn",
    "fly_discard": "a Fly is discarded only when the concealed tiles are all Fly",
    "fly_claim": "nobody may claim a Fly",
    "fly_in_kong": "a Fly is never part of a kong",
    "two_fly_pung": "a pung with two Fly is claimed only to win",
    "fifth_copy": "a Fly may not be a fifth copy",
    "tiles": "a Fly may not stand for a kind that is not in play",
    "fly_as_bonus": "a Fly may not be laid down under these rules",
    "declare_ready": "a ready hand is not declared under these rules",
    "not_ready": "that discard does not leave a ready hand",
    "locked": "a hand that was declared ready may only win, or discard what it draws",
    "kong_from_left": "no kong is made of the previous player's discard",
    "win_after_exposed_kong": "there is no win on the replacement for a kong of a discard",
    "swap_calling": "after a claim the seat must discard a tile that would not make the same set",
    "last_discard_claims": "the last discard may only be won on",
}


def refusal(rule: str, attempt: str = "") -> IllegalActionError:
    return IllegalActionError(f"{attempt}{RULES[rule]} ({rule})", rule=rule)


def refuse(referee: Referee, seat: int, action: Action) -> IllegalActionError:
    """The error for a move that is not legal."""
    rule = "hand_over" if referee.finished else _rule_against(referee, seat, action)
    return refusal(rule, f"{referee.compiled.rules.seats[seat]} cannot {action}: ")


def _rule_against(referee: Referee, seat: int, action: Action) -> str:
    takes_tile, hand = action is WIN or action.kind in _CLAIMS, hand_of(referee.hand(seat))
    if not referee.options(seat, BY_CODE):
        rule = "not_your_turn"
    elif referee.offer is not None:
        rule = _lack(hand, action) if takes_tile else "answer_first"
    elif not takes_tile and _needs_fly_in_kong(hand, action):
        rule = "fly_in_kong"
    else:
        rule = referee.against_in_turn(action._code) or _lack(hand, action)
    # When nobody may take a tile, play moves on at once; a late claim still deserves its reason.
    is_late = rule in ("not_your_turn", "nothing_offered", "incomplete_hand")
    offer = referee.offer or (referee.lapsed if is_late else None)
    if takes_tile and offer is not None and offer[0] != seat:
        return _against_taking(referee, seat, action, *offer) or rule
    return rule


def _against_taking(
    referee: Referee, seat: int, action: Action, giver: int, offer: int
) -> str | None:
    if rule := referee.against_verb_on_offer(seat, action._code, giver, offer):
        return rule
    if BY_CODE[offer].kind == "concealed_kong":
        return "concealed_kong"
    offered = BY_CODE[offer].tile
    tiles = action.meld.tiles if action.meld else (action.tile or offered,)
    if referee.offer is not None and offered not in tiles:
        return "wrong_tile"
    return referee.against_taking(seat, action._code)


def _lack(hand: Hand, action: Action) -> str:
    if action is WIN:
        return "incomplete_hand"
    return "fly_in_kong" if _needs_fly_in_kong(hand, action) else "missing_tiles"


def _needs_fly_in_kong(hand: Hand, action: Action) -> bool:
    tile, counts = action.tile, hand.counts
    if tile is None or tile.is_bonus or not action.kind.endswith("kong"):
        return False
    if tile == FLY:
        return True
    if action.kind == "added_kong":
        pungs = [meld for meld in hand.melds if meld.kind == "pung" and meld.faces[0] == tile]
        return any(pung.stands_for or (counts[FLY] and not counts[tile]) for pung in pungs)
    return counts[tile] < COPIES - (action.kind == "kong") <= counts[tile] + counts[FLY]
