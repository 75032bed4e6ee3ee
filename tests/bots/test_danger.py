import dataclasses
import json
from collections import Counter

import numpy as np
import pytest

from bench.strength import PLAYERS, area_under_curve, check_danger, decisions, winning_tiles
from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, HandError, Tile
from mjfast.table import Table, danger, expert_player, play_hand, position
from mjfast.table.guessing import infer
from tests.table.script import every_game

LATE = {"E": "19m19p237z8s", "W": "19m19p23z2m", "N": "19m19s26z5p"}


def late_position(rules=TAIWAN, **more):
    hand = "2346m2558p236s457z" + ("789s" if rules.hand_size == 17 else "")
    return position(rules, hand, seat="S", discards=LATE, **more)


def test_the_area_under_the_curve_counts_ties_as_half():
    chances, happened = np.array([0.1, 0.2, 0.2, 0.9]), np.array([False, False, True, True])
    assert area_under_curve(chances, happened) == 3.5 / 4


@every_game
@pytest.mark.parametrize(
    ("player", "hands"),
    [("expert", 80), *[pytest.param(name, 400, marks=pytest.mark.slow) for name in PLAYERS]],
)
def test_it_tells_what_really_happens(rules, player, hands):
    ratio, area, real, said, guessed = check_danger(rules, PLAYERS[player], hands)
    assert 0.7 < ratio < 1.4
    assert area > 0.75
    assert 0.7 < said / real < 1.4
    assert guessed == pytest.approx(said, abs=0.04)


def test_it_names_the_other_seats_and_the_kinds_in_play():
    table = Table(MALAYSIA_3P.replace(north=False), seed=1)
    found = danger(table.view("E"))
    assert list(found.ready) == ["S", "W"]
    assert "".join(map(str, found.tiles)) == "1p2p3p4p5p6p7p8p9p1z2z3z5z6z7z1j"
    assert found.tiles[Tile("1j")] == 0
    assert json.loads(json.dumps(found.to_dict()))["tiles"]["5p"] == found.tiles[Tile("5p")]
    assert list(danger(table.view(None)).ready) == ["E", "S", "W"]
    assert hash(found) == hash(danger(table.view("E")))


def test_sets_and_a_declaration_raise_the_chance_of_a_ready_hand():
    found = danger(
        late_position(
            TAIWAN.replace(declare_ready=True), melds={"W": "[345m][777p][456s]"}, ready=["N"]
        )
    )
    assert found.ready["N"] == pytest.approx(1)
    assert found.ready["W"] > 2 * found.ready["E"]


def test_a_tile_that_was_thrown_or_that_few_hands_can_use_is_safer():
    tiles = danger(late_position(melds={"N": "[345m][777p][456s]"})).tiles
    assert tiles[Tile("6p")] > 2 * tiles[Tile("5p")]
    assert tiles[Tile("6p")] > 10 * tiles[Tile("2z")]


def test_a_minimum_that_a_seat_does_not_show_lowers_the_danger():
    def total(minimum, **more):
        rules = MALAYSIA_4P.replace(minimum=minimum, limit=50)
        return sum(danger(late_position(rules, melds={"N": "[345m][777p]"}, **more)).tiles.values())

    assert total(3) < total(0) / 2
    assert total(3) < total(3, bonus={"N": "123a"}) / 2
    assert total(30) < 1e-6


def test_a_position_without_its_discards_is_judged_by_the_wall():
    def ready(tiles_left):
        return danger(position(TAIWAN, "2346m2558p236789s457z", tiles_left=tiles_left)).ready["W"]

    assert ready(20) > 3 * ready(55)


@pytest.mark.parametrize("rules", [TAIWAN, MALAYSIA_4P, TAIWAN.replace(minimum=2)], ids=str)
def test_guessed_hands_win_on_a_tile_as_often_as_its_danger_says(rules):
    view, tries = late_position(rules, melds={"N": "[345m][666z]"}), 2000
    wins = Counter()
    for seed in range(tries):
        guess = Table.from_view(view, seed=seed)
        wins.update(set().union(*[winning_tiles(guess, seat) for seat in "EWN"]))
    said = np.array(list(danger(view).tiles.values()))
    found = np.array([wins[tile] / tries for tile in danger(view).tiles])
    assert 0.7 < found.sum() / said.sum() < 1.4
    assert np.corrcoef(said, found)[0, 1] > 0.8


def test_a_guessed_ready_hand_reaches_the_minimum_as_often_as_it_is_thought_to():
    view = late_position(MALAYSIA_4P.replace(minimum=2), melds={"N": "[345m][123m][789m]"})
    guesses = [Table.from_view(view, seed=seed) for seed in range(600)]
    ready, can_win, _ = infer(view).threat(3)
    assert 0.1 < can_win < ready - 0.1
    found = [(not view.rules.shanten(g.hand("N")), bool(winning_tiles(g, "N"))) for g in guesses]
    assert np.mean(found, axis=0) == pytest.approx([ready, can_win], abs=0.06)


@pytest.mark.parametrize("rules", [TAIWAN, MALAYSIA_3P], ids=str)
def test_guessed_hands_are_as_wide_as_those_of_real_play(rules):
    """Wider ones would make the viewer's chance to win too low."""
    real, guessed = [], []
    for number, (table, seat) in enumerate(decisions(rules, expert_player, range(150))):
        if number % 7 == 0 and table.view(seat).drawn:
            guess = Table.from_view(table.view(seat), seed=number)
            for outs, one in (real, table), (guessed, guess):
                hands = [one.hand(other) for other in rules.seats if other != seat]
                outs += [
                    sum(rules.useful_tiles(h).values()) for h in hands if rules.shanten(h) == 1
                ]
    assert np.mean(guessed) == pytest.approx(np.mean(real), rel=0.12)


def test_waits_are_guessed_by_the_ways_that_the_unseen_tiles_leave():
    """With every 4s in sight, no hand waits on 3s but for a pair, a pung or an edge."""
    rules = TAIWAN.replace(declare_ready=True)

    def share(hand):
        view = position(rules, hand, seat="S", discards=LATE, ready=["N"])
        guesses = [Table.from_view(view, seed=seed) for seed in range(600)]
        return np.mean([Tile("3s") in winning_tiles(guess, "N") for guess in guesses])

    assert share("2346m2558p4444s44557z") < share("2346m24444558p44557z") / 1.5


@every_game
def test_a_guess_at_a_finished_hand_keeps_the_winner(rules):
    table = Table(rules, seed=2)
    result = play_hand(table, expert_player)
    loser = next(seat for seat in rules.seats if seat != result.winner)
    assert Table.from_view(table.view(loser)).hand(result.winner) == table.hand(result.winner)


def test_no_table_is_guessed_if_only_bonus_tiles_are_left_for_the_hands():
    view = position(MALAYSIA_3P, "11112222333344p", tiles_left=0)
    thrown = tuple(Tile(kind) for kind in ["5p", "6p", "7p", "8p", "9p", "1z", "2z", "3z"] * 4)
    seats = {**view.seats, "S": dataclasses.replace(view.seats["S"], discards=thrown)}
    with pytest.raises(HandError, match="no position has this view"):
        Table.from_view(dataclasses.replace(view, seats=seats))


def test_it_takes_only_a_view():
    with pytest.raises(TypeError, match="expected a View"):
        danger(Table(TAIWAN, seed=1))


def test_a_seat_with_one_tile_left_is_ready():
    view = position(TAIWAN, "123456789m123p1155z", melds={"S": "[111s][222s][333s][444s][555s]"})
    assert danger(view).ready["S"] == pytest.approx(1)
