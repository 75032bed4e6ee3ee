import json
import os
import pickle
from pathlib import Path

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, RulesError
from mjfast._util.limits import MOST_ROUNDS, MOST_SAVED_MATCH
from mjfast.table import Match, SavedHandError, SavedHandWarning, Table, play_hand, simple_player
from tests.table.script import every_game

STORED = Path(__file__).parent / "matches" / "v1-malaysia3.json"
TEXT = STORED.read_text(encoding="utf-8")
HANDS = json.loads(TEXT)["hands"]


def played(match, player=simple_player):
    """The tables of the match, once it is over."""
    tables = []
    while not match.finished:
        tables.append(match.table)
        play_hand(match.table, player)
        match.next_hand()
    return tables


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes)


@pytest.mark.parametrize("rules", [TAIWAN, MALAYSIA_4P, MALAYSIA_3P.replace(next_dealer="rotate")])
def test_a_round_is_over_when_the_deal_has_gone_round(rules):
    match = Match(rules, rounds=2, seed=1)
    tables, players = played(match), len(rules.seats)
    dealers = [table.dealer for table in tables if not table.streak]
    assert dealers == [(dealers[0] + step) % players for step in range(2 * players)]
    assert tables[-1].next_hand().dealer == dealers[0]
    assert tables[-1].round == ("S" if players == 4 else "E")
    assert (match.next_hand(), match.table) == (None, tables[-1])


@pytest.mark.parametrize("player", [simple_player, lambda view, actions: actions[-1]])
def test_where_the_winner_deals_a_round_is_a_hand_for_each_player(player):
    assert len(played(Match(MALAYSIA_3P, rounds=2, seed=1), player)) == 6


@every_game
def test_totals_follow_the_players_from_seat_to_seat(rules):
    match = Match(rules, seed=2)
    totals = dict.fromkeys(range(len(rules.seats)), 0)
    assert (match.totals, match.results, match.table.wall) == (
        totals,
        (),
        Table(rules, seed=2).wall,
    )
    tables = played(match)
    for table in tables:
        for seat, player in table.players.items():
            totals[player] += table.result.payments[seat]
    assert match.totals == totals
    assert any(totals.values())
    assert sum(totals.values()) == 0
    assert match.results == tuple(table.result for table in tables)


def test_undoing_the_last_move_of_a_match_reopens_it():
    match = Match(MALAYSIA_3P, seed=2)
    played(match)
    totals = match.totals
    seat, move = match.table.undo()
    assert not match.finished
    assert match.totals != totals
    with pytest.raises(ValueError, match="not over"):
        match.next_hand()
    match.table.apply(move, seat=seat)
    assert (match.finished, match.totals) == (True, totals)


@every_game
def test_saving_at_any_move_changes_nothing(rules):
    match, twin = (Match(rules, seed=3, ask_everyone=rules is MALAYSIA_3P) for _ in range(2))
    while not match.finished:
        table = match.table
        if table.finished:
            match.next_hand(), twin.next_hand()
        else:
            seat = table.pending[-1]
            move = simple_player(table.view(seat), table.legal_actions(seat))
            table.apply(move, seat=seat), twin.table.apply(move, seat=seat)
        if table.finished or len(table.moves) % 37 == 0:
            twin = pickle.loads(pickle.dumps(Match.from_json(twin.to_json())))
            assert twin.to_json() == match.to_json()
            assert (twin.totals, twin.finished) == (match.totals, match.finished)
            assert (twin.results, repr(twin)) == (match.results, repr(match))


@pytest.mark.filterwarnings("error")
def test_a_match_saved_by_an_earlier_release_opens():
    match = Match.load(STORED)
    assert list(match.totals.values()) == json.loads(TEXT)["totals"]
    assert (len(match.results), match.finished) == (3, True)


def fault(text):
    with pytest.raises(SavedHandError, match="the saved match") as caught:
        Match.from_json(text)
    return caught.value.reason, caught.value.where


