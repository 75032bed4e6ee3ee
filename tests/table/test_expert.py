import json
import random

import pytest

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, Hand, Tile
from mjfast.bots.expert.danger import Danger
from mjfast.bots.expert.outlook import goal_of
from mjfast.table import Table, View, compare, expert_player, play_hand, simple_player
from tests.table.script import READY_TAIWAN, every_game, opening, play, position
from tests.table.test_commands import run
from tests.table.test_random_play import variants


def move_of(player, table, seat="E"):
    return str(player(table.view(seat), table.legal_actions(seat)))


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


def test_it_plays_with_items_that_goals_refuse():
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
    table = opening(MALAYSIA_4P.replace(minimum=4), E="3s", S="1113456799m45s1z")
    assert move_of(simple_player, play(table, "E discard 3s"), "S") == "chow [345s]"
    assert move_of(expert_player, table, "S") == "pass"


def test_it_does_not_count_on_collecting_every_fly():
    view = opening(MALAYSIA_3P, S="123456789p1z111j").view("S")
    three = Hand("123456789p1z111j 1f")
    assert goal_of(view, 10, long_shots=True).shanten(three) == 0 < goal_of(view, 10).shanten(three)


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
    table = opening(rules, E=READY_TAIWAN + "5p", S="147m2558p269s234567z", draws="9m")
    play(table, "E ready 5p", "...")
    view = table.view("S")
    left = {tile: Danger(view).after_discard(Tile(tile), 0) for tile in ("5p", "2z", "6s")}
    assert 0 >= left["5p"] > left["2z"] > left["6s"]


@pytest.mark.slow
def test_it_beats_the_simple_player():
    assert compare(MALAYSIA_3P, "expert", walls=600, seed=1).gain.low > 0


def reviewed(capsys, tmp_path, discard, *options):
    table = position(TAIWAN, E=READY_TAIWAN, draws="7z")
    play(table, f"E discard {discard}").save(tmp_path / "hand.json")
    return table, run(capsys, "replay", tmp_path / "hand.json", "--review", "e", *options)


def test_a_review_marks_a_broken_ready_hand_and_names_the_better_discard(capsys, tmp_path):
    table, (status, out, _) = reviewed(capsys, tmp_path, "5m", "--json")
    (mark,) = json.loads(out)["review"]["marks"]
    assert (status, mark["tile"], mark["better"]) == (0, "5m", "7z")
    assert str(table.history[mark["event"]]) == "E discard 5m"
    table.undo()
    view = table.view("E")
    best = TAIWAN.win_chances(view.hand, view.tiles_left // 4, seen=view.seen)[0]
    assert mark["best_chance"] == pytest.approx(best.win)
    assert 0 < mark["chance"] < 0.8 * best.win
    out = reviewed(capsys, tmp_path, "5m")[1][1]
    assert f"E discards 5m  ? 7z was better: {best.win:.1%} to win" in out
    assert "Review of E: 1 of 2 discards marked." in out


def test_a_review_leaves_good_discards_alone(capsys, tmp_path):
    out = reviewed(capsys, tmp_path, "7z")[1][1]
    assert "was better" not in out
    assert "Review of E: 0 of 2 discards marked." in out


def test_a_review_keeps_the_secrets_of_another_seat(capsys, tmp_path):
    status, out, err = reviewed(capsys, tmp_path, "5m", "--seat", "S")[1]
    assert (status, out) == (2, "")
    assert "could not see" in err
