"""TableBatch beside single tables, and what it refuses."""

import copy
import threading

import numpy as np
import pytest

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, RulesError
from mjfast.table import Action, TableBatch, expert_player, simple_player
from tests.table.house_rules import NAMES, variants
from tests.table.script import every_game


def arrays(batch):
    return batch.seat.tobytes(), batch.mask.tobytes(), batch.observation.tobytes()


def everything(batch):
    return arrays(batch), [batch.table(index).to_json() for index in range(len(batch))]


def advanced(batch, steps, player="simple"):
    for _ in range(steps):
        batch.step(batch.choose(player))
    return batch


def assert_shows(batch, index, table):
    seat = table.pending[0]
    assert batch.rules.seats[batch.seat[index]] == seat
    listed = {batch.actions[number] for number in np.flatnonzero(batch.mask[index])}
    assert listed == set(table.legal_actions(seat))
    assert np.array_equal(batch.observation[index], table.view(seat).to_array())


@pytest.mark.parametrize("name", NAMES)
def test_each_table_plays_as_a_single_one_does(name):
    chance, ended = np.random.default_rng(1), 0
    for seed, rules in enumerate(variants(name)[5:]):
        batch = TableBatch(rules, 2, seed=seed)
        tables = [batch.table(index) for index in range(2)]
        for _ in range(120):
            simple = batch.choose("simple")
            numbers = np.where(chance.random(2) < 0.9, simple, batch.choose("random"))
            for index, table in enumerate(tables):
                assert_shows(batch, index, table)
                seat = table.pending[0]
                move = simple_player(table.view(seat), table.legal_actions(seat))
                assert batch.actions[simple[index]] is move
                table.apply(batch.actions[numbers[index]], seat=seat)
            rewards, done = batch.step(numbers)
            for index, table in enumerate(tables):
                paid = table.result.payments if table.finished else dict.fromkeys(rules.seats, 0)
                assert (done[index], [*rewards[index]]) == (table.finished, [*paid.values()])
                if table.finished:
                    tables[index], ended = batch.table(index), ended + 1
                    assert not tables[index].moves
        assert [batch.table(i).to_json() for i in range(2)] == [t.to_json() for t in tables]
    assert ended > 30


@every_game
def test_the_expert_chooses_as_at_a_single_table(rules):
    batch = advanced(TableBatch(rules, 24, seed=2), 30)
    for index, number in enumerate(batch.choose("expert")):
        table = batch.table(index)
        seat = table.pending[0]
        assert batch.actions[number] is expert_player(table.view(seat), table.legal_actions(seat))


def test_the_random_player_wins_when_it_can_and_is_otherwise_even():
    batch = TableBatch(MALAYSIA_3P, 2000, seed=3)
    batch.copy(0, range(2000))
    counts = np.bincount(batch.choose("random"), minlength=len(batch.actions))
    assert np.array_equal(counts > 0, batch.mask[0])
    assert counts[batch.mask[0]].min() > 0.7 * counts.max()
    batch.deal()
    may_win = advanced(batch, 20).mask[:, win := batch.actions.index(Action("win"))]
    assert may_win.any()
    assert np.array_equal(batch.choose("random") == win, may_win)


def test_the_numbers_of_the_actions_are_fixed():
    def listed(rules):
        return [str(action) for action in TableBatch(rules, 1).actions]

    taiwan, everything_on = listed(TAIWAN), MALAYSIA_3P.replace(fly_as_bonus=True)
    assert (len(taiwan), len(listed(MALAYSIA_4P)), len(listed(MALAYSIA_3P))) == (193, 193, 196)
    assert taiwan[33:38] == ["discard 7z", "win", "pass", "chow [123m]", "chow [234m]"]
    assert listed(everything_on)[-1] == "lay_fly"
    assert len(set(listed(TAIWAN.replace(flies=2, declare_ready=True)))) == 491


@every_game
def test_a_seed_fixes_every_hand_on_any_number_of_threads(rules):
    one, two = (advanced(TableBatch(rules, 1500, seed=4, threads=n), 60, "random") for n in (1, 2))
    assert arrays(one) == arrays(two)
    assert np.array_equal(one.choose("simple"), two.choose("simple"))
    assert arrays(TableBatch(rules, 4, seed=4)) != arrays(TableBatch(rules, 4, seed=5))
    assert arrays(TableBatch(rules, 4)) != arrays(TableBatch(rules, 4))
    assert len({row.tobytes() for row in one.observation}) == 1500


def test_the_arrays_are_written_in_place_and_never_read():
    batch, twin = TableBatch(TAIWAN, 8, seed=1), TableBatch(TAIWAN, 8, seed=1)
    held, numbers = (batch.seat, batch.mask, batch.observation), batch.choose("simple")
    batch.seat[:], batch.mask[:], batch.observation[:] = 99, True, -1
    with pytest.raises(ValueError, match="pass is not legal"):
        batch.step([batch.actions.index(Action("pass"))] * 8)
    rewards, done = batch.step(numbers)
    assert tuple(array.tobytes() for array in held) == arrays(advanced(twin, 1))
    assert (rewards.dtype, rewards.shape, done.dtype, done.shape) == (np.int64, (8, 4), bool, (8,))


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda good: [*good[:3], 35], ValueError, "table 3 is 35, but pass is not legal"),
        (lambda good: [*good[:3], 193], ValueError, "numbers run from 0 to 192"),
        (lambda good: [*good[:3], -1], ValueError, "table 3 is -1"),
        (lambda good: good + 2**32, ValueError, "table 0"),
        (lambda good: [*good[:3], 2**64], ValueError, "too large"),
        (lambda good: np.full(4, 2**63, np.uint64), ValueError, "too large"),
        (lambda good: good[:3], ValueError, r"shape \(4,\)"),
        (lambda good: good[:, None], ValueError, r"not \(4, 1\)"),
        (lambda good: 3, ValueError, "shape"),
        (lambda good: good.astype(float), TypeError, "not float64"),
        (lambda good: good > 0, TypeError, "not bool"),
        (lambda good: [*good[:3], True], TypeError, "not bool"),
        (lambda good: [*good[:3], "win"], TypeError, "not str"),
        (lambda good: None, TypeError, "must be integers"),
        (lambda good: np.ma.array(good, mask=[0, 0, 0, 1]), TypeError, "masked"),
    ],
)
def test_a_bad_number_is_refused_and_moves_nothing(spoil, error, message):
    batch = TableBatch(TAIWAN, 4, seed=1)
    before = everything(batch)
    with pytest.raises(error, match=message):
        batch.step(spoil(batch.choose("simple")))
    assert everything(batch) == before


