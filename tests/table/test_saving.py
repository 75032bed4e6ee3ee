"""The files in saved/ were written by earlier releases. Add to them; never rewrite one."""

import json
import os
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN
from mjfast.table import SavedHandError, SavedHandWarning, Table, View, play_hand, simple_player
from mjfast.table.saving import VERSION
from tests.table.script import every_game, play, position
from tests.table.test_random_play import reloaded, snapshot

SAVED = Path(__file__).parent / "saved"
PICKLED = SAVED.with_name("pickled")
TEXT = (SAVED / "v1-malaysia3.json").read_text(encoding="utf-8")


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes)


def fault(text):
    with pytest.raises(SavedHandError) as caught:
        Table.from_json(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.where in str(error)
    assert len(str(error)) <= 400
    assert str(error).isprintable()
    return error.reason, error.where


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("path", sorted(SAVED.iterdir()), ids=lambda path: path.stem)
def test_hands_saved_by_earlier_releases_open_and_pay_the_same(path):
    saved, table = json.loads(path.read_bytes()), Table.load(path)
    assert [f"{seat} {action}" for seat, action in table.moves] == saved["moves"]
    assert (table.result and table.result.payments) == saved["payments"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("path", sorted(PICKLED.glob("v1-*")), ids=lambda path: path.stem)
def test_a_hand_from_before_a_correction_keeps_its_rulings_however_it_is_stored_again(path):
    text = (SAVED / f"{path.stem}.json").read_text(encoding="utf-8")
    saved = json.loads(text)
    for table in (Table.from_json(text), pickle.loads(path.read_bytes())):
        for twin in (table, reloaded(table), pickle.loads(pickle.dumps(table))):
            assert [f"{seat} {action}" for seat, action in twin.moves] == saved["moves"]
            assert twin.result.payments == saved["payments"]
            assert twin.rules == TAIWAN.replace(minimum=saved["options"]["minimum"])
        assert json.loads(table.next_hand().to_json())["rulings"] == 2
        seat = table.result.winner
        while table.undo()[1].kind != "win":
            pass
        assert Table.from_view(table.view(seat)).legal_actions(seat) == table.legal_actions(seat)
    with pytest.raises((SavedHandError, SavedHandWarning)):
        Table.from_json(json.dumps(saved | {"version": 2}))


def test_version_1_has_no_other_rulings():
    assert Table.from_json(edited(rulings=2)).view("E").rulings == 1


@pytest.mark.filterwarnings("error")
def test_a_stored_stake_opens_however_far_it_is_over_the_limit():
    pickled = pickle.loads((PICKLED / "stake-over-the-limit.pickle").read_bytes())
    for table in (pickled, Table.load(SAVED / "v1-stake-over-the-limit.json")):
        again = Table.from_json(table.to_json(), rules=pickled.rules)
        for twin in (table, again, reloaded(table), pickle.loads(pickle.dumps(table))):
            assert twin.result.payments["N"] == 32 * 10**30
        assert View.from_dict(table.view("E").to_dict()) == table.view("E")
        assert reloaded(table.next_hand()).rules.options["unit"] == 10**30


@pytest.mark.filterwarnings("error")
def test_pickles_of_version_1_load():
    table, guess, match, view = pickle.loads((PICKLED / "version-1.pickle").read_bytes())
    assert vars(table.view("S")) == vars(view)
    assert (guess.undo()[0], vars(guess.view("S"))) == ("S", vars(view))
    assert (match.rounds, match.table.moves) == (2, table.moves)


@every_game
def test_a_new_field_or_house_rule_takes_a_new_version(rules):
    first = json.loads((SAVED / f"v{VERSION}-{rules.name}.json").read_bytes())
    now = json.loads(Table(rules).to_json())
    assert (set(now), set(now["options"])) == (set(first), set(first["options"]))


def test_the_next_hand_of_a_seeded_table_survives_saving():
    table = Table(MALAYSIA_4P.replace(fan={"ping_wu": 2}, unit=5), seed=11)
    play_hand(table, simple_player)
    twin = reloaded(table)
    assert twin.rules == table.rules
    assert twin.next_hand().to_json() == table.next_hand().to_json()
    assert table.next_hand().wall != Table(table.rules, seed=11).wall
    assert table.next_hand(seed=4).wall == Table(table.rules, seed=4).wall


def test_a_loaded_table_tells_where_the_game_stands():
    given = {"round": "W", "streak": 2, "dealer": 3, "first_dealer": 1, "ask_everyone": True}
    table = reloaded(Table(TAIWAN, **given))
    assert {name: getattr(table, name) for name in given} == given


def test_saving_between_two_answers():
    table = play(position(TAIWAN, draws="5p", S="34p", N="55p"), "throw", "N pung 5p")
    assert play(reloaded(table), "S chow 345p").pending == ("N",)


def test_every_house_rule_is_written_and_one_left_out_takes_its_default():
    assert set(json.loads(Table(MALAYSIA_3P).to_json())["options"]) == set(MALAYSIA_3P.options)
    assert Table.from_json(edited(options={})).rules == MALAYSIA_3P


@pytest.mark.parametrize(
    "form",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        json.dumps(json.loads(TEXT), indent=4, sort_keys=True),
        edited(comment="other fields are ignored"),
    ],
    ids=["mark", "utf-16", "windows", "reformatted", "comment"],
)
def test_files_as_editors_save_them(form):
    assert Table.from_json(form).to_json() == Table.from_json(TEXT).to_json()


def test_a_file_cut_at_any_point_is_cut_short():
    for length in range(len(TEXT.rstrip())):
        assert fault(TEXT[:length])[0] == "cut_short"
    moves = json.loads(TEXT)["moves"]
    assert fault(edited(moves=moves[:9])) == ("cut_short", "moves[9]")
    assert not Table.from_json(edited(moves=moves[:9], payments=None)).finished


def test_an_illegal_move_is_named_with_its_place_and_rule():
    moves = json.loads(TEXT)["moves"]
    with pytest.raises(SavedHandError, match=r"illegal move at moves\[0\].*missing_tiles"):
        Table.from_json(edited(moves=["E discard 1m", *moves[1:]]))
    assert fault(edited(moves=[*moves, "E pass"])) == ("illegal_move", f"moves[{len(moves)}]")


def test_an_oversized_file(tmp_path):
    path = tmp_path / "big.json"
    path.write_text(TEXT + " " * 2**20)
    with pytest.raises(SavedHandError, match="oversized"):
        Table.load(path)


def test_a_newer_version_is_recognised_whatever_else_changed():
    assert fault('{"format": "mjfast-hand", "version": 4}') == ("newer_version", "version")


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("[]", "format"),
        ("hello", "line 1, column 1"),
        (TEXT + "{}", f"line {TEXT.count(chr(10)) + 1}, column 1"),
        (b'{"a": "\xff" }', "byte 7"),
        ("[" * 100_000 + "]" * 100_000, "the top"),
        (TEXT.replace('"streak": 0', '"streak": ' + "9" * 5000), "the top"),
        ('{"\\u001b[2J": 1, "\\u001b[2J": 1}', "\\x1b[2J"),
        (edited(options={"\x1b[2J\u202e": 1}), "options"),
        (edited(moves=["\x1b[2J" * 9999]), "moves[0]"),
        (TEXT.replace('"streak"', '"streak": 5, "streak"'), "streak"),
        (TEXT.replace('"dice"', '"dies"'), "dice"),
        (edited(version=0), "version"),
        (edited(version="1"), "version"),
        (edited(rulings=3), "rulings"),
        (edited(rules="riichi"), "rules"),
        (edited(rules="x" * 5000), "rules"),
        (edited(options={"flies": 9}), "options"),
        (edited(options={"self": 1}), "options"),
        (edited(round="N"), "round"),
        (edited(streak=10**30), "streak"),
        (edited(dealer=True), "dealer"),
        (edited(first_dealer=3), "first_dealer"),
        (edited(dice=[7, 1]), "dice"),
        (edited(next_seed="7"), "next_seed"),
        (edited(wall=["1p"]), "wall"),
        (edited(wall=["1p", "1x"]), "wall[1]"),
        (edited(wall=[9]), "wall[0]"),
        (edited(moves=["N pass"]), "moves[0]"),
        (edited(moves=["E dance"]), "moves[0]"),
        (edited(moves=[["E", "pass"]]), "moves[0]"),
        (edited(payments={"E": 0}), "payments"),
    ],
    ids=lambda value: value if len(value) < 20 else "text",
)
def test_malformed_files(text, where):
    assert fault(text) == ("malformed", where)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("E1p ", max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["fan", "limit", "name", "flies", "E"]), inner)
    ),
    max_leaves=4,
)


