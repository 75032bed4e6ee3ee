"""The calls on one hand, by every route, against the reference."""

import dataclasses
import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mjfast import MALAYSIA_3P, RIICHI, TAIWAN, Hand, HandError, Tile
from tests.hands import CHOSEN_GAMES, EVERY_GAME, any_hand, hands, label, seeded, some_unheld
from tests.reference import analysis, visiting, wins
from tests.reference.games import FLY, GAMES, SUITS, Declared, Held, game_named, unspell
from tests.routes import ask, routes, rules_of

each_game = pytest.mark.parametrize("game", CHOSEN_GAMES, ids=label)
FOUR_AT_MOST = game_named("malaysia3", fifth_copy=False)


def check_shanten(game, hand):
    assert ask(game, "is_win", hand) is wins.is_win(game, hand), hand
    assert ask(game, "shanten", hand) == analysis.shanten(game, hand), hand


def check_draws(game, hand):
    assert ask(game, "waits", hand) == analysis.waits(game, hand), hand
    assert ask(game, "useful_tiles", hand) == analysis.useful_tiles(game, hand), hand


def check_discards(game, hand):
    assert ask(game, "discard_options", hand) == analysis.discard_options(game, hand), hand


@each_game
@settings(max_examples=50)
@given(data=st.data())
def test_wins_and_shanten(game, data):
    check_shanten(game, data.draw(hands(game)))


@each_game
@settings(max_examples=15)
@given(data=st.data())
def test_waits_and_useful_tiles(game, data):
    check_draws(game, data.draw(hands(game, remainder=1)))


@each_game
@settings(max_examples=5)
@given(data=st.data())
def test_discards(game, data):
    check_discards(game, data.draw(hands(game, remainder=2)))


@pytest.mark.parametrize("each", [8, pytest.param(150, marks=pytest.mark.slow)])
def test_every_combination_of_house_rules(each):
    for game in EVERY_GAME:
        rules, rng = rules_of(game), seeded(label(game))
        for hand in (any_hand(rng, game) for _ in range(each)):
            assert rules.is_win(str(hand)) is wins.is_win(game, hand), (label(game), hand)
            assert rules.shanten(str(hand)) == analysis.shanten(game, hand), (label(game), hand)


@pytest.mark.slow
@each_game
def test_many_more_hands(game):
    rng = seeded(label(game))
    for _ in range(100):
        check_discards(game, any_hand(rng, game, 2))
        for _ in range(5):
            check_draws(game, any_hand(rng, game, 1))
            check_shanten(game, any_hand(rng, game))