def test_numbers_may_be_of_any_integer_type():
    expected = arrays(advanced(TableBatch(TAIWAN, 4, seed=1), 1))
    for cast in list, np.uint8, np.uint64, lambda a: a.astype(">i4"), lambda a: a.repeat(2)[::2]:
        batch = TableBatch(TAIWAN, 4, seed=1)
        batch.step(cast(batch.choose("simple")))
        assert arrays(batch) == expected


def test_without_redealing_a_finished_table_waits():
    batch = TableBatch(MALAYSIA_4P, 16, seed=1, redeal=False)
    totals, done = np.zeros((16, 4), int), np.zeros(16, bool)
    while not done.all():
        rewards, done = batch.step(batch.choose("simple"))
        totals += rewards
        assert np.array_equal(done, batch.seat == -1)
    assert not batch.mask.any()
    assert not batch.observation.any()
    assert set(batch.choose("random")) == set(batch.choose("expert")) == {-1}
    assert totals.tolist() == [[*batch.table(i).result.payments.values()] for i in range(16)]
    batch.deal(np.arange(16) < 2)
    batch.deal([5, -1])
    assert np.flatnonzero(batch.seat == 0).tolist() == [0, 1, 5, 15]
    batch.redeal = True
    assert (advanced(batch, 1).seat >= 0).all()


def test_a_copy_has_the_hand_that_its_source_had_before_the_call():
    batch = advanced(TableBatch(TAIWAN, 4, seed=1), 25)
    saved = everything(batch)[1]
    batch.copy([0, 1, 1], [1, 0, 3])
    assert everything(batch)[1] == [saved[1], saved[0], saved[2], saved[1]]
    for index in range(4):
        assert_shows(batch, index, batch.table(index))
    while not batch.step(batch.choose("simple"))[1][0]:
        assert np.array_equal(batch.observation[0], batch.observation[3])
    assert batch.table(0).wall != batch.table(3).wall


def test_a_hand_that_ends_as_dealt_is_dealt_again():
    batch = TableBatch(MALAYSIA_3P.replace(flies=8), 200, seed=1)
    assert (batch.seat == 0).all()
    assert not any(batch.table(index).finished for index in range(200))


def test_an_own_item_that_raises_moves_no_table():
    broken = False

    @mjfast.item("fragile", fan=1)
    def fragile(hand):
        if broken:
            raise ZeroDivisionError
        return True

    batch, twin = (TableBatch(MALAYSIA_3P.replace(own_items=[fragile]), 64, seed=4) for _ in "12")
    for _ in range(30):
        numbers, broken = twin.choose("simple"), True
        try:
            batch.step(numbers)
        except ZeroDivisionError:
            broken = False
            assert everything(batch) == everything(twin)
            batch.step(numbers)
            twin.step(numbers)
            assert everything(batch) == everything(twin)
            return
        broken = False
        twin.step(numbers)
    pytest.fail("the item was never asked")


def test_a_second_call_at_once_is_refused():
    refusals = []

    def meddle():
        with pytest.raises(RuntimeError, match="one call at a time") as caught:
            batch.deal()
        refusals.append(caught.value)

    @mjfast.item("meddling", fan=1)
    def meddling(hand):
        if batch is not None:
            (thread := threading.Thread(target=meddle)).start()
            thread.join()
        return False

    batch = None
    batch = TableBatch(MALAYSIA_3P.replace(own_items=[meddling]), 8, seed=4)
    advanced(batch, 30)
    assert refusals


def test_bad_arguments():
    batch = TableBatch(TAIWAN, 2)
    for call, error, message in [
        (lambda: TableBatch(RIICHI, 2), RulesError, "no rules of play"),
        (lambda: TableBatch("taiwan", 2), TypeError, "expected a Ruleset"),
        (lambda: TableBatch(TAIWAN, 0), ValueError, "n must be from 1"),
        (lambda: TableBatch(TAIWAN, 10**12), ValueError, "n must be from 1"),
        (lambda: TableBatch(TAIWAN, 2, threads=0), ValueError, "threads"),
        (lambda: TableBatch(TAIWAN, 2, redeal="no"), TypeError, "True or False"),
        (lambda: TableBatch(TAIWAN.replace(per_tai=10**18), 2), RulesError, "int64"),
        (lambda: TableBatch(TAIWAN.replace(tiles="123456789m1234567z"), 2), RulesError, "tiles"),
        (lambda: batch.choose("clever"), ValueError, "a player is"),
        (lambda: batch.table(2), IndexError, "no table 2"),
        (lambda: batch.table(1.0), TypeError, "integer"),
        (lambda: batch.deal([0, -3]), IndexError, "no table -3"),
        (lambda: batch.copy([0, 1], [0]), ValueError, "2 indices"),
        (lambda: copy.copy(batch), TypeError, "not copied"),
    ]:
        with pytest.raises(error, match=message):
            call()
