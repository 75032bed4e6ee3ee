"""Nothing that a seat is given depends on what it cannot see."""

import json
import random
from collections import Counter

import pytest

from mjfast import MALAYSIA_4P, TAIWAN, Hand, Tile
from mjfast.table import IllegalActionError, Table
from mjfast.table.wall import deal_order
from tests.table.house_rules import choose
from tests.table.reference import every_action
from tests.table.script import every_game, opening, play, position


def known_to(table, seat, probes=()):
    """All that the seat can get from the table, the refusals of `probes` included."""
    refusals = []
    for action in set(probes) - set(table.legal_actions(seat)):
        with pytest.raises(IllegalActionError) as caught:
            table.apply(action, seat=seat)
        refusals.append(str(caught.value))
    view, events = table.view(seat), table.events(seat)
    as_json = json.dumps([view.to_dict(), [event.to_dict() for event in events]])
    return view, events, as_json, table.legal_actions(seat), sorted(refusals), repr(table)


def wall_with_hidden_tiles_shuffled(table, viewer, chance):
    """The wall of the deal, with the others' concealed tiles and the undrawn ones mixed."""
    seats = table.rules.seats
    wall = [Tile(name) for name in json.loads(table.to_json())["wall"]]
    takers = dict(enumerate(seats[i] for i in deal_order(len(seats), table.rules.hand_size)))
    head, tail = len(takers), len(wall)
    for event in table.history:
        if event.kind == "draw":
            takers[head] = event.seat
            head += 1
        elif event.kind == "replacement":
            tail -= 1
            takers[tail] = event.seat
    hidden = [place for place in range(head, tail) if not wall[place].is_bonus]
    for seat in set(seats) - {viewer}:
        played = {
            tile
            for event in table.history[len(seats) :]
            if event.seat == seat and event.kind not in ("draw", "replacement")
            for tile in (*event.tiles, *(event.meld.tiles if event.meld else ()))
        }
        hidden += [p for p, taker in takers.items() if taker == seat and wall[p] not in played]
    hidden.sort()
    for place, tile in zip(
        hidden, chance.sample([wall[p] for p in hidden], len(hidden)), strict=True
    ):
        wall[place] = tile
    return wall


def follow(twin, turns):
    """Make the same moves, if the other seats' new tiles allow it."""
    for seat, action, answers in turns:
        if action not in twin.legal_actions(seat):
            return False
        twin.apply(action, seat=seat)
        asked = twin.pending if twin.view("E").offer else ()
        claims = {seat: answer for seat, answer in (answers or {}).items() if answer.kind != "pass"}
        if any(claim not in twin.legal_actions(seat) for seat, claim in claims.items()):
            return False
        for other in asked if answers is not None else ():
            twin.apply(claims.get(other, "pass"), seat=other)
    return not twin.finished


@every_game
@pytest.mark.parametrize("ask_everyone", [False, True])
def test_changing_tiles_that_a_seat_cannot_see_changes_nothing_for_it(rules, ask_everyone):
    compared = Counter()
    for seed in range(50):
        chance = random.Random(seed)
        table, turns = Table(rules, seed=seed, dealer=0, ask_everyone=ask_everyone), []
        for left in reversed(range(chance.randrange(25))):
            if table.finished:
                break
            (seat,) = table.pending
            action = choose(table, seat, chance, care=0)
            table.apply(action)
            asked = table.pending if table.view("E").offer else ()
            answers = {other: choose(table, other, chance, care=0) for other in asked}
            turns.append((seat, action, None if asked and not left else answers))
            for other in asked if left else ():
                table.apply(answers[other], seat=other)
        if table.finished:
            continue
        # Unless everyone is asked, a bystander can tell from a pause that somebody is.
        on_offer = bool(table.view("E").offer)
        viewer = chance.choice(table.pending if on_offer and not ask_everyone else rules.seats)
        wall = wall_with_hidden_tiles_shuffled(table, viewer, chance)
        twin = Table(rules, wall=wall, ask_everyone=ask_everyone)
        if follow(twin, turns):
            probes = [*every_action()[:3], *chance.sample(every_action(), 40)]
            assert known_to(twin, viewer, probes) == known_to(table, viewer, probes)
            compared[on_offer] += any(twin.hand(s) != table.hand(s) for s in rules.seats)
    assert compared.total() >= 30
    assert compared[True] >= 3


