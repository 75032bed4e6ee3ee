"""Listing every winning pattern, and checking a count by doing so."""

import dataclasses
import json
from itertools import islice

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, TAIWAN
from mjfast.analysis import batches
from mjfast.counting import enumeration
from tests.figures import FIGURES, game_of
from tests.hands import CHOSEN_GAMES, EVERY_GAME, label
from tests.reference import rows as reference
from tests.reference import sums, visiting
from tests.reference.games import COPIES, FLY, GAMES, game_named
from tests.routes import rules_of

SMALL = game_named("malaysia3", flies=1, north=False)
slow = pytest.mark.slow


def is_listable(game):
    """Taiwan with Fly has some 25 billion patterns, and takes many minutes."""
    return game.hand_size == 14 or not game.flies


def listed(game, **options):
    """The three-player patterns that `winning_hands` gives, packed and sorted."""
    words = [np.zeros(0, np.uint64)]
    for rows in rules_of(game).winning_hands(**options):
        assert (rows.dtype, rows.shape[1]) == (np.uint8, game.width)
        assert (rows.sum(1, np.uint8) == game.hand_size).all()
        words.append(visiting.pack(rows))
    return np.sort(np.concatenate(words))


@pytest.mark.parametrize(
    "figure",
    [figure for figure in FIGURES["wins"] if figure["rules"] == "malaysia3"],
    ids=lambda figure: label(game_of(figure)),
)
def test_three_player_figures_by_visiting_every_winning_pattern(figure):
    game = game_of(figure)
    words = visiting.three_player_wins(game)
    rows = visiting.unpack(words)
    ways = visiting.ways(game, rows)
    assert (len(rows), ways.sum()) == (figure["patterns"], figure["hands"])
    if game == GAMES["malaysia3"]:
        assert ways[rows[:, FLY] == 4].sum() == FIGURES["four_flies"][0]["complete"]
    assert np.array_equal(listed(game), words)


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, id=label(game), marks=[slow] * (game.flies > (not game.north)))
        for game in EVERY_GAME
        if game.name == "malaysia3" and (game.thirteen_wonders or game.flies == 4)
    ],
)
def test_three_player_patterns_are_those_of_the_reference_each_once(game):
    assert np.array_equal(listed(game), visiting.three_player_wins(game))


@slow
@pytest.mark.parametrize("fifth_copy", [True, False])
def test_the_win_check_on_every_pattern_of_the_three_player_game(fifth_copy, code_path):
    game = game_named("malaysia3", fifth_copy=fifth_copy)
    dots, honours = (np.indices((5,) * n, np.uint8).reshape(n, -1).T for n in (9, 7))
    dots_of_size = [dots[dots.sum(1) == size] for size in range(15)]
    found = []
    for flies in range(5):
        for size in range(15 - flies):
            rest = honours[honours.sum(1) == size]
            some_dots = dots_of_size[14 - flies - size]
            rows = np.zeros((len(rest), len(some_dots), 35), np.uint8)
            rows[..., 9:18], rows[..., 27:34], rows[..., FLY] = some_dots, rest[:, None], flies
            found.append(visiting.pack(rows[rules_of(game).is_win_batch(rows)]))
    assert np.array_equal(np.sort(np.concatenate(found)), visiting.three_player_wins(game))


def fingerprint(chunks, weights):
    """The sum over rows of the product of `weights[kind][copies]`, modulo 2**64."""
    total = 0
    for rows in chunks:
        products = np.ones(len(rows), np.int64)
        for of_kind, copies in zip(weights, np.ascontiguousarray(rows.T), strict=False):
            products *= of_kind.take(copies)
        total += int(products.sum())
    return total % 2**64


@pytest.mark.parametrize(
    "game",
    [
        GAMES["riichi"],
        *(
            pytest.param(game, marks=slow)
            for game in [
                GAMES["taiwan"],
                GAMES["malaysia4"],
                game_named("malaysia4", seven_pairs="quads"),
                game_named("taiwan", eight_pairs="quads", sixteen_unrelated=True),
                game_named("riichi", flies=1),
                game_named("malaysia4", flies=2, fifth_copy=False),
            ]
        ),
    ],
    ids=label,
)
def test_long_lists_hold_each_pattern_once(game):
    # With random odd weights, a pattern left out, repeated or changed alters the sum.
    weights = np.random.default_rng(0).integers(2**62, size=(FLY + 1, COPIES + 1)) * 2 + 1
    weights[:, 0] = 1
    expected = sums.weigh_wins(game, weights.tolist()) % 2**64
    assert fingerprint(rules_of(game).winning_hands(chunk=8192), weights) == expected


