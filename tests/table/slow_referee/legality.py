"""Which moves are open: to the seat in turn, and to the others when a tile is offered.

Each move that a seat has the tiles for is judged once. It is listed, or else the rule against it
is kept for the refusal.
"""

from __future__ import annotations

from itertools import compress
from typing import TYPE_CHECKING

from mjfast.analysis.claims import possible_claims, rule_against_claim
from mjfast.melds import runs_through
from mjfast.table.actions import LAY_FLY, PASS, WIN, Action
from mjfast.tiles import COPIES, FLY, TILES
from tests.table.slow_referee.circumstances import has_shape, score_offered, score_self_draw

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from mjfast.melds import Meld
    from mjfast.scoring.result import Score
    from mjfast.tiles import Tile
    from tests.table.slow_referee.position import Offered, Position, Seat

DISCARDS = tuple(Action("discard", tile) for tile in TILES[: FLY + 1])
READY = tuple(Action("ready", tile) for tile in TILES[: FLY + 1])
CLAIMS = ("chow", "pung", "kong")
_REPLACED = ("concealed_kong", "added_kong", "lay_fly")


def claim_of(meld: Meld) -> Action:
    """The move that makes this set with a discard."""
    return Action("kong", meld.tiles[0]) if meld.kind == "kong" else Action(meld.kind, meld=meld)


def ask_seat_in_turn(position: Position) -> None:
    """Leave the table waiting for the seat in turn."""
    seat = position.seats[position.turn]
    rules_against: dict[Action, str | None] = {}
    if position.drawn is not None and (score := score_self_draw(position, seat, position.drawn)):
        position.scores = {seat.index: score}
        rules_against[WIN] = _against_win(position, seat, score)
    for move in _moves_before_discarding(seat):
        rule = against_kind_in_turn(position, seat, move.kind)
        rules_against[move] = rule or _against_own_set(position, seat, move)
    discards = tuple(compress(DISCARDS, seat.counts))
    if seat.ready:
        barred = {move: "locked" for move in discards if move.tile != position.drawn}
    else:
        barred = _barred_discards(seat.counts, _just_called(position, seat))
    if position.play.declare_ready and not seat.ready:
        rules_against |= _judge_declarations(position, seat, barred)
    if barred:
        discards = tuple([move for move in discards if move not in barred])
    if rules_against:
        discards = (*[move for move, rule in rules_against.items() if not rule], *discards)
    position.options, position.denied_in_turn = {seat.index: discards}, rules_against | barred


def ask_opponents(position: Position, offered: Offered) -> None:
    """Leave the table waiting for each seat that may take the tile; there may be none."""
    position.options = options = {}
    position.scores = scores = {}
    position.denied_claims = denied = {}
    robbers = position.play.shapes_that_rob_concealed_kongs
    if offered.kind == "concealed_kong" and not robbers:
        return
    for seat in position.after(offered.seat):
        rules_against: dict[Action, str | None] = {}
        score = score_offered(position, seat, offered)
        if score and (offered.kind != "concealed_kong" or has_shape(score, robbers)):
            scores[seat.index] = score
            barred = barred_tiles(position, seat, "win").get(offered.tile)
            rules_against[WIN] = barred or _against_win(position, seat, score)
        for meld in possible_claims(seat.counts, offered.tile):
            if not against_kind_on_offer(position, seat, meld.kind, offered):
                rules_against[claim_of(meld)] = _against_claim(position, seat, meld, offered.tile)
        legal = []
        for claim, rule in rules_against.items():
            if rule:
                denied[seat.index, claim] = rule
            else:
                legal.append(claim)
        if legal or position.start.ask_everyone:
            options[seat.index] = (*legal, PASS)


def against_kind_in_turn(position: Position, seat: Seat, kind: str) -> str | None:
    """What forbids the seat in turn every move of a kind, whatever it holds."""
    if kind in CLAIMS or kind == "pass":
        return "nothing_offered"
    if kind == "lay_fly" and not position.play.fly_as_bonus:
        return "fly_as_bonus"
    if kind == "ready" and not position.play.declare_ready:
        return "declare_ready"
    if seat.ready and kind not in ("win", "discard"):
        return "locked"
    if position.drawn is None and (kind == "win" or kind in _REPLACED):
        return "draw_first"
    return "empty_wall" if kind in _REPLACED and not position.tiles_left else None


def against_kind_on_offer(
    position: Position, seat: Seat, kind: str, offered: Offered
) -> str | None:
    """What forbids a seat every chow, pung, kong or win with this tile, whatever it holds."""
    if offered.kind != "discard":
        return None if kind == "win" else "robbing"
    if offered.tile == FLY:
        return "fly_claim"
    play, players = position.play, len(position.seats)
    if kind == "chow":
        step = -1 if play.chow_from == "left" else 1
        if (seat.index + step) % players != offered.seat:
            return "chow_from"
    elif kind == "kong" and not play.kong_from_left and (seat.index - 1) % players == offered.seat:
        return "kong_from_left"
    return "locked" if seat.ready and kind != "win" else None


