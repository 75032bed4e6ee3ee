"""A position that fits a view, with what it hides dealt as the play so far makes likely."""

from __future__ import annotations

from collections import Counter

from mjfast._bots import Inference
from mjfast._table_views import pack_view
from mjfast.expert import expert_for
from mjfast.table.compiled import compile_rules
from mjfast.table.consistency import check_view, impossible
from mjfast.table.positions import Guess, Position, lay_out
from mjfast.table.seeds import derive
from mjfast.table.views import View
from mjfast.tiles import COPIES, FLY, TILES, Tile


def infer(view: View) -> Inference:
    """What the expert makes of a view. One that contradicts itself raises ``HandError``."""
    if not isinstance(view, View):
        raise TypeError(f"expected a View, as table.view() returns, not {type(view).__name__}")
    check_view(view)
    compiled = compile_rules(view.rules, view.rulings)
    return Inference(expert_for(compiled), pack_view(compiled, view))


def guess_position(view: View, seed: int) -> Position:
    """A position with this view, in which its seat has the same legal moves."""
    inference = infer(view)
    _reveal_winners(inference, view)
    hidden = inference.guess(derive(seed, "guess") % 2**64)
    if hidden is None or (position := lay_out(_guess(view, *hidden))) is None:
        raise impossible("the unseen tiles cannot be dealt to fit it")
    due = position.view(None if view.seat is None else view.rules.seats.index(view.seat))
    for name in "barred_wins", "barred_pungs":
        if getattr(due, name) != getattr(view, name):
            raise impossible(f"its {name} do not follow from its rules")
    return position


def _reveal_winners(inference: Inference, view: View) -> None:
    unseen = Counter(dict(enumerate(view.unseen)))
    for win in view.result.wins if view.result else ():
        if win.seat != view.seat:
            tiles = list(win.score.hand.tiles)
            if len(tiles) > view.seats[win.seat].concealed and win.score.win in tiles:
                tiles.remove(win.score.win)  # Of several winners, the first has the tile.
            kongs = [meld.tiles[0] for meld in win.score.hand.melds if meld.concealed]
            unseen.subtract(tiles + kongs * COPIES)
            if short := -unseen:
                raise impossible(f"it shows too many of {TILES[min(short)]}")
            inference.reveal(view.rules.seats.index(win.seat), tiles, kongs)


def _guess(
    view: View,
    counts: list[bytes],
    kong_bits: list[int],
    drawn: int | None,
    offered: int | None,
    wall: bytes,
) -> Guess:
    kongs: dict[str, list[Tile]] = {}
    hands: dict[str, list[Tile]] = {}
    for seat, held, bits in zip(view.rules.seats, counts, kong_bits, strict=False):
        if seat != view.seat:
            kongs[seat] = [kind for kind in TILES[:FLY] if bits >> kind & 1]
            tiles = [TILES[tile] for tile, copies in enumerate(held) for _ in range(copies)]
            hands[seat] = sorted(tiles, key=lambda tile: tile == drawn)
    tile = None if offered is None else TILES[offered]
    return Guess(view, kongs, hands, tile, tuple(TILES[tile] for tile in wall))