@pytest.mark.parametrize("game", CHOSEN_GAMES, ids=label)
def test_glimpses_across_a_list_are_distinct_wins(game):
    shares = [rules_of(game).winning_hands(chunk=1000, part=(i, 7)) for i in range(7)]
    rows = np.concatenate([rows for share in shares for rows in islice(share, 2)])
    assert len({row.tobytes() for row in rows}) == len(rows) > 7
    assert (reference.shanten(game, np.pad(rows, [(0, 0), (0, 35 - game.width)])) == -1).all()


@pytest.mark.parametrize("n", [1, 2, 7, 40])
def test_shares_are_disjoint_complete_and_of_about_equal_size(n):
    shares = [listed(SMALL, part=(i, n)) for i in range(n)]
    assert np.array_equal(np.sort(np.concatenate(shares)), listed(SMALL))
    assert max(map(len, shares)) <= 1.25 * min(map(len, shares))


def test_a_share_does_not_depend_on_the_chunk():
    assert np.array_equal(listed(SMALL, part=(3, 50), chunk=7), listed(SMALL, part=(3, 50)))


def test_more_shares_than_patterns():
    assert sum(len(listed(SMALL, part=(i, 10**30))) for i in (0, 5, 10**30 - 1)) < 1000


@pytest.mark.parametrize("chunk", [1, 33, 1000, 10**12])
def test_chunks_are_fresh_arrays_of_at_most_that_many_rows(chunk):
    part = (1, 100)
    kept = list(rules_of(SMALL).winning_hands(chunk=chunk, part=part))
    assert all(0 < len(rows) <= chunk and rows.flags.writeable for rows in kept)
    assert np.array_equal(np.sort(visiting.pack(np.concatenate(kept))), listed(SMALL, part=part))


def test_two_lists_can_be_read_side_by_side():
    first, second = (rules_of(SMALL).winning_hands(chunk=5000) for _ in range(2))
    for a, b in zip(first, second, strict=True):
        assert np.array_equal(a, b)
        a[:] = 9


@pytest.mark.parametrize(
    ("options", "error"),
    [
        *(({"chunk": chunk}, ValueError) for chunk in (0, -1)),
        *(({"chunk": chunk}, TypeError) for chunk in (1.0, "9", None)),
        *(({"part": part}, ValueError) for part in [(1, 1), (-1, 2), (0, 0), (0, -1)]),
        *(({"part": part}, TypeError) for part in [(0.0, 1), (0, 2.0), 1, None]),
        *(({"part": part}, (TypeError, ValueError)) for part in [(0,), (0, 1, 2)]),
    ],
)
def test_a_bad_chunk_or_part_is_refused_before_anything_is_listed(options, error):
    with pytest.raises(error, match=next(iter(options))):
        TAIWAN.winning_hands(**options)


@pytest.mark.parametrize(
    ("game", "threads"),
    [
        (SMALL, 1),
        (SMALL, 5),
        (GAMES["taiwan"], None),
        (GAMES["malaysia3"], 2),
        *(pytest.param(game, None, marks=slow) for game in CHOSEN_GAMES if is_listable(game)),
    ],
    ids=lambda value: label(value) if dataclasses.is_dataclass(value) else value,
)
def test_verify_count(game, threads):
    steps = []
    result = rules_of(game).verify_count(threads=threads, progress=steps.append)
    assert (result.ok, result.rejected, result.expected) == (True, 0, rules_of(game).count_wins())
    assert (result.hands, result.patterns) == (
        sums.winning_hands(game),
        sums.winning_patterns(game),
    )
    assert sum(steps) == result.patterns
    assert json.loads(json.dumps(result.to_dict()))["ok"] is True


@pytest.mark.parametrize(
    ("call", "spoil"),
    [
        ("is_win_batch", lambda wins: np.append(wins[1:], False)),
        ("ways_batch", lambda ways: np.append(ways[1:], ways[0] + 1)),
        ("count_wins", lambda count: dataclasses.replace(count, hands=count.hands + 1)),
        ("count_wins", lambda count: dataclasses.replace(count, patterns=count.patterns - 1)),
    ],
)
def test_verify_count_fails_when_any_of_its_witnesses_is_off_by_one(monkeypatch, call, spoil):
    module = enumeration if call == "count_wins" else batches
    honest = getattr(module, call)
    monkeypatch.setattr(module, call, lambda *arguments: spoil(honest(*arguments)))
    assert not rules_of(SMALL).verify_count().ok


def test_an_error_in_the_progress_callback_ends_the_verification():
    def stop(_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        MALAYSIA_3P.verify_count(threads=2, progress=stop)


@pytest.mark.parametrize(("threads", "error"), [(0, ValueError), (1.5, TypeError)])
def test_verify_count_with_a_bad_number_of_threads(threads, error):
    with pytest.raises(error, match="threads"):
        MALAYSIA_3P.verify_count(threads=threads)
