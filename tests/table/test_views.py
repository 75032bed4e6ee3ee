"""Views: for a spectator, through JSON, and as the start of a search."""

import json
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, Hand, HandError, RulesError, Tile
from mjfast.table import (
    Action,
    IllegalActionError,
    LedgerEntry,
    Match,
    Offer,
    RandomPlayer,
    SavedHandError,
    Table,
    View,
    play_hand,
    simple_player,
)
from mjfast.table.wall import all_tiles
from tests.table.house_rules import choose, variants
from tests.table.script import (
    READY_4P,
    every_game,
    opening,
    play,
    position,
    tiles_in_play,
)


def positions(rules, seed, care=0.8):
    """One table, after each of its moves."""
    table, chance = Table(rules, seed=seed, ask_everyone=seed % 4 == 3), random.Random(seed)
    yield table
    while not table.finished:
        seat = chance.choice(table.pending)
        table.apply(choose(table, seat, chance, care), seat=seat)
        yield table


def whole(table):
    seats = table.rules.seats
    return [
        table.wall,
        table.pending,
        *map(table.hand, seats),
        *(table.view(s) for s in seats),
    ]


def check_guesses(rules, seed, moves_between_endings):
    chance = random.Random(seed)
    for table in positions(rules, seed, chance.choice([0, 0.8, 0.97])):
        for seat in (*rules.seats, None):
            view = table.view(seat)
            guess = Table.from_view(view, seed=chance.randrange(10**9))
            assert guess.view(seat) == view
            assert seat is None or guess.legal_actions(seat) == table.legal_actions(seat)
            assert guess.finished == table.finished == (not guess.pending)
            if table.finished or chance.random() * moves_between_endings < 1:
                sent = View.from_dict(json.loads(json.dumps(view.to_dict())), rules=view.rules)
                assert sent == view
                assert tiles_in_play(guess) == Counter(all_tiles(rules))
                assert sum(play_hand(guess, RandomPlayer(seed)).payments.values()) == 0


@every_game
def test_a_table_from_a_view_has_that_view_and_its_moves_and_plays_to_an_end(rules):
    for seed, variant in enumerate(variants(rules.name)[11:16]):
        check_guesses(variant, seed, moves_between_endings=40)


@pytest.mark.slow
@every_game
def test_tables_from_many_views(rules):
    for seed in range(120):
        check_guesses(random.Random(seed).choice(variants(rules.name)), seed, 60)


@every_game
def test_a_win_from_a_view_is_paid_as_the_real_one(rules):
    wins = 0
    for seed in range(12):
        for table in positions(rules, seed, care=1):
            for seat in table.pending:
                if table.legal_actions(seat)[0].kind == "win" != table.moves[-1][1].kind:
                    twins = [table.copy(), Table.from_view(table.view(seat), seed=seed)]
                    real, guessed = (play(twin, f"{seat} win", "...").result for twin in twins)
                    assert real.wins == guessed.wins
                    wins += 1
    assert wins >= 8


def test_the_tiles_of_a_guessed_wall_are_spread_evenly():
    view = position(MALAYSIA_3P, draws="5p").view("E")
    walls = [Table.from_view(view, seed=seed).wall for seed in range(1000)]
    anywhere = Counter(tile for wall in walls for tile in wall)
    expected = {tile: count / len(walls[0]) for tile, count in anywhere.items()}
    for place in 0, 9, -1:
        found = Counter(wall[place] for wall in walls)
        chi_squared = sum((found[tile] - mean) ** 2 / mean for tile, mean in expected.items())
        assert chi_squared < 2 * len(expected)


def test_the_guess_does_not_depend_on_what_was_hidden():
    def guess(south, west, seed):
        hands = {"E": "123456789m12345p7z", "S": south, "W": west}
        table = play(opening(TAIWAN, replacements="9s", **hands), "E discard 1m", "...")
        return whole(Table.from_view(table.view("E"), seed=seed))

    assert guess("1111z", "2222z", 1) == guess("2222z", "1111z", 1) != guess("1111z", "2222z", 2)


def test_a_hidden_kong_is_never_guessed_to_be_one_that_the_seat_could_rob():
    hands = {"E": "5555m", "S": "19m19p1s11234567z"}
    table = opening(MALAYSIA_4P, options={"ask_everyone": True}, **hands)
    view = play(table, "E concealed_kong 5m").view("S")
    kinds = {Table.from_view(view, seed=seed).view("E").offer.tile for seed in range(300)}
    assert kinds == {Tile(kind) for kind in range(34) if view.unseen[kind] == 4} - {Tile("9s")}


def test_a_seat_that_may_rob_a_concealed_kong_may_in_the_guess():
    table = play(opening(MALAYSIA_4P, E="9999s", S="19m19p1s11234567z"), "E concealed_kong 9s")
    guess = Table.from_view(table.view("S"), seed=1)
    assert play(guess.copy(), "S win", "...").result.shooter == "E"
    assert "(9999s)" in str(play(guess, "...").hand("E"))


