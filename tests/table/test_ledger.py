"""What is paid beside a plain win, and who deals next."""

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN
from mjfast.table import Table, arrange_wall
from tests.table.script import (
    READY_3P,
    READY_4P,
    READY_TAIWAN,
    ending,
    every_game,
    ledger,
    opening,
    play,
    position,
)

THREE = MALAYSIA_3P.replace(no_bonus=False, flies=0)


def south_gains(rules, dealt, replacements=""):
    table = opening(rules, S=dealt, replacements=replacements + "123456p")
    return [(key, gains[1]) for key, gains in ledger(table)]


@pytest.mark.parametrize(
    ("rules", "dealt", "replacements", "expected"),
    [
        (MALAYSIA_4P, "12a", "", [("bite", 12)]),
        (MALAYSIA_4P, "3a", "4a", [("bite", 6)]),
        (MALAYSIA_4P, "23a", "", []),
        (MALAYSIA_4P, "26f", "", [("flower_bite", 12)]),
        (MALAYSIA_4P, "2f", "6f", [("flower_bite", 6)]),
        (MALAYSIA_4P, "15f", "", []),
        (MALAYSIA_4P.replace(flower_bite=False), "26f", "", []),
        (MALAYSIA_4P, "123a", "4a", [("bite", 12), ("bite", 6), ("all_animals", 12)]),
        (MALAYSIA_4P, "134f", "2f", [("bonus_set", 12)]),
        (MALAYSIA_4P, "1345f", "", []),
        (MALAYSIA_3P, "1234g", "", [("bonus_set", 200)]),
        (MALAYSIA_3P, "123a", "4a", [("bonus_set", 100)]),
        (MALAYSIA_3P, "123a", "", []),
        (TAIWAN, "1234f", "", []),
    ],
)
def test_bonus_tiles_paid_at_once(rules, dealt, replacements, expected):
    assert south_gains(rules, dealt, replacements) == expected


def test_a_bite_is_paid_once_when_its_second_tile_is_drawn():
    table = position(MALAYSIA_4P, draws="2a", E="1a", replacements="1p3a2p")
    assert ledger(table) == [("bite", (6, -2, -2, -2))]
    assert table.view("S").payments == {"E": 6, "S": -2, "W": -2, "N": -2}


def fed_three_dragons(rules, draws):
    """North pungs White from East and Green from South, and is then offered Red by West."""
    table = position(rules, draws=f"5z2z6z22z7z{draws}", N="556677z23m99p123s")
    play(table, "throw", "N pung 5z", "N discard 1s", "throw", "throw", "N pung 6z", "N discard 2s")
    return play(table, "throw", "throw", "throw", "N pung 7z", "N discard 3s")


@pytest.mark.parametrize(
    ("draws", "throws", "gains"),
    [
        ("444z1m", 3, (0, 0, -96, 96)),  # a self-draw
        ("44z1m", 3, (0, 0, -64, 64)),  # the feeder's discard
        ("1m", 1, (-32, -16, -16, 64)),  # another's discard
    ],
)
def test_feeding_the_third_dragon_pays_for_all(draws, throws, gains):
    table = play(fed_three_dragons(MALAYSIA_4P, draws), *["throw"] * throws)
    if draws.startswith("444"):
        play(table, "...")
    assert ledger(play(table, "N win", "...")) == [("win", gains)]
    liability = table.result.wins[0].liability
    assert (liability and liability.seat) == ("W" if 0 in gains else None)


def test_paying_for_all_can_be_switched_off():
    table = fed_three_dragons(MALAYSIA_4P.replace(bao=False), "444z1m")
    play(table, "throw", "throw", "throw", "...", "N win")
    assert ledger(table) == [("win", (-32, -32, -32, 96))]


def fed_by_east(hand, pungs, spares, last, replacements=""):
    """South pungs each of East's tiles in turn, and East then throws `last`."""
    draws = "".join(f"{tile}{n}s{n}s" for n, tile in enumerate(pungs, 6)) + last
    table = position(MALAYSIA_4P, draws=draws, replacements=replacements, thrown="5s", S=hand)
    for tile, spare in zip(pungs, spares, strict=True):
        play(table, "throw", f"S pung {tile}", f"S discard {spare}", "throw", "throw")
    return play(table, "throw", "S win", "...").result.wins[0].liability


@pytest.mark.parametrize(
    ("hand", "pungs", "last", "replacements", "reason"),
    [
        ("11223344z9p1234s", "1z 2z 3z 4z", "9p", "", "fed"),
        ("112233z99p78p123s", "1z 2z 3z", "6p", "", None),
        ("55z123m456p1s123a2f", "5z", "9p", "11p78p", "fed"),
        ("55z123m456p8p1s123a", "5z", "9p", "11p7p", None),
        ("112244m5578m123s", "1m 2m 4m", "9m", "", "full_flush"),
        ("1122444m5578m12s", "1m 2m", "9m", "", None),
        ("1199m1199p99s123s", "1m 9m 1p", "9p", "", "all_terminals"),
    ],
)
def test_the_other_ways_to_pay_for_all(hand, pungs, last, replacements, reason):
    pungs = pungs.split()
    spares = ["1s", "2s", "3s", "4s"][: len(pungs)]
    liability = fed_by_east(hand, pungs, spares, last, replacements)
    assert (liability and (liability.seat, liability.reason)) == (reason and ("E", reason))


