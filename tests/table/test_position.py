import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, Hand, HandError, ScoreError, Tile
from mjfast.table import Table, View, play_hand, position, simple_player
from tests.table.script import every_game

HAND = "179m5p149s1234667z"


def moves(view):
    return set(map(str, Table.from_view(view, seed=1).legal_actions(view.seat)))


def test_what_is_typed_is_seen_and_the_rest_is_plausible():
    view = position(MALAYSIA_4P, HAND, seat="S", discards={"E": "99p", "W": "9p", "north": "9p"})
    assert (view.hand, view.turn, view.unseen[Tile("9p")]) == (Hand(HAND), "S", 0)
    # South's own first discard is not listed.
    dealt = Table(MALAYSIA_4P.replace(bonus_tiles=""), seed=1).view("E").tiles_left
    assert view.tiles_left == dealt + len(MALAYSIA_4P.bonus_tiles) - 5
    assert View.from_dict(view.to_dict()) == view
    assert moves(view) == {f"discard {tile}" for tile in view.hand.tiles}


def test_bonus_tiles_that_are_left_out_are_no_limit_hand():
    def held(**given):
        view = position(MALAYSIA_3P, "123456p55z667z1j9p+1z 1f", seat="S", **given)
        return [len(view.seats[seat].bonus) for seat in "ESW"]

    assert held() == held(bonus={"S": ""}, tiles_left=0) == [3, 1, 3]
    assert held(bonus={"E": ""}) == held(tiles_left=43) == [0, 1, 0]
    assert held(bonus={"W": "1a"}) == [0, 1, 1]


def test_an_offer_can_be_claimed():
    view = position(MALAYSIA_4P, "1112345m[123p][123s]", seat="S", offer=("E", "1m"))
    assert moves(view) == {"kong 1m", "pung [111m]", "chow [123m]", "pass"}


def test_nobody_is_on_a_first_turn():
    table = Table.from_view(position(TAIWAN, "123456789m234p67s44z+8s"), seed=1)
    table.apply("win")
    assert table.result.score.win == Tile("8s")
    assert "heavenly" not in [item.key for item in table.result.score.breakdown]


@pytest.mark.parametrize(
    "hand",
    ["123456789p34s55z1m", "123456p34s55z1m[789p] 2f", "123456789p34s55z+1m"],
)
def test_a_locked_hand_discards_the_tile_written_last(hand):
    view = position(MALAYSIA_4P.replace(declare_ready=True), hand, ready="E")
    assert moves(view) == {"discard 1m"}


@pytest.mark.parametrize("sets", ["[555z][123m]", "555z 123m", "(5555z)[123m]"])
def test_sets_as_people_type_them(sets):
    view = position(MALAYSIA_4P, HAND, melds={"W": sets}, bonus={"W": "1f2a"})
    assert (view.seats["W"].concealed, view.unseen[Tile("2m")]) == (7, 3)
    assert view.unseen[Tile("5z")] == 4 - sets.count("5")
    assert view.seen.bonus == (Tile("1f"), Tile("2a"))


def test_a_late_position_with_few_discards_listed():
    view = position(TAIWAN, "123456789m234p67s144z", tiles_left=6)
    table = Table.from_view(view, seed=1)
    assert table.view("E") == view
    play_hand(table, simple_player)
    assert sum(event.kind in ("draw", "replacement") for event in table.history) <= 6


@every_game
def test_positions_from_play_can_be_typed_in(rules):
    table = Table(rules, seed=5)
    while not table.finished:
        seat = table.pending[0]
        real, legal = table.view(seat), table.legal_actions(seat)
        others = {name: shown for name, shown in real.seats.items() if name != seat}
        if real.drawn or (real.offer and real.offer.kind == "discard"):
            typed = position(
                rules,
                str(real.hand),
                seat=seat,
                discards={name: shown.discards for name, shown in real.seats.items()},
                melds={name: "".join(map(str, shown.melds)) for name, shown in others.items()},
                bonus={name: shown.bonus for name, shown in others.items()},
                offer=real.offer and (real.offer.seat, real.offer.tile),
                drawn=real.drawn,
                tiles_left=real.tiles_left,
            )
            assert (typed.seen, typed.unseen, typed.turn) == (real.seen, real.unseen, real.turn)
            assert moves(typed) >= set(map(str, legal))
        table.apply(simple_player(real, legal), seat=seat)


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"discards": {"S": "666z"}}, HandError, "5 copies of 6z"),
        ({"discards": {"S": "22m", "W": "222m"}}, HandError, "5 copies of 2m"),
        ({"discards": {"S": "1f"}}, HandError, "discards of S: 1f is a bonus tile"),
        ({"discards": {"S": "1x"}}, HandError, "discards of S"),
        ({"discards": {"X": "1m"}}, ScoreError, "a seat of discards"),
        ({"discards": "1m"}, TypeError, "maps each seat"),
        ({"bonus": {"S": "1f", "W": "1f"}}, HandError, "1f"),
        ({"bonus": {"S": "12345678f"}}, HandError, "S has won at once, with .*eight_flowers"),
        ({"bonus": {"E": "12345678f"}}, HandError, "E has won at once, with .*eight_flowers"),
        ({"bonus": {"S": "1m"}}, HandError, "no bonus tile"),
        ({"melds": {"S": "555z123m"}}, HandError, "in brackets"),
        ({"melds": {"S": "[234m]" * 4 + "[555z]"}}, HandError, "S has 5 sets"),
        ({"offer": ("S", "1m")}, HandError, "has 13 tiles, not 14"),
        ({"offer": ("E", "1m")}, HandError, "another seat"),
        ({"offer": "S1m"}, TypeError, "a seat and its discard"),
        ({"drawn": "2m"}, HandError, "2m is not in the hand"),
        ({"tiles_left": 120}, HandError, r"at most \d+ are left"),
        ({"ready": "S"}, HandError, "needs the house rule declare_ready"),
        ({"bonus": {"S": "1j"}}, HandError, "needs the house rule fly_as_bonus"),
    ],
)
def test_impossible_positions(given, error, message):
    with pytest.raises(error, match=message):
        position(MALAYSIA_4P, HAND, **given)


def test_tiles_of_another_game():
    with pytest.raises(HandError, match="discards of S: malaysia3 has no 1m"):
        position(MALAYSIA_3P, "123456789p11234z", discards={"S": "1m"})
