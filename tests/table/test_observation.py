"""View.to_array() is what its page says, and holds no secret."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, TAIWAN, HandError, Meld, Tile
from mjfast._util.frozen import FrozenMap
from mjfast.table import Action, Table, TableBatch, simple_player
from mjfast.tiles import TILES
from tests.table.house_rules import NAMES, choose, variants
from tests.table.script import every_game


def row(tiles):
    counts = Counter(tiles)
    return [counts[tile] for tile in TILES[:35]]


def one_of(value, choices):
    return [value == choice for choice in choices]


def padded(values):
    return [*values, *[0] * (35 - len(values))]


def as_documented(view):
    seats = view.rules.seats
    first = seats.index(view.seat or "E")
    in_order = seats[first:] + seats[:first]
    wind = view.seat and seats[first - seats.index(view.door)]
    table = [view.tiles_left, min(view.streak, 127), len(view.discarded), view.kongs_this_turn]
    table += [view.after_claim, view.passed_win, bool(view.answer), bool(view.result)]
    table += one_of(view.seat, "ESWN") + one_of(wind, "ESWN") + one_of(view.round, "ESWN")
    table += one_of(view.offer and view.offer.kind, ("discard", "added_kong", "concealed_kong"))
    table += one_of(view.replacement, ("bonus", "kong", "added_kong", "concealed_kong"))
    rows = [
        view.hand.counts,
        row([view.drawn]),
        row([view.offer and view.offer.tile]),
        padded(view.unseen),
        row(meld.tiles[0] for meld in view.hand.melds if meld.concealed),
        *map(row, (view.passed_waits, view.barred_wins, view.barred_pungs)),
        padded(table),
    ]
    for seat in in_order:
        shown = view.seats[seat]
        latest = {tile: place for place, tile in enumerate(shown.discards, 1)}
        facts = [tile in shown.bonus for tile in TILES[35:]]
        facts += [shown.concealed, shown.concealed_kongs]
        facts += [sum(m.kind == kind for m in shown.melds) for kind in ("chow", "pung", "kong")]
        facts += [shown.laid_flies, shown.has_played, view.turn == seat]
        facts += [shown.last_discard + 1 if shown.last_discard else 0]
        facts += one_of(shown.ready, ("declared", "earthly", "heavenly"))
        facts += map(shown.fed_by.count, in_order)
        rows += [
            row(tile for meld in shown.melds for tile in meld.tiles),
            row(tile for meld in shown.melds for tile in meld.stands_for),
            row(shown.discards),
            [latest.get(tile, 0) for tile in TILES[:35]],
            padded(facts),
        ]
    return np.array(rows, np.int8)


@pytest.mark.parametrize("name", NAMES)
def test_every_field_is_as_documented(name):
    for seed, rules in enumerate(variants(name)[5:]):
        chance = random.Random(seed)
        table = Table(rules, seed=seed, round=rules.seats[seed % 3], streak=seed * 5)
        while True:
            view = table.view(chance.choice([*rules.seats, None]))
            if table.finished or chance.random() < 0.3:
                np.testing.assert_array_equal(view.to_array(), as_documented(view), strict=True)
            if table.finished:
                break
            seat = chance.choice(table.pending)
            table.apply(choose(table, seat, chance, 0.9), seat=seat)


@every_game
def test_an_observation_is_the_same_at_any_table_with_that_view(rules):
    batch, compared = TableBatch(rules, 6, seed=1), 0
    for step in range(100):
        batch.step(batch.choose("random" if step % 5 == 0 else "simple"))
        table, seat = batch.table(step % 6), rules.seats[batch.seat[step % 6]]
        other = Table.from_view(table.view(seat), seed=step)
        assert np.array_equal(other.view(seat).to_array(), batch.observation[step % 6])
        compared += other.wall != table.wall
    assert compared > 90


def showing(view, **changes):
    return replace(view, seats=FrozenMap({**view.seats, "S": replace(view.seats["S"], **changes)}))


@pytest.mark.parametrize(
    "forge",
    [
        lambda view: replace(view, turn="N"),
        lambda view: replace(view, tiles_left=10**30),
        lambda view: replace(view, discarded=(Tile("1p"),) * 200),
        lambda view: replace(view, drawn=Tile("1f")),
        lambda view: replace(view, hand=view.hand.add("1m")),
        lambda view: replace(view, replacement="flower"),
        lambda view: showing(view, discards=(Tile("1p"),) * 5),
        lambda view: showing(view, melds=(Meld.parse("[123p]"),) * 6),
        lambda view: showing(view, fed_by=("E",) * 9),
        lambda view: showing(view, concealed=-1),
    ],
)
def test_a_forged_view_is_refused(forge):
    table = Table(MALAYSIA_3P, seed=7)
    view = forge(table.view("E"))
    for call in view.to_array, lambda: simple_player(view, table.legal_actions("E")):
        with pytest.raises(HandError, match="no position has this view"):
            call()


def test_the_simple_player_refuses_the_moves_of_another_view():
    table = Table(TAIWAN, seed=1)
    with pytest.raises(ValueError, match="not a move of the seat with this view"):
        simple_player(table.view("S"), table.legal_actions("E"))
    with pytest.raises(ValueError, match="not a move of the seat with this view"):
        simple_player(table.view("E"), [Action.parse("pung 5p"), Action("pass")])
