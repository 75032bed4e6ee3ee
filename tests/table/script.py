"""Setting up positions on scripted walls, and playing through them."""

from collections import Counter

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN
from mjfast.games import play_of
from mjfast.table import Action, IllegalActionError, Table, arrange_wall
from mjfast.tiles import read_tiles

GAMES = [TAIWAN, MALAYSIA_4P, MALAYSIA_3P]
every_game = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)

# Each waits on 3s and 6s; the four-player one has one fan.
READY_TAIWAN = "123456789m123p45s11z"
READY_4P = "123m789p11p45s555z"
# Waits on 3p and 6p, with five fan for East.
READY_3P = "45p99p111z555z666z"


def opening(rules, *, draws="", replacements="", options=None, **hands):
    """A table as dealt. Hands that are left short are filled up."""
    wall = arrange_wall(rules, hands=hands, draws=draws, replacements=replacements)
    return Table(rules, wall=wall, **{"ask_everyone": False, **(options or {})})


def position(rules, *, draws, replacements="", options=None, thrown="3z", **hands):
    """A table on which each seat has thrown one tile, and East has drawn the first of `draws`."""
    seats = len(rules.seats)
    hands["E"] = thrown + hands.get("E", "")
    table = opening(
        rules,
        draws=thrown * (seats - 1) + draws,
        replacements=replacements,
        options=options,
        **hands,
    )
    return play(table, f"E discard {thrown}", *["throw"] * (seats - 1), "...")


def ending(rules, *, last, buried="", **hands):
    """A table on which only `last` is still to be drawn, its first tile just taken.

    Everyone has thrown what they drew. `buried` tiles lie at the very end of the wall.
    """
    last, buried = read_tiles(last), read_tiles(buried)
    wall = arrange_wall(rules, hands=hands, replacements=last + buried)
    dealt = len(rules.seats) * (rules.hand_size - 1) + 1
    rest = wall[dealt : len(wall) - len(last) - len(buried)]
    bonus = [tile for tile in rest if tile.is_bonus]
    playing = [tile for tile in rest if not tile.is_bonus]
    undrawn = play_of(rules).undrawn
    # Bonus tiles stay undrawn if any tiles do; otherwise they come first, and use up the tail.
    tail = bonus + buried if undrawn else buried
    spare = (undrawn or len(bonus)) - len(tail)
    front = ([] if undrawn else bonus) + playing[spare:]
    table = Table(
        rules, wall=wall[:dealt] + front + last + playing[:spare] + tail, ask_everyone=False
    )
    while table.view("E").tiles_left >= len(last):
        play(table, "throw", "...")
    return table


def play(table, *moves):
    """Make moves such as "S pung 5p".

    "throw" discards the tile just drawn, and "..." has all who are still pending pass, as they
    also do before any discard.
    """
    for move in moves:
        if move in ("...", "throw") or " discard " in move:
            while not table.finished and table.view("E").offer:
                table.apply("pass", seat=table.pending[0])
        if move == "throw":
            table.apply(Action("discard", table.view(table.pending[0]).drawn))
        elif move != "...":
            table.apply(move[2:], seat=move[0])
    return table


def refused(table, move):
    """The rule that forbids a move, which must leave the table as it was."""
    before = table.to_json(), table.history, [table.view(seat) for seat in table.rules.seats]
    with pytest.raises(IllegalActionError) as caught:
        table.apply(move[2:], seat=move[0])
    assert before == (table.to_json(), table.history, list(map(table.view, table.rules.seats)))
    assert caught.value.rule in str(caught.value)
    return caught.value.rule


def may(table, move):
    return Action.parse(move[2:]) in table.legal_actions(move[0])


def items(table):
    return {item.key for item in table.result.score.breakdown}


def ledger(table):
    """Each entry so far as (key, the gains in seat order)."""
    return [(entry.key, tuple(entry.payments.values())) for entry in table.view("E").ledger]


def tiles_in_play(table):
    """Every tile, wherever it is now."""
    tiles = list(table.wall)
    view = table.view(table.view("E").turn)
    for seat, shown in view.seats.items():
        hand = table.hand(seat)
        tiles += [*hand.tiles, *hand.bonus, *shown.discards, *read_tiles("1j") * shown.laid_flies]
        tiles += [tile for meld in hand.melds for tile in meld.tiles]
    return Counter(tiles + ([view.offer.tile] if view.offer else []))
