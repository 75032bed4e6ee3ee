import itertools
import random

import pytest

import mjfast
from mjfast import TAIWAN
from mjfast.table import Action, IllegalActionError, Table, play_hand, simple_player
from tests.table.house_rules import choose, variants
from tests.table.script import every_game, play, position
from tests.table.test_random_play import snapshot


@every_game
def test_undo_restores_the_table_and_so_does_the_same_move_again(rules):
    for seed, variant in enumerate(variants(rules.name)[11:13]):
        table, chance = Table(variant, seed=seed, ask_everyone=seed == 1), random.Random(seed)
        steps = []
        while not table.finished:
            seat = chance.choice(table.pending)
            steps.append((snapshot(table), seat, choose(table, seat, chance, care=0.9)))
            table.apply(steps[-1][2], seat=seat)
        for before, seat, move in reversed(steps):
            after = snapshot(table), table.to_json()
            assert table.undo() == (seat, move)
            assert snapshot(table) == before
            again = table.copy()
            again.apply(move, seat=seat)
            assert (snapshot(again), again.to_json()) == after


def test_answers_are_taken_back_in_the_order_that_they_came():
    table = play(position(TAIWAN, draws="5p", S="34p", N="55p"), "throw", "N pung 5p", "S pass")
    twin = table.copy()
    assert table.undo() == ("S", Action("pass"))
    assert (table.pending, twin.pending) == (("S",), ("N",))


def test_there_is_nothing_to_undo_in_a_new_hand():
    with pytest.raises(IllegalActionError, match="no move") as caught:
        Table(TAIWAN, seed=1).undo()
    assert caught.value.rule == "no_move"


@pytest.mark.parametrize("sound_calls", range(6))
def test_an_own_item_that_raises_leaves_the_table_as_it_was(sound_calls):
    calls = itertools.count()

    @mjfast.item("fragile", fan=1)
    def fragile(hand):
        if next(calls) >= sound_calls:
            raise ZeroDivisionError
        return False

    table, before = Table(mjfast.MALAYSIA_3P.replace(own_items=[fragile]), seed=4), []

    def noting(view, actions):
        before[:] = [snapshot(table)]
        return simple_player(view, actions)

    with pytest.raises(ZeroDivisionError):
        play_hand(table, noting)
    assert [snapshot(table)] == before
    assert table.pending
    sound_calls = 10**9
    assert play_hand(table, simple_player).winner