@given(st.sampled_from(sorted(json.loads(TEXT))), JSON)
def test_any_value_in_any_field_opens_or_is_a_saved_hand_error(field, value):
    try:
        table = Table.from_json(edited(**{"payments": None, field: value}))
    except SavedHandError:
        return
    reloaded(table)


def test_other_payments_than_recorded_warn_but_open():
    with pytest.warns(SavedHandWarning, match="its moves pay") as caught:
        table = Table.from_json(edited(payments={"E": 1, "S": -1, "W": 0}))
    assert caught[0].filename == __file__
    assert table.result.payments == json.loads(TEXT)["payments"]


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_keeps_the_old_file_and_leaves_nothing(tmp_path, monkeypatch, failure):
    path = tmp_path / "hand.json"
    first = Table(TAIWAN, seed=1)
    first.save(path)

    def fail(handle):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        Table(TAIWAN, seed=2).save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert Table.load(path).to_json() == first.to_json()


def test_a_bad_path_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "hand.json"):
        with pytest.raises(OSError, match=path.name) as caught:
            Table(TAIWAN).save(path)
        assert caught.value.filename == str(path)


def test_an_empty_name_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(OSError, match="empty"):
        Table(TAIWAN).save("")
    assert list(tmp_path.iterdir()) == []


def test_a_pickle_holds_the_saved_form_and_no_private_part():
    table = play(position(TAIWAN, draws="5p", S="34p", N="55p"), "throw", "N pung 5p")
    pickled = pickle.dumps(table)
    assert table.to_json().encode() in pickled
    assert b"Position" not in pickled
    assert snapshot(pickle.loads(pickled)) == snapshot(table)
    rebuild, (version, *rest) = table.__reduce__()
    with pytest.raises(SavedHandError, match="newer mjfast"):
        rebuild(version + 1, *rest)