def test_nobody_is_guessed_to_hold_a_win_that_would_have_ended_the_hand():
    view = opening(MALAYSIA_3P, E="123456789p12345z").view("E")
    guesses = (Table.from_view(view, seed=seed) for seed in range(1500))
    assert max(guess.hand(seat).counts[34] for guess in guesses for seat in "SW") == 3


@every_game
def test_a_table_from_a_view_pickles_and_undoes_but_is_not_saved(rules, tmp_path):
    table = Table.from_view(play(position(rules, draws="5p"), "throw", "...").view("S"), seed=1)
    first = whole(table)
    for _ in range(9):
        table.apply(table.legal_actions(table.pending[0])[-1], seat=table.pending[0])
    twin = pickle.loads(pickle.dumps(table))
    assert (whole(twin), twin.history, twin.moves) == (whole(table), table.history, table.moves)
    for _ in range(9):
        twin.undo()
    assert whole(twin) == first
    with pytest.raises(SavedHandError, match="made from a view"):
        table.save(tmp_path / "hand.json")
    assert list(tmp_path.iterdir()) == []


VIEW = play(position(TAIWAN, draws="5p", S="55p"), "throw", "S pung 5p", "...").view("S")


def shown_as(seat, **changes):
    return {"seats": {**VIEW.seats, seat: replace(VIEW.seats[seat], **changes)}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tiles_left": 300}, "do not add up"),
        ({"offer": Offer("added_kong", "S", Tile("1z"))}, "cannot be on offer"),
        ({"turn": "X"}, "turn cannot be 'X'"),
        ({"seats": {"E": VIEW.seats["E"]}}, "seats"),
        ({"hand": Hand("123m")}, "S shows another hand"),
        ({"drawn": Tile("1j"), "after_claim": False}, "drawn tile"),
        ({"after_claim": False}, "after_claim"),
        ({"replacement": "bonus"}, "no tile was drawn"),
        (shown_as("W", concealed=15), "W does not have 16 tiles"),
        (shown_as("W", discards=(Tile("5p"),) * 2), "more copies"),
        (shown_as("W", bonus=(Tile("1a"),)), "bonus tile"),
        (shown_as("W", discards=(Tile("1f"),)), "discard"),
        ({"streak": -1}, "streak cannot be -1"),
        ({"round": "X"}, "round cannot be"),
        ({"door": "W"}, "door cannot be"),
        ({"rulings": 99}, "rulings cannot be"),
        ({"kongs_this_turn": 6}, "kongs_this_turn cannot be"),
        ({"discarded": (Tile("1f"),)}, "bonus tile is never discarded"),
        ({"answer": Action("pass")}, "offered no tile"),
        ({"seat": None}, "spectator"),
        ({"passed_waits": (Tile("1m"),)}, "passed_waits if it passed"),
        ({"barred_wins": (Tile("1m"),)}, "barred_wins"),
        ({"ledger": (LedgerEntry("kong", "E", {"E": 0}),)}, "every seat"),
        ({"ledger": (LedgerEntry("kong", "E", dict.fromkeys("ESWN", 1)),)}, "sum to zero"),
        (shown_as("W", laid_flies=1), "laid down"),
        (shown_as("W", ready="declared"), "declared"),
        (shown_as("W", fed_by=("W",)), "fed by"),
    ],
)
def test_a_view_that_no_position_gives(changes, message):
    with pytest.raises(HandError, match=message):
        Table.from_view(replace(VIEW, **changes))
    with pytest.raises(TypeError, match="expected a View"):
        Table.from_view(VIEW.to_dict())


def test_a_declaration_or_a_win_that_the_seat_cannot_have_made():
    for seat, ready in ("W", "heavenly"), ("S", "earthly"):
        view = replace(
            VIEW, rules=TAIWAN.replace(declare_ready=True), **shown_as(seat, ready=ready)
        )
        with pytest.raises(HandError, match=f"{seat} cannot have declared"):
            Table.from_view(view)
    data = play(opening(MALAYSIA_4P, E=READY_4P + "6s"), "E win").view("S").to_dict()
    data["result"]["wins"][0]["score"]["hand"] = "11m"
    with pytest.raises(HandError, match="result is of another hand"):
        View.from_dict(data)


def test_a_view_with_fly_under_rules_without_any():
    view = opening(TAIWAN.replace(flies=1), E="1j").view("E")
    with pytest.raises(HandError, match="more copies"):
        Table.from_view(replace(view, rules=TAIWAN))


@pytest.mark.parametrize(
    "changes",
    [
        {"door": "W"},
        {"discarded": ()},
        {"ask_everyone": True},
        shown_as("W", ready="declared"),
        shown_as("W", fed_by=("E",)),
    ],
)
def test_every_field_counts_in_equality(changes):
    assert replace(VIEW, **changes) != VIEW == replace(VIEW)


