"""A bad hand gets the same clear error from every call, by every route."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, Hand, HandError, Tile
from tests.hands import CHOSEN_GAMES, awkward_hand, label, seeded
from tests.reference.games import FLY, GAMES, NAMES, Held, game_named
from tests.routes import SINGLE_CALLS, refusals, rules_of

each_default = pytest.mark.parametrize("game", GAMES.values(), ids=label)
each_call = pytest.mark.parametrize("call", [*SINGLE_CALLS, "validate"])
# Each would pass for a small count if it were cut to 8, 16 or 32 bits, or read as signed.
BAD_COUNTS = [5, 8, 16, 128, 129, 255, 256, 257, 2**16 + 1, 2**32 + 1, -1, -255, -256, -(2**63)]


def with_count(game, kind, count):
    """Counts that would be a full hand if `count` were 1."""
    others = [other for other in game.kinds if other != kind][: game.hand_size - 1]
    return Held.of(others).plus(kind, count).counts


@each_default
@pytest.mark.parametrize("count", BAD_COUNTS)
def test_a_count_out_of_range_names_its_tile(game, count):
    for kind in (game.kinds[0], 17, 31, 32, 33, FLY):
        for error in refusals(game, with_count(game, kind, count)):
            if count >= ord("A") and "decode" in str(error):  # such bytes may well be text
                continue
            assert error.tile == kind
            assert NAMES[kind] in str(error) or (kind == FLY and "Fly" in str(error))


@each_default
def test_a_fifth_copy_of_each_kind_in_a_hand_of_the_right_size(game):
    for kind in [*game.kinds, FLY]:
        others = [other for other in game.kinds if other != kind][: game.hand_size - 5]
        counts = Held.of(others).plus(kind, 5).counts
        assert {error.tile for error in refusals(game, counts, ["is_win", "shanten"])} == {kind}


@pytest.mark.parametrize("game", CHOSEN_GAMES, ids=label)
def test_a_tile_that_the_wall_lacks(game):
    for kind, supply in enumerate(game.supply):
        if supply < 4:
            hand = Held.of(game.kinds[: game.hand_size - supply - 1]).plus(kind, supply + 1)
            errors = list(refusals(game, hand.counts, ["is_win", "shanten", "discard_options"]))
            with pytest.raises(HandError) as caught:
                rules_of(game).is_win(str(hand))
            assert {error.tile for error in [*errors, caught.value]} == {kind}


@each_default
def test_every_wrong_size(game):
    wall = Held(game.supply).tiles
    for size in [*range(0, game.hand_size, 3), *range(game.hand_size + 1, 24), len(wall)]:
        for error in refusals(game, Held.of(wall[:size]).counts):
            assert str(size) in str(error)
        for call in SINGLE_CALLS:
            with pytest.raises(HandError):
                getattr(rules_of(game), call)(str(Held.of(wall[:size])))


def test_counts_whose_sum_wraps_around_to_a_full_hand():
    assert list(refusals(GAMES["riichi"], (128, 128, *[1] * 14, *[0] * 19)))
    assert list(refusals(GAMES["riichi"], (-1, 3, *[1] * 12, *[0] * 21)))


@each_default
@pytest.mark.parametrize(
    ("call", "short_by"), [("waits", 0), ("useful_tiles", 0), ("discard_options", 1)]
)
def test_draws_need_a_hand_one_short_and_discards_a_full_one(game, call, short_by):
    for size in (game.hand_size - short_by, 5 - short_by):
        hand = awkward_hand(seeded(size), game, size)
        assert all(str(size) in str(error) for error in refusals(game, hand.counts, [call]))


@each_call
@pytest.mark.parametrize(
    ("rules", "text", "tile"),
    [
        (RIICHI, "11m[111m]", "1m"),
        (RIICHI, "1m2p(1111m)", "1m"),
        (RIICHI, "11p[12m1j]", "1j"),
        (RIICHI, "11p 1f", "1f"),
        (TAIWAN, "11p 1a", "1a"),
        (MALAYSIA_4P, "11p 1g", "1g"),
        (MALAYSIA_3P, "11p[123s]", "1s"),
        (MALAYSIA_3P, "11j[1p11j][22p1j]", "1j"),
        (MALAYSIA_3P.replace(north=False), "11p[44z1j]", "4z"),
        (MALAYSIA_3P.replace(flies=1), "1p1j[22p1j]", "1j"),
    ],
)
def test_declared_sets_and_bonus_tiles_come_from_the_wall_too(call, rules, text, tile):
    with pytest.raises(HandError) as caught:
        getattr(rules, call)(text)
    assert caught.value.tile == Tile(tile)


@each_call
def test_declared_sets_count_toward_the_size(call):
    with pytest.raises(HandError, match="17"):
        getattr(RIICHI, call)("123456789m11p[111z](2222z)")


@each_call
def test_declared_sets_that_use_a_kind_five_times_can_never_win(call):
    rules = rules_of(game_named("malaysia3", fifth_copy=False))
    text = "[55p1j][55p1j]111222z3z" + "3z" * (call == "discard_options")
    with pytest.raises(HandError, match="5p"):
        getattr(rules, call)(text)


@each_call
@pytest.mark.parametrize("width", [0, 1, 14, 33, 36, 68, 136])
@pytest.mark.parametrize("container", [list, tuple, bytes, bytearray, np.array])
def test_counts_of_the_wrong_width(call, width, container):
    with pytest.raises(HandError, match="34"):
        getattr(RIICHI, call)(container(np.array([2, *[0] * 135], np.uint8)[:width]))


PAIR = [2, *[0] * 33]
WRONG_TYPES = [
    None,
    7,
    2.0,
    Tile("1m"),
    {0: 2},
    set(PAIR),
    iter(PAIR),
    [2.0, *PAIR[1:]],
    [*PAIR[:-1], 0.0],
    (*PAIR[:-1], None),
    ["2", *PAIR[1:]],
    [[count] for count in PAIR],
    *(np.array(PAIR, dtype) for dtype in ("f2", "f4", "f8", "c8", "U1", "S1", "m8[s]", "?")),
]


@each_call
@pytest.mark.parametrize("hand", WRONG_TYPES, ids=lambda hand: type(hand).__name__)
def test_a_wrong_type(call, hand):
    with pytest.raises(TypeError):
        getattr(RIICHI, call)(hand)


@each_call
@pytest.mark.parametrize("shape", [(1, 34), (34, 1), (2, 17), (34, 34)])
def test_a_batch_is_not_a_hand(call, shape):
    with pytest.raises((TypeError, HandError)):
        getattr(RIICHI, call)(np.resize(np.array(PAIR, np.uint8), shape))


@each_call
@pytest.mark.parametrize("count", [2**63, 2**64 + 2, -(2**64) + 2, 10**30])
def test_a_count_beyond_any_machine_integer(call, count):
    with pytest.raises(HandError):
        getattr(RIICHI, call)([count, *PAIR[1:]])


@each_call
def test_bad_text_keeps_its_position_and_long_text_is_refused(call):
    with pytest.raises(HandError) as caught:
        getattr(RIICHI, call)("123m456x")
    assert caught.value.position == 7
    with pytest.raises(HandError, match=r"1,?000"):
        getattr(RIICHI, call)("11m" + " " * 10**6)


@pytest.mark.parametrize("call", ["is_win", "shanten", "discard_options"])
def test_a_list_that_shrinks_while_it_is_read_is_read_as_it_was(call):
    class Shrinking:
        def __index__(self):
            del counts[1:]
            return 1

    hand = Hand("123m79p")
    counts = [Shrinking(), *hand.counts[1:]]
    assert getattr(RIICHI, call)(counts) == getattr(RIICHI, call)(hand)
    assert len(counts) == 1


@settings(max_examples=300)
@given(
    game=st.sampled_from(CHOSEN_GAMES),
    changes=st.dictionaries(st.integers(0, FLY), st.integers(-2, 6), min_size=1, max_size=6),
)
def test_counts_are_accepted_exactly_when_the_wall_can_deal_them(game, changes):
    counts = [changes.get(kind, 0) for kind in range(FLY + 1)]
    in_wall = all(0 <= count <= supply for count, supply in zip(counts, game.supply, strict=True))
    if in_wall and sum(counts) % 3 and sum(counts) <= game.hand_size:
        assert rules_of(game).shanten(counts) >= -1
    else:
        assert list(refusals(game, counts, ["is_win", "shanten"]))


@pytest.mark.parametrize(
    "text", ["123456789m1122z", "123456789m11222z", "11z[123m][456m][789m](2222z)"]
)
def test_validate_returns_a_whole_hand(text):
    assert RIICHI.validate(text) == RIICHI.validate(Hand.parse(text)) == Hand.parse(text)


@pytest.mark.parametrize("text", ["11z", "123456789m11z", "11z[123m]"])
def test_validate_refuses_a_short_hand_that_other_calls_take(text):
    assert RIICHI.is_win(text)
    with pytest.raises(HandError, match="14"):
        RIICHI.validate(text)


def test_errors_are_value_errors_that_pickle_with_their_place():
    with pytest.raises(ValueError, match="row 1") as caught:
        RIICHI.is_win_batch([PAIR, [5, *PAIR[1:]]])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (HandError, str(caught.value))
    assert (copy.row, copy.tile, copy.position) == (1, Tile("1m"), None)
    assert issubclass(mjfast.RulesError, ValueError)