@pytest.mark.parametrize(
    ("last", "buried", "throws", "pays"),
    [("3s1234m", "333s", 1, True), ("3s12345m", "333s", 1, False), ("3s2z3s12m", "33s", 3, False)],
    ids=["fresh with four left", "fresh with five left", "discarded before"],
)
def test_a_fresh_tile_at_the_end_of_the_wall(last, buried, throws, pays):
    table = ending(MALAYSIA_4P, last=last, buried=buried, S=READY_4P)
    play(table, *["throw"] * throws, "S win", "...")
    liability = table.result.wins[0].liability
    assert (liability and liability.reason) == ("fresh_tile" if pays else None)


def test_losers_compare_their_own_fan():
    def losers(rules, bonus):
        table = position(
            rules,
            draws="3p",
            E=READY_3P,
            S=bonus + "355599p4z",
            replacements="1278p2z7z",
            W="1122678p224z77z8p",
        )
        return dict(ledger(play(table, "E win"))).get("losers")

    assert losers(THREE, "123a12g") == (0, 100, -100)
    assert losers(THREE, "123a1g") is None
    assert losers(THREE.replace(limit=5), "123a12g") is None


def test_fly_are_paid_at_the_end_of_a_drawn_hand_too():
    table = play(ending(MALAYSIA_3P, last="7z", E="1j", S="111j"), "throw", "...")
    assert table.result.drawn
    assert table.result.payments == {"E": -50, "S": 250, "W": -200}
    table = play(ending(TAIWAN.replace(flies=4), last="7z", S="1111j"), "throw", "...")
    assert table.result.ledger == ()


READY = {"taiwan": READY_TAIWAN + "3s", "malaysia4": READY_4P + "3s", "malaysia3": READY_3P + "3p"}


def won_by(table_or_rules, seat, **options):
    """A hand that `seat` wins as soon as it can."""
    rules = getattr(table_or_rules, "rules", table_or_rules)
    hand = READY[rules.name]
    wall = arrange_wall(
        rules, hands={"E": hand} if seat == "E" else {"E": hand[-2:], seat: hand[:-2]}
    )
    if isinstance(table_or_rules, Table):
        table = table_or_rules.next_hand(wall=wall)
    else:
        table = Table(rules, wall=wall, **options)
    return play(table, *([] if seat == "E" else [f"E discard {hand[-2:]}"]), f"{seat} win", "...")


def following(table):
    table = table.next_hand()
    return table.dealer, table.streak, table.round


@pytest.mark.parametrize(
    ("rules", "winner", "expected"),
    [
        (TAIWAN, "E", (1, 3, "E")),
        (TAIWAN, "W", (2, 0, "E")),
        (MALAYSIA_4P, "E", (1, 3, "E")),
        (MALAYSIA_4P, "N", (2, 0, "E")),
        (THREE, "E", (1, 3, "E")),
        (THREE, "W", (0, 0, "E")),
        (THREE.replace(next_dealer="rotate"), "W", (2, 0, "E")),
        (THREE.replace(next_dealer="rotate"), "E", (2, 0, "E")),
    ],
)
def test_who_deals_after_a_win(rules, winner, expected):
    assert following(won_by(rules, winner, dealer=1, streak=2)) == expected


@every_game
def test_the_dealer_stays_after_a_draw(rules):
    table = play(ending(rules.replace(flies=0), last="7z"), "throw", "...")
    assert following(table) == (0, 1, "E")


@pytest.mark.parametrize(
    ("rules", "hand", "moves", "dealer"),
    [
        (MALAYSIA_4P, "7777z", ["E concealed_kong 7z"], 1),
        (MALAYSIA_4P, "12a", [], 1),
        (THREE, "7777z", ["E concealed_kong 7z"], 0),
    ],
)
def test_with_four_a_kong_or_bite_passes_the_deal_after_a_draw(rules, hand, moves, dealer):
    table = play(opening(rules, E=hand), *moves)
    while not table.finished:
        play(table, "throw", "...")
    assert table.result.drawn
    assert table.next_hand().dealer == dealer


@pytest.mark.parametrize("rules", [TAIWAN, MALAYSIA_4P])
def test_the_round_wind_moves_on_when_all_four_have_dealt(rules):
    table = won_by(rules, "S", dealer=2, round="N")
    seen = []
    for _ in range(5):
        table = won_by(Table.from_json(table.to_json()), "S")
        seen.append(f"{table.round}{table.dealer}")
    assert seen == ["N3", "N0", "N1", "E2", "E3"]
    assert following(won_by(rules, "S", dealer=3, first_dealer=0)) == (0, 0, "S")


def test_there_is_no_next_hand_before_the_end():
    with pytest.raises(ValueError, match="not over"):
        Table(TAIWAN, seed=1).next_hand()