def test_a_file_cut_at_any_point_is_cut_short():
    assert {fault(TEXT[:length])[0] for length in range(0, len(TEXT) - 1, 7)} == {"cut_short"}


def second_hand(**changes):
    return edited(hands=[HANDS[0], HANDS[1] | changes, HANDS[2]])


@pytest.mark.parametrize(
    ("text", "reason", "where"),
    [
        (json.dumps(HANDS[0]), "malformed", "format"),
        (edited(version=2), "newer_version", "version"),
        (edited(rounds=0), "malformed", "rounds"),
        (edited(rounds="1"), "malformed", "rounds"),
        (edited(totals=[0, 0]), "malformed", "totals"),
        (edited(hands=[]), "cut_short", "hands"),
        (edited(hands=[7]), "malformed", "hands[0]"),
        (edited(hands=[HANDS[0] | {"streak": 1}]), "malformed", "hands[0]"),
        (edited(hands=[*HANDS, HANDS[2]]), "malformed", "hands[3]"),
        (second_hand(streak=7), "malformed", "hands[1]"),
        (second_hand(options={"false_win": "flat"}), "malformed", "hands[1].options"),
        (second_hand(options={"several_winners": "all"}), "malformed", "hands[1]"),
        (second_hand(version=99), "newer_version", "hands[1].version"),
        (second_hand(moves=["W win"]), "illegal_move", "hands[1].moves[0]"),
        (second_hand(moves=[], payments=None), "cut_short", "hands[1]"),
    ],
    ids=lambda value: value if len(value) < 20 else "text",
)
def test_a_damaged_match(text, reason, where):
    assert fault(text) == (reason, where)


def test_an_oversized_match():
    assert fault(b" " * (MOST_SAVED_MATCH + 1))[0] == "oversized"


@pytest.mark.parametrize(
    ("changes", "where"),
    [
        ({"totals": [0, 0, "0"]}, "totals[2]"),
        ({"rounds": 0}, "rounds"),
        ({"hands": [*HANDS[:2], HANDS[2] | {"wall": None}]}, "hands[2].wall"),
    ],
)
def test_damage_to_the_outline_is_refused_before_any_hand_is_replayed(changes, where, monkeypatch):
    monkeypatch.delattr("mjfast.table.saving.replay")
    assert fault(edited(**changes)) == ("malformed", where)


def test_a_match_too_long_to_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr("mjfast.table.match.MOST_SAVED_MATCH", 100)
    with pytest.raises(SavedHandError, match="oversized"):
        Match(TAIWAN).save(tmp_path / "match.json")
    assert list(tmp_path.iterdir()) == []
    match = Match(TAIWAN, seed=1)
    assert pickle.loads(pickle.dumps(match)).table.wall == match.table.wall


def test_other_totals_than_recorded_warn_but_open():
    with pytest.warns(SavedHandWarning, match="its hands pay") as caught:
        match = Match.from_json(edited(totals=[1, -1, 0]))
    assert caught[0].filename == __file__
    assert list(match.totals.values()) == json.loads(TEXT)["totals"]


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    path, match = tmp_path / "match.json", Match(TAIWAN, seed=1)
    match.save(path)

    def fail(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        Match(TAIWAN, seed=2).save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert Match.load(path).to_json() == match.to_json()


def test_a_match_and_a_hand_are_told_apart():
    match = Match(TAIWAN, 2, 1)
    with pytest.raises(SavedHandError, match="not 'mjfast-match'"):
        Table.from_json(match.to_json())
    with pytest.raises(SavedHandError, match="not 'mjfast-hand'"):
        Match.from_json(match.table.to_json())


def test_bad_arguments():
    wrong = [(0, ValueError), (MOST_ROUNDS + 1, ValueError), (1.0, TypeError), (True, TypeError)]
    for rounds, error in wrong:
        with pytest.raises(error, match="rounds"):
            Match(TAIWAN, rounds=rounds)
    with pytest.raises(RulesError, match="no rules of play"):
        Match(RIICHI)
