"""Other walls, and the ways in which a block can differ from the calls on one hand."""

from math import comb

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, RIICHI, TAIWAN
from tests.hands import (
    CHOSEN_GAMES,
    OTHER_WALLS,
    THREE_PLAYER_RIICHI,
    any_hand,
    awkward_rows,
    label,
    seeded,
)
from tests.kernels.played import assert_as_reference, hands_short_of_copies
from tests.reference import analysis
from tests.reference.games import KINDS, Held, game_named, spell
from tests.reference.rows import NO_DISCARD
from tests.reference.wins import is_win
from tests.routes import CODE_PATHS, on_path, rules_of


def assert_single_calls_as_reference(game, hands):
    rules = rules_of(game)
    assert rules.shapes == game.shapes
    for hand in hands:
        text = str(hand)
        assert rules.shanten(text) == analysis.shanten(game, hand), hand
        assert rules.is_win(text) == is_win(game, hand), hand
        if sum(hand.counts) % 3 == 1:
            assert rules.useful_tiles(text) == analysis.useful_tiles(game, hand), hand
            assert rules.waits(text) == analysis.waits(game, hand), hand
        else:
            options = [(o.tile, o.shanten, o.useful, o.outs) for o in rules.discard_options(text)]
            assert options == analysis.discard_options(game, hand), hand


@pytest.mark.parametrize("hands", [10, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", OTHER_WALLS, ids=label)
def test_other_walls(game, hands):
    rng = seeded(label(game))
    assert_single_calls_as_reference(game, [any_hand(rng, game) for _ in range(hands)])
    assert_as_reference(game, hands_short_of_copies(game, hands))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_random_walls(seed):
    """There are more short suits here than a process keeps tables for."""
    rng = seeded("wall", seed)
    tiles = spell(rng.sample(range(KINDS), rng.randint(8, 30)))
    game = game_named("riichi", tiles=tiles, flies=rng.choice([0, 0, 3, 8]))
    assert_single_calls_as_reference(game, [any_hand(rng, game) for _ in range(20)])


def test_a_kind_outside_the_wall_is_never_counted_on():
    hand = "9999m11p22223333z"
    assert RIICHI.replace(tiles=THREE_PLAYER_RIICHI).shanten(hand, shape="standard") == 2
    assert RIICHI.replace(tiles="12356789p1234567z").waits("23p111222333z44z") == (9,)


def test_eight_fly():
    rules, hand = MALAYSIA_3P.replace(flies=8), "159p123z11111111j"
    assert rules.is_win(hand)
    assert rules.ways_batch(["159p123z11111j"] * 65).tolist() == [4**6 * comb(8, 5)] * 65


def test_a_discard_with_no_outs_ranks_after_every_one_that_has_some():
    hand, seen = "123456789m123p12s447z", "3333s"
    options = TAIWAN.discard_options(hand, seen=seen)
    assert all(option.outs for option in options[:-1])
    assert (str(options[-1].tile), options[-1].shanten, options[-1].outs) == ("7z", 0, 0)
    assert TAIWAN.discard_options_batch([hand], seen=seen).best.tolist() == [options[0].tile]


def dealt_rows(game, size, n):
    rng, wall = seeded(label(game), size), Held(game.supply).tiles
    return np.array([Held.of(rng.sample(wall, size)).counts for _ in range(n)], np.uint8)


@pytest.mark.parametrize("n", [320, pytest.param(12800, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", CHOSEN_GAMES + OTHER_WALLS, ids=label)
def test_blocks_agree_with_the_calls_on_one_hand(game, n):
    rules = rules_of(game)
    full, ready = (
        np.concatenate([dealt_rows(game, size, n), awkward_rows(game, n, (size, size, size - 3))])
        for size in (game.hand_size, game.hand_size - 1)
    )
    options = [rules.discard_options(row) for row in full]
    after = np.full((2, 2 * n, game.width), [[[NO_DISCARD]], [[0]]])
    for row, of_row in enumerate(options):
        for option in of_row:
            after[:, row, option.tile] = option.shanten, option.outs
            left = full[row] - np.eye(KINDS + 1, dtype=np.uint8)[option.tile]
            assert option.useful.keys() == rules.useful_tiles(left).keys()
    shanten = [rules.shanten(row) for row in full]
    useful = [list(rules.useful_tiles(row)) for row in ready]
    waits = [list(rules.waits(row)) for row in ready]
    for path in CODE_PATHS:
        with on_path(path):
            batch = rules.discard_options_batch(full)
            np.testing.assert_array_equal(list(batch), after)
            assert batch.best.tolist() == [of_row[0].tile for of_row in options]
            assert rules.shanten_batch(full).tolist() == shanten
            assert rules.is_win_batch(full).tolist() == [value < 0 for value in shanten]
            for call, expected in ((rules.useful_tiles_batch, useful), (rules.waits_batch, waits)):
                assert [np.flatnonzero(flags).tolist() for flags in call(ready)] == expected