def test_nobody_learns_who_weighs_a_claim_or_has_answered():
    junk = "147m258p369s124z"
    by_west = play(position(TAIWAN, draws="7z1p", S=junk, W="77z", N="6z"), "throw")
    by_north = play(position(TAIWAN, draws="7z1p", S=junk, W="6z", N="77z"), "throw")
    assert (by_west.pending, by_north.pending) == (("W",), ("N",))
    assert known_to(by_west, "S", every_action()) == known_to(by_north, "S", every_action())

    both = play(position(TAIWAN, draws="5p1p", S="34p", N="55p"), "throw")
    before = {seat: known_to(both, seat, every_action()) for seat in "ESW"}
    play(both, "N pung 5p")
    assert {seat: known_to(both, seat, every_action()) for seat in "ESW"} == before


def test_passes_and_outranked_claims_leave_no_trace():
    table = play(position(TAIWAN, draws="5p1p", S="34p", N="55p"), "throw")
    outranked = play(table.copy(), "S chow 345p", "N pung 5p")
    passed = play(table, "S pass", "N pung 5p")
    assert all(known_to(outranked, seat) == known_to(passed, seat) for seat in "EWN")


@pytest.mark.parametrize("rules", [TAIWAN, MALAYSIA_4P])
@pytest.mark.parametrize("ask_everyone", [False, True])
def test_a_concealed_kong_keeps_its_tile_secret(rules, ask_everyone):
    def kong_of(tile):
        south = "123456789m1234p" + ("123s" if rules is TAIWAN else "")
        options = {"ask_everyone": ask_everyone}
        table = opening(rules, E=tile * 4, S=south, replacements="1z", options=options)
        return play(table, f"E concealed_kong {tile}")

    green, red = kong_of("6z"), kong_of("7z")
    for _ in range(2):
        assert known_to(green, "S", every_action()) == known_to(red, "S", every_action())
        play(green, "..."), play(red, "...")
    assert red.view("S").seats["E"].concealed_kongs == 1
    assert "(7777z)" in str(red.view("E").hand)


def test_events_are_numbered_alike_for_all_and_hide_what_others_draw():
    table = position(TAIWAN, draws="7z")
    assert {len(table.events(seat)) for seat in "ESWN"} == {len(table.history)}
    assert [str(event) for event in table.events("E", len(table.history) - 3)] == [
        "N draw",
        "N discard 3z",
        "E draw 7z",
    ]
    assert table.events("S")[-1].tile is None
    assert table.events("S", since=1000) == ()
    assert [len(event.tiles) for event in table.events("S")[:4]] == [0, 16, 0, 0]
    with pytest.raises(ValueError, match="since"):
        table.events("S", since=-1)
    for not_a_seat in (None, 0, "X"):
        with pytest.raises((TypeError, ValueError), match="seat"):
            table.events(not_a_seat)


def test_seen_is_what_lies_open_outside_the_hand():
    table = position(TAIWAN, draws="7z1p", S="77z9m", W="11p")
    play(table, "throw", "S pung 7z", "S discard 9m", "throw")
    assert table.view("N").seen.counts == Hand("9m1p3333777z").counts
    assert table.view("S").seen == Hand("9m1p3333z 4f")


@every_game
def test_unseen_is_the_wall_and_what_the_others_hide(rules):
    table, chance = Table(rules, seed=2), random.Random(2)
    while not table.finished:
        seat = table.pending[0]
        hidden = Counter(table.wall)
        for hand in map(table.hand, set(rules.seats) - {seat}):
            hidden.update(hand.tiles)
            hidden.update(tile for meld in hand.melds if meld.concealed for tile in meld.tiles)
        assert table.view(seat).unseen == tuple(hidden[kind] for kind in range(rules.width))
        table.apply(choose(table, seat, chance, care=0.5), seat=seat)


def test_an_unseeded_hand_says_nothing_of_the_next_wall():
    table = Table(TAIWAN)
    while not table.finished:
        play(table, "throw", "...")
    assert json.loads(table.to_json())["next_seed"] is None
    assert table.next_hand().wall != table.next_hand().wall