@pytest.mark.parametrize(
    ("game", "text", "shanten"),
    [
        (GAMES["riichi"], "1z[111z]", 1),
        (GAMES["riichi"], "12m55p(3333m)", 1),
        (GAMES["riichi"], "23m55p(1111m)(4444m)", 1),
        (GAMES["riichi"], "5m13s1z(2222s)", 2),
        (GAMES["riichi"], "12333m55p[345m]", 0),
        (GAMES["riichi"], "1111m22334455p66s", 0),
        (GAMES["taiwan"], "1111222233334444z", 4),
        (GAMES["malaysia3"], "1111z1j", -1),
        (GAMES["malaysia3"], "11j", -1),
        (GAMES["malaysia3"], "1j", 0),
        (GAMES["malaysia3"], "119p1234567z1111j", -1),
        (GAMES["malaysia3"], "1199p1234567z111j", 0),
        (GAMES["malaysia3"], "11z111j(3333p)(6666p)(9999p)", -1),
        (FOUR_AT_MOST, "1111z1j", 0),
        (FOUR_AT_MOST, "11z111j(3333p)(6666p)(9999p)", -1),
        (FOUR_AT_MOST, "55p[55p1j=5p]", 1),
        (FOUR_AT_MOST, "1z1j[111z]", 0),
        (FOUR_AT_MOST, "1p[23p1j=1p][11p1j=1p]", 1),
        (game_named("malaysia3", north=False), "1112223335556z", 0),
        (game_named("malaysia3", north=False, flies=0), "1111222233335z", 0),
        (game_named("taiwan", eight_pairs="quads", flies=1), "1111223344556677z1j", -1),
        (game_named("taiwan", eight_pairs="quads", flies=1), "1111223344557777z1j", -1),
        (game_named("taiwan", eight_pairs="quads", flies=1), "1111333355557777z1j", 0),
        (game_named("taiwan", eight_pairs="distinct"), "11122334455667z199m", 0),
        (game_named("taiwan", sixteen_unrelated=True), "147m258p369s12345677z", -1),
        (game_named("taiwan", sixteen_unrelated=True), "146m258p369s12345677z", 0),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_corner_cases(game, text, shanten):
    hand = Held.read(text)
    assert analysis.shanten(game, hand) == shanten
    check_shanten(game, hand)
    (check_draws if sum(hand.counts) % 3 == 1 else check_discards)(game, hand)


@each_game
def test_shanten_of_each_shape(game):
    rules, rng = rules_of(game), seeded(label(game))
    for hand in (any_hand(rng, game) for _ in range(40)):
        for shape in game.shapes_for(sum(hand.counts)):
            expected = analysis.shanten(game, hand, shape)
            assert {rules.shanten(form, shape=shape) for form in routes(hand)} == {expected}, hand


def test_shared_hands_on_each_shape(shared_hands, code_path):
    for text, hand, answers in shared_hands:
        assert {shape: RIICHI.shanten(hand.counts, shape=shape) for shape in answers} == answers, (
            text
        )
        assert RIICHI.shanten(hand.counts) == min(answers.values()), text
        assert RIICHI.is_win(hand.counts) is (-1 in answers.values()), text


def test_shared_hands_as_text_and_as_a_batch(shared_hands, code_path):
    rows = RIICHI.parse_batch([text for text, _, _ in shared_hands])
    assert rows.tolist() == [list(hand.counts[:FLY]) for _, hand, _ in shared_hands]
    expected = [min(answers.values()) for _, _, answers in shared_hands]
    assert RIICHI.shanten_batch(rows).tolist() == expected
    for shape in RIICHI.shapes:
        by_shape = [answers[shape] for _, _, answers in shared_hands]
        assert RIICHI.shanten_batch(rows, shape=shape).tolist() == by_shape
    assert RIICHI.is_win_batch(rows).tolist() == [shanten == -1 for shanten in expected]


def check_each_draw(game, hand):
    """Shanten, which is checked on its own, says what the waits and useful tiles must be."""
    rules, parsed = rules_of(game), Hand.parse(str(hand))
    now = rules.shanten(parsed)
    steps = {kind: now - rules.shanten(parsed.add(kind)) for kind in analysis.drawable(game, hand)}
    useful = tuple(kind for kind, step in steps.items() if step)
    assert set(steps.values()) <= {0, 1}, hand
    assert tuple(rules.useful_tiles(parsed)) == useful, hand
    assert rules.waits(parsed) == (() if now else useful), hand
    assert useful or hand.physical[FLY] == game.flies > 0, hand


@each_game
@pytest.mark.parametrize("n", [200, pytest.param(10_000, marks=pytest.mark.slow)])
def test_a_draw_lowers_shanten_by_one_exactly_when_it_is_useful(game, n):
    rng = seeded(label(game))
    for _ in range(n):
        check_each_draw(game, any_hand(rng, game, 1))


@pytest.mark.parametrize(
    "sets",
    ["(2222p)", "(3333p)(7777p)", "[111p]", "[444p][234p]", "[123p][123p]", "[33p1j=3p]"],
)
@pytest.mark.parametrize("size", [4, pytest.param(7, marks=pytest.mark.slow)])
def test_every_few_dots_beside_declared_sets(sets, size):
    declared = Held.read(sets)
    left = [FOUR_AT_MOST.supply[k] - declared.physical[k] for k in range(SUITS["p"].stop)]
    for tiles, _ in visiting.draws(left, size):
        hand = Held.of(tiles, declared.declared)
        assert rules_of(FOUR_AT_MOST).shanten(str(hand)) == analysis.shanten(FOUR_AT_MOST, hand)
        check_each_draw(FOUR_AT_MOST, hand)


def relabelled(hand, new_kind):
    def moved(tiles):
        return tuple(new_kind[tile] for tile in tiles)

    sets = [Declared(moved(s.real), moved(s.stands_for), s.concealed) for s in hand.declared]
    return Held.of(moved(hand.tiles), sets)


def symmetries(game):
    """The new kind of each old one: suits swapped, ranks mirrored and dragons reversed."""
    for order in permutations("mps") if "m" in game.suits else ["mps"]:
        for step in (1, -1):
            numbered = [kind for suit in order for kind in SUITS[suit][::step]]
            yield [*numbered, *SUITS["z"][:4], *SUITS["z"][4:][::step], FLY]


@each_game
def test_swapping_suits_and_mirroring_ranks_changes_nothing(game):
    rules, rng = rules_of(game), seeded(label(game))
    for hand in (any_hand(rng, game, 1) for _ in range(30)):
        shanten, useful = rules.shanten(str(hand)), rules.useful_tiles(str(hand))
        for new_kind in symmetries(game):
            text = str(relabelled(hand, new_kind))
            assert rules.shanten(text) == shanten, hand
            assert rules.useful_tiles(text) == {new_kind[k]: n for k, n in useful.items()}, hand


@each_game
def test_seen_tiles_in_every_form(game):
    rules, rng = rules_of(game), seeded(label(game))
    for call, remainder, repeats in [("useful_tiles", 1, 6), ("discard_options", 2, 1)]:
        for hand in (any_hand(rng, game, remainder) for _ in range(repeats)):
            seen = some_unheld(rng, game, hand, most=136)
            expected = getattr(analysis, call)(game, hand, seen)
            assert ask(game, call, hand, seen=str(seen)) == expected, (hand, seen)
            first, *others = (getattr(rules, call)(str(hand), seen=form) for form in routes(seen))
            assert all(other == first for other in others)


def test_a_tile_wholly_seen_stays_with_no_copies_left():
    assert RIICHI.useful_tiles("23m55p", seen="1111m4m") == {Tile("1m"): 0, Tile("4m"): 3}


def test_sets_and_bonus_tiles_among_the_seen():
    useful = MALAYSIA_3P.useful_tiles("23p55z", seen="[44p1j](1111p)1f")
    assert useful == {Tile("1p"): 0, Tile("4p"): 2, Tile("1j"): 3}


@pytest.mark.parametrize(
    ("call", "hand"), [("useful_tiles", "23p55z[111p]"), ("discard_options", "239p55z[111p]")]
)
@pytest.mark.parametrize(("seen", "tile"), [("11p", "1p"), ("555z", "5z"), ("1m", "1m")])
def test_more_seen_than_the_wall_has(call, hand, seen, tile):
    with pytest.raises(HandError, match=tile) as caught:
        getattr(MALAYSIA_3P, call)(hand, seen=seen)
    assert caught.value.tile == Tile(tile)


def test_a_fly_is_discarded_only_from_a_hand_of_fly():
    assert [option.tile for option in MALAYSIA_3P.discard_options("1p1j")] == [Tile("1p")]
    assert [option.tile for option in MALAYSIA_3P.discard_options("11j")] == [Tile("1j")]


def test_a_ready_hand_has_no_waits_when_only_a_fly_would_do_and_it_holds_them_all():
    hand = "1z[111z][22z1j][33z1j][5z11j]"
    assert (MALAYSIA_3P.shanten(hand), MALAYSIA_3P.waits(hand)) == (0, ())


def test_bonus_tiles_change_nothing():
    assert MALAYSIA_3P.waits("123456p11z555z66z 1f 2a 3g") == unspell("16z1j")
    assert TAIWAN.is_win("123456789m123456p11z 12345678f")


def test_answers_are_plain_values_and_tiles():
    hand = Hand.parse("123456p11z555z66z")
    (best, *_) = options = MALAYSIA_3P.discard_options(hand.add("9p"))
    tiles = [*MALAYSIA_3P.waits(hand), *MALAYSIA_3P.useful_tiles(hand), best.tile, *best.useful]
    assert {type(tile) for tile in tiles} == {Tile}
    assert {type(n) for n in (MALAYSIA_3P.shanten(hand), best.shanten, best.outs)} == {int}
    assert type(options) is type(MALAYSIA_3P.waits(hand)) is tuple
    assert json.loads(json.dumps(best.to_dict())) == {
        "tile": "9p",
        "shanten": 0,
        "useful": {"1z": 2, "6z": 2, "1j": 4},
        "outs": 8,
    }
    with pytest.raises(dataclasses.FrozenInstanceError):
        best.outs = 0


@pytest.mark.parametrize(
    ("rules", "hand", "shape"),
    [
        (RIICHI, "1122334455667z", "seven pairs"),
        (RIICHI, "1122334455667z", "eight_pairs"),
        (RIICHI, "1122334455z", "seven_pairs"),
        (RIICHI, "1122334455z[123m]", "thirteen_wonders"),
        (MALAYSIA_3P.replace(north=False), "19p123567z1111j1p", "thirteen_wonders"),
    ],
)
def test_a_shape_that_is_not_open_to_the_hand_is_refused(rules, hand, shape):
    with pytest.raises(ValueError, match=shape):
        rules.shanten(hand, shape=shape)
    with pytest.raises(ValueError, match=shape):
        rules.shanten_batch([hand] * 139, shape=shape)
