import json
import random

import pytest

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, Tile
from mjfast.table import (
    Action,
    Table,
    View,
    compare,
    danger,
    expert_player,
    play_hand,
    simple_player,
)
from mjfast.table import position as typed
from tests.table.script import READY_TAIWAN, every_game, opening, play, position
from tests.table.test_random_play import variants


def move_of(player, table, seat="E"):
    return str(player(table.view(seat), table.legal_actions(seat)))


def choice(view):
    return expert_player(view, Table.from_view(view).legal_actions(view.seat))


def play_variants(rules, count):
    """The referee refuses any illegal move, so a finished hand is a legal one."""
    for seed, variant in enumerate(random.Random(1).choices(variants(rules.name), k=count)):
        players = dict.fromkeys(rules.seats, expert_player) | {"S": simple_player}
        assert sum(play_hand(Table(variant, seed=seed), players).payments.values()) == 0


@every_game
def test_the_players_follow_any_house_rules(rules):
    play_variants(rules, 6)


@pytest.mark.slow
@every_game
def test_the_players_follow_many_house_rules(rules):
    play_variants(rules, 120)


def test_it_plays_with_a_tables_own_items():
    @mjfast.item("any_win", fan=1)
    def any_win(win):
        return True

    replaces = {"any_win": ["animal"], "full_flush": ["any_win"]}
    rules = MALAYSIA_4P.replace(own_items=[any_win], fan={"any_win": 2}, replaces=replaces)
    result = play_hand(Table(rules, seed=1), expert_player)
    assert "any_win" in [item.key for item in result.score.breakdown]


@every_game
def test_its_move_follows_from_the_view_alone(rules):
    table = Table(rules, seed=3)
    while not table.finished:
        seat = table.pending[0]
        view, actions = table.view(seat), table.legal_actions(seat)
        move = expert_player(view, actions)
        assert (
            expert_player(View.from_dict(json.loads(json.dumps(view.to_dict()))), actions) is move
        )
        assert move_of(expert_player, Table.from_view(view, seed=1), seat) == str(move)
        table.apply(move, seat=seat)


def test_it_gives_up_a_ready_hand_that_cannot_reach_the_minimum():
    table = position(MALAYSIA_4P.replace(minimum=2), E="123456789m55z46p", draws="7z")
    assert move_of(simple_player, table) == "discard 7z"
    assert move_of(expert_player, table) in ("discard 4p", "discard 6p")


def test_it_claims_a_set_that_scores_and_passes_one_that_ends_its_hopes():
    table = opening(MALAYSIA_4P, E="5z", W="123m46p2589s1155z")
    assert move_of(expert_player, play(table, "E discard 5z"), "W") == "pung [555z]"
    # The flower rules out ping wu, so only a flush can reach the minimum.
    view = typed(MALAYSIA_4P.replace(minimum=4), "1113456799m45s1z 1f", seat="S", offer=("E", "3s"))
    assert move_of(simple_player, Table.from_view(view), "S") == "chow [345s]"
    assert str(choice(view)) == "pass"


@pytest.mark.parametrize("scoring", ["1z", "2z", "5z"])
def test_it_keeps_the_honours_that_would_score(scoring):
    """East is the round's wind, South its own, and 5z a dragon."""
    view = typed(TAIWAN, "123456m2378p568s33z" + scoring * 2, seat="S")
    either = [Action("discard", scoring), Action("discard", "3z")]
    assert expert_player(view, either) == either[1]


def test_it_makes_a_kong_that_pays():
    table = position(MALAYSIA_4P, E="777z123m46p258s19m", draws="7z")
    assert move_of(expert_player, table) == "concealed_kong 7z"


def test_it_declares_a_wide_wait_if_that_earns_anything():
    rules = TAIWAN.replace(declare_ready=True)
    assert move_of(expert_player, position(rules, E=READY_TAIWAN, draws="7z")) == "ready 7z"
    unpaid = position(rules.replace(fan={"declared_ready": 0}), E=READY_TAIWAN, draws="7z")
    assert move_of(expert_player, unpaid) == "discard 7z"


def test_far_from_a_win_it_throws_what_a_ready_seat_has_thrown():
    rules = TAIWAN.replace(declare_ready=True)
    hand, thrown = "147m2558p23689s14477z", {"E": "19m19p23z5p", "W": "19m19p23z", "N": "19m19p23z"}
    view = typed(rules, hand, seat="S", discards=thrown, ready=["E"], tiles_left=20)
    assert danger(view).tiles[choice(view).tile] < danger(view).tiles[Tile("6s")] / 3


def test_it_keeps_its_waits_rather_than_make_a_kong():
    view = typed(MALAYSIA_4P, "1112345m[123p][123s]", seat="S", offer=("W", "1m"))
    assert str(choice(view)) == "pass"


def test_it_goes_for_thirteen_wonders_only_while_they_can_be_had():
    def thrown(discards):
        view = typed(MALAYSIA_4P, "159m155p19s123456z", seat="S", discards=discards)
        return choice(view).tile

    assert thrown({"E": "22m", "W": "2s", "N": "2s"}) in (Tile("5m"), Tile("5p"))
    assert thrown({"E": "99p", "W": "9p", "N": "9p"}) not in (Tile("5m"), Tile("5p"))


@pytest.mark.parametrize(
    ("rules", "house_rules"),
    [
        (TAIWAN, {"flies": 8, "minimum": 8}),
        (TAIWAN, {"tiles": "1357m124689p1235789s1234567z"}),
        (TAIWAN, {"base": 0, "per_tai": 0}),
        (TAIWAN, {"eight_pairs": "quads", "sixteen_unrelated": True, "flies": 3}),
        (MALAYSIA_4P, {"limit": 900, "minimum": 2, "unit": 10**18}),
        (MALAYSIA_4P, {"limit": 100, "minimum": 100}),
        (MALAYSIA_3P, {"flies": 8, "fifth_copy": False, "fly_as_bonus": True}),
    ],
)
def test_it_plays_under_extreme_rules(rules, house_rules):
    for seed in range(5):
        result = play_hand(Table(rules.replace(**house_rules), seed=seed), expert_player)
        assert sum(result.payments.values()) == 0


@every_game
def test_its_play_does_not_depend_on_the_size_of_the_stakes(rules):
    richer = rules.replace(
        **({"base": 3000, "per_tai": 1000} if rules is TAIWAN else {"unit": 100})
    )
    tables = Table(rules, seed=4), Table(richer, seed=4)
    for table in tables:
        play_hand(table, expert_player)
    assert tables[0].moves == tables[1].moves


@pytest.mark.parametrize(
    ("rules", "walls"),
    [
        (TAIWAN, 1500),
        (MALAYSIA_4P, 300),
        (MALAYSIA_3P, 300),
        (TAIWAN.replace(minimum=3), 100),
        (MALAYSIA_4P.replace(flies=6, minimum=4), 100),
    ],
    ids=str,
)
def test_it_beats_the_simple_player(rules, walls):
    assert compare(rules, "expert", walls=walls, seed=1).gain.low > 0
