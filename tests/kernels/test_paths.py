"""Every code path against the reference. `make test-arm` runs these under emulation too."""

import os

import numpy as np
import pytest

import mjfast
from tests import probes
from tests.hands import CHOSEN_GAMES, awkward_rows, label, sizes
from tests.kernels.played import assert_as_reference, hands_short_of_copies
from tests.reference import rows as reference
from tests.reference.games import GAMES, KINDS, game_named
from tests.routes import CODE_PATHS, on_path, rules_of

ROWS = 3 * 64 + 5
every_game = pytest.mark.parametrize(
    "game",
    [*GAMES.values(), game_named("malaysia3", north=False), game_named("riichi", flies=4)],
    ids=label,
)


def on_every_path():
    for path in CODE_PATHS:
        with on_path(path):
            yield path


@every_game
def test_answers(game):
    rules = rules_of(game)
    full, ready = (awkward_rows(game, ROWS, (game.hand_size - short,)) for short in (0, 1))
    mixed = np.concatenate([full, ready, awkward_rows(game, ROWS, tuple(sizes(game)))])
    shanten = reference.shanten(game, mixed)
    useful, waits = reference.useful_tiles(game, ready), reference.waits(game, ready)
    after, outs = reference.discard_options(game, full)
    choose = np.array([[1, 0, 0, 0, 0], *[[0] * 5] * 3, [1, 4, 6, 4, 1]])
    ways = choose[game.supply, mixed].prod(1)
    for path in on_every_path():
        for width in {game.width, KINDS + 1}:
            discards = rules.discard_options_batch(full[:, :width])
            for found, expected in [
                (rules.shanten_batch(mixed[:, :width]), shanten),
                (rules.is_win_batch(mixed[:, :width]), shanten < 0),
                (rules.ways_batch(mixed[:, :width]), ways),
                (rules.useful_tiles_batch(ready[:, :width]), useful[:, : game.width]),
                (rules.waits_batch(ready[:, :width]), waits[:, : game.width]),
                (discards.shanten, after[:, : game.width]),
                (discards.outs, outs[:, : game.width]),
            ]:
                np.testing.assert_array_equal(found, expected, path)


@pytest.mark.parametrize("game", [GAMES["taiwan"], CHOSEN_GAMES[-1]], ids=label)
def test_declared_sets(game):
    assert_as_reference(game, hands_short_of_copies(game, 12))


# Each call with the sizes that it takes, by their remainder.
every_call = pytest.mark.parametrize(
    ("call", "remainders"),
    [("is_win", (1, 2)), ("shanten", (1, 2)), ("useful_tiles", (1,)), ("discard_options", (2,))],
)


def good_rows(game, remainders):
    return awkward_rows(game, 64, (game.hand_size - 2 + max(remainders),)).copy()


@every_game
@every_call
def test_a_bad_count_is_found_in_every_column_and_lane(game, call, remainders):
    answer, good = getattr(rules_of(game), f"{call}_batch"), good_rows(game, remainders)
    for path in on_every_path():
        for tile, copies in enumerate(game.supply):
            for row, count in [(tile, copies + 1), (63 - tile, 128), (tile + 7, 255)]:
                rows = good.copy()
                rows[row] = 0
                rows[row, tile] = count
                rows[row, 9 + (tile == 9)] = (max(remainders) - count) % 3  # The size is no fault.
                with pytest.raises(mjfast.HandError) as caught:
                    answer(rows)
                assert caught.value.row == row, (path, tile, count)


@every_game
@every_call
def test_a_bad_size_is_found(game, call, remainders):
    answer, rows = getattr(rules_of(game), f"{call}_batch"), good_rows(game, remainders)
    wall = np.repeat(game.kinds, 4)
    good = {size for size in sizes(game) if size % 3 in remainders}
    for path in on_every_path():
        for size in set(range(len(wall) + 1)) - good:
            rows[37] = np.bincount(wall[:size], minlength=KINDS + 1)
            with pytest.raises(mjfast.HandError) as caught:
                answer(rows)
            assert caught.value.row == 37, (path, size)


def with_every_state(rules, suit, size):
    """A hand for each state of the suit that fits, with random tiles of the other suits."""
    own = np.arange(9 * suit, min(9 * suit + 9, KINDS))
    states = np.indices([5] * len(own), np.uint8).reshape(len(own), -1).T
    states = states[states.sum(1) <= min(size, 12)]
    others = np.delete(np.arange(rules.width), own)
    wall, random = np.repeat(others, np.take(rules.supply, others)), np.random.default_rng(suit)
    rows = np.zeros((len(states), rules.width), np.uint8)
    rows[:, own] = states
    fillers = np.array([random.permutation(wall)[:size] for _ in range(997)])
    for place in range(size):
        (short,) = np.nonzero(rows.sum(1) < size)
        rows[short, fillers[short % len(fillers), place]] += 1
    return rows


@pytest.mark.parametrize(
    ("name", "suit"), [("taiwan", 0), ("riichi", 2), ("malaysia3", 1), ("taiwan", 3), ("riichi", 3)]
)
def test_blocks_agree_with_single_rows_on_every_state_of_a_suit(name, suit):
    """The portable path goes row by row, through tables of its own."""
    rules = mjfast.ruleset(name)
    ready, full = (with_every_state(rules, suit, rules.hand_size - short) for short in (1, 0))
    found = {
        path: (rules.useful_tiles_batch(ready), *rules.discard_options_batch(full))
        for path in on_every_path()
    }
    for path, answers in found.items():
        assert all(map(np.array_equal, answers, found["portable"])), path


def test_every_path_has_the_recorded_checksum():
    for path in on_every_path():
        assert probes.path_and_checksum() == f"{path} 1669161395"


@pytest.mark.skipif(os.name != "posix", reason="needs mprotect")
def test_nothing_is_read_or_written_beyond_the_rows():
    memory = probes.between_guard_pages(4)
    for _ in on_every_path():
        for rules, call, rows in probes.cases(64):
            run = getattr(rules, f"{call}_batch")
            for good in (rows, rows[:1], np.pad(rows, [(0, 0), (0, KINDS + 1 - rules.width)])):
                expected = run(good)
                for placed in probes.at_each_edge(memory, good):
                    assert probes.bytes_of(run(placed)) == probes.bytes_of(expected)
                if isinstance(expected, np.ndarray):
                    for out in probes.at_each_edge(memory, np.zeros_like(expected)):
                        np.testing.assert_array_equal(run(good, out=out), expected)
                else:
                    for place, part in enumerate(expected):
                        for edge in probes.at_each_edge(memory, np.zeros_like(part)):
                            out = [np.zeros_like(other) for other in expected]
                            out[place] = edge
                            run(good, out=out)
                            np.testing.assert_array_equal(edge, part)