def barred_tiles(position: Position, seat: Seat, kind: str) -> dict[Tile, str]:
    """The kinds on which a seat may not now ``"win"`` or ``"pung"``, each with its rule."""
    play = position.play
    applies = play.passed_tile_bars_win if kind == "win" else play.passed_tile_bars_pung
    barred = dict.fromkeys(seat.passed_tiles, "passed_tile") if applies else {}
    if play.own_discard_is_barred and seat.last_discard is not None:
        barred[seat.last_discard] = "discarded_tile"
    return barred


def _moves_before_discarding(seat: Seat) -> list[Action]:
    """The kongs, the laying of a Fly and the swaps that the seat has the tiles for."""
    counts = seat.counts
    moves, swaps = [], []
    if COPIES in counts:
        moves += [Action("concealed_kong", kind) for kind in range(FLY) if counts[kind] == COPIES]
    for meld in seat.melds:
        if meld.stands_for:
            if counts[meld.stands_for[0]]:
                swaps.append(Action("swap", meld=meld))
        elif meld.kind == "pung" and counts[meld.tiles[0]]:
            moves.append(Action("added_kong", meld.tiles[0]))
    if counts[FLY]:
        moves.append(LAY_FLY)
    return moves + swaps


def _against_win(position: Position, seat: Seat, score: Score) -> str | None:
    play = position.play
    if seat.passed_waits and not (score.self_draw and play.passed_win == "discards"):
        return "passed_win"
    if score.self_draw and position.replacement == "kong" and not play.win_after_exposed_kong:
        return "win_after_exposed_kong"
    return None if score.meets_minimum else "minimum"


def _against_own_set(position: Position, seat: Seat, move: Action) -> str | None:
    if move.meld is not None:
        after_swap = _exchanged(seat.counts, move.meld.stands_for[:1], FLY)
        return None if _can_discard(after_swap, _just_called(position, seat)) else "swap_calling"
    # A kong would make a Fly in another of the seat's sets a fifth copy.
    stood_for = any(move.tile in meld.stands_for for meld in seat.melds)
    return "fifth_copy" if stood_for and not position.rules.options["fifth_copy"] else None


def _against_claim(position: Position, seat: Seat, meld: Meld, tile: Tile) -> str | None:
    if not position.tiles_left:
        if not position.play.last_discard_claims:
            return "last_discard_claims"
        if meld.kind == "kong":
            return "empty_wall"
    if meld.kind == "pung" and (rule := barred_tiles(position, seat, "pung").get(tile)):
        return rule
    if meld.kind != "kong" and not position.play.swap_calling:
        after_claim = _exchanged(seat.counts, meld.tiles, tile)
        if not _can_discard(after_claim, _called_kinds(meld, tile)):
            return "swap_calling"
    return rule_against_claim(position.rules, seat.counts, seat.melds, tile, meld)


def _judge_declarations(
    position: Position, seat: Seat, barred: Mapping[Action, str]
) -> dict[Action, str | None]:
    rules, judged = position.rules, {}
    hand = seat.hand() if rules.shanten(seat.counts) <= 0 else None
    for discard, ready in compress(zip(DISCARDS, READY, strict=True), seat.counts):
        waits = hand and ready.tile and rules.waits(hand.remove(ready.tile))
        judged[ready] = barred.get(discard) or (None if waits else "not_ready")
    return judged


def _barred_discards(counts: Sequence[int], called: Sequence[Tile]) -> dict[Action, str]:
    barred = {DISCARDS[tile]: "swap_calling" for tile in called if counts[tile]} if called else {}
    if 0 < counts[FLY] < sum(counts):
        barred[DISCARDS[FLY]] = "fly_discard"
    return barred


def _can_discard(counts: Sequence[int], called: Sequence[Tile]) -> bool:
    return not set(compress(DISCARDS, counts)).issubset(_barred_discards(counts, called))


def _just_called(position: Position, seat: Seat) -> Sequence[Tile]:
    """The kinds that the seat in turn may not discard, because of the set that it just claimed."""
    if position.drawn is not None or position.play.swap_calling:
        return ()
    return _called_kinds(seat.melds[-1], position.discarded[-1])


def _called_kinds(meld: Meld, claimed: Tile) -> list[Tile]:
    """The claimed kind, and any other that would have made a chow with the same two tiles."""
    held = set(meld.faces) - {claimed}
    runs = [run for run in runs_through(min(held)) if held.issubset(run)] if held else []
    return [tile for run in runs for tile in run if tile not in held] or [claimed]


def _exchanged(counts: Sequence[int], given: Sequence[Tile], taken: Tile) -> list[int]:
    after = list(counts)
    after[taken] += 1
    for tile in given:
        after[tile] -= 1
    return after