def test_a_dict_holds_the_house_rules():
    rules = TAIWAN.replace(base=100, fan={"heavenly": 16})
    data = Table(rules, seed=1).view("E").to_dict()
    assert View.from_dict(data).rules == View.from_dict(data, rules=rules).rules == rules
    with pytest.raises(RulesError, match=r"fan is .'heavenly': 16., but in rules= it is"):
        View.from_dict(data, rules=TAIWAN)


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"drawn": "1x"}, HandError, "view.drawn"),
        ({"streak": "1"}, HandError, "Expected `int`, got `str` - at `view.streak`"),
        ({"streak": True}, HandError, "view.streak"),
        ({"seats": {"E": {}}}, HandError, "`concealed` - at `view.seats"),
        ({"barred_wins": ["1m", 5]}, HandError, r"view.barred_wins\[1\]"),
        ({"rules": "chess"}, RulesError, "chess"),
        ({"options": []}, TypeError, "a mapping as options"),
        ({"replacement": "gift"}, HandError, "'gift' - at `view.replacement`"),
        ({"tiles_left": 300}, HandError, "no position has this view"),
    ],
)
def test_a_bad_dict_names_the_place(changes, error, message):
    with pytest.raises(error, match=message):
        View.from_dict(VIEW.to_dict() | changes)


def places_in(data):
    """Each dict or list among the values, with each of its keys."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places_in(data[key])


FORGERIES = [None, True, -1, 2, 10**30, "", "W", "X", "1j", "1f", "kong", "win", "declared", {}]
FORGERIES += [
    [],
    ["1m"],
    ["1f"],
    ["W"],
    ["(1111z)"],
    {"kind": "discard", "seat": "E", "tile": "1f"},
]


@every_game
def test_a_forged_dict_is_refused_or_can_be_played_on(rules):
    chance, outcomes = random.Random(1), Counter()
    views = [
        json.dumps(table.view(chance.choice((*rules.seats, None))).to_dict())
        for table in positions(variants(rules.name)[12], seed=3)
    ]
    for _ in range(200):
        data = json.loads(chance.choice([views[-1], *views[::10]]))
        part, key = chance.choice([*places_in(data), *[(data, key) for key in data] * 10])
        part[key] = chance.choice(FORGERIES)
        try:
            view = View.from_dict(data)
            guess = Table.from_view(view, seed=1)
        except (HandError, RulesError, TypeError):
            outcomes["refused"] += 1
            continue
        assert guess.view(view.seat) == view
        assert sum(play_hand(guess, RandomPlayer(1)).payments.values()) == 0
        outcomes["played"] += 1
    assert outcomes["refused"] > 100 > outcomes["played"] > 5


@every_game
def test_a_spectator_knows_what_every_seat_knows_and_no_more(rules):
    own = {"seat": None, "hand": Hand(), "drawn": None, "answer": None, "passed_win": False}
    own |= dict.fromkeys(("barred_wins", "barred_pungs", "passed_waits"), ())
    for seed in range(4):
        for table in positions(rules, seed, care=0.5):
            watched = vars(table.view(None))
            views = [vars(table.view(seat)) | own for seat in rules.seats]
            assert watched in views
            assert all(view | {"offer": watched["offer"]} == watched for view in views)
        for event, *seen in zip(
            table.public_events(), *map(table.events, rules.seats), strict=True
        ):
            assert event == min(seen, key=lambda one: len(one.tiles))


def test_a_spectator_is_not_shown_a_concealed_kong():
    table = opening(MALAYSIA_4P, E="7777z", options={"ask_everyone": True})
    play(table, "E concealed_kong 7z")
    for _ in range(2):
        events = [event.to_dict() for event in table.public_events()]
        assert "7z" not in json.dumps([table.view(None).to_dict(), events])
        play(table, "...")
    assert play_hand(Table.from_view(table.view(None), seed=1), simple_player)


def test_a_spectator_has_no_moves():
    table = Table(TAIWAN, seed=1)
    move = table.legal_actions()[0]
    assert table.legal_actions(None) == ()
    with pytest.raises(IllegalActionError, match="not_your_turn"):
        table.apply(move, seat=None)
    assert table.moves == ()


@every_game
def test_by_default_no_pause_shows_who_can_claim(rules):
    for table in (Table(rules, seed=2), Match(rules, seed=2).table):
        while not table.finished:
            seat = table.pending[0]
            move = simple_player(table.view(seat), table.legal_actions(seat))
            table.apply(move, seat=seat)
            if move.kind == "discard":
                assert set(table.pending) == set(rules.seats) - {seat}


@every_game
def test_seen_has_the_other_seats_bonus_tiles(rules):
    table = Table(rules, seed=4)
    play_hand(table, simple_player)
    for seat in (*rules.seats, None):
        others = [tile for one in rules.seats if one != seat for tile in table.hand(one).bonus]
        assert list(table.view(seat).seen.bonus) == sorted(others)
    assert others
