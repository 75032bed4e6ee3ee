import random
from collections import Counter
from itertools import combinations, product

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, Hand, HandError
from mjfast.analysis.claims import possible_claims, rule_against_claim
from mjfast.tiles import FLY, TILES, Tile
from tests.hand_strategies import EVERY_MELD

TO_WIN = MALAYSIA_3P.replace(two_fly_pung="to_win")
FOUR_COPIES = MALAYSIA_3P.replace(fifth_copy=False)


@pytest.mark.parametrize(
    ("rules", "hand", "tile", "expected"),
    [
        (TAIWAN, "3455567m", "5m", "[345m] [456m] [567m] [555m] [5555m]"),
        (TAIWAN, "89m12p", "1p", ""),
        (TAIWAN, "89m12p", "7m", "[789m]"),
        (TAIWAN, "89s23z", "1z", ""),
        (TAIWAN, "5m[555m]", "4m", ""),
        (MALAYSIA_3P, "23p1z1j", "4p", "[234p] [24p1j] [34p1j=2p] [34p1j=5p]"),
        (MALAYSIA_3P, "555z1j", "5z", "[555z] [55z1j] [5555z]"),
        (MALAYSIA_3P, "55z11j", "5z", "[555z] [55z1j] [5z11j]"),
        (MALAYSIA_3P, "12z11j", "5p", "[5p11j]"),
        (MALAYSIA_3P, "55p11j", "1j", ""),
        (TO_WIN, "12z11j", "5p", ""),
        (TO_WIN, "11z11j", "5p", "[5p11j]"),
        (TO_WIN.replace(fifth_copy=False), "11z11j[555p]", "5p", ""),
        (FOUR_COPIES, "555z1j", "5z", "[555z] [5555z]"),
        (FOUR_COPIES, "2p12z1j(3333p)", "1p", ""),
        (MALAYSIA_3P, "2p12z1j(3333p)", "1p", "[12p1j]"),
        (FOUR_COPIES, "555p1z[46p1j]", "5p", ""),
    ],
)
def test_examples(rules, hand, tile, expected):
    assert " ".join(map(str, rules.claims(hand, tile))) == expected


@pytest.mark.parametrize(
    ("rules", "hand", "tile", "message"),
    [
        (TAIWAN, "12345m", "1m", r"3k\+1"),
        (TAIWAN, "1111m", "1m", "every copy"),
        (TAIWAN, "1234m[111m]", "1m", "every copy"),
        (TAIWAN, "1234m", "1j", "no 1j"),
        (TAIWAN, "1234m", "1f", "bonus tile"),
        (MALAYSIA_3P, "12p11j", "1m", "no 1m"),
        (MALAYSIA_3P, "1234m", "1p", "1m"),
        (MALAYSIA_3P.replace(north=False), "12p11j", "4z", "no 4z"),
    ],
)
def test_impossible_discards(rules, hand, tile, message):
    with pytest.raises(HandError, match=message):
        rules.claims(hand, tile)


def test_counts_and_tile_numbers_are_accepted():
    assert TAIWAN.claims(Hand("1255m").counts, 2) == TAIWAN.claims("1255m", "3m") != ()


def brute_force(rules, hand, discard):
    """Try every two or three concealed tiles, with each Fly as each kind in the wall."""
    wall = [kind for kind in range(34) if rules.supply[kind]]
    found = set()
    for taken in {*combinations(hand.tiles, 2), *combinations(hand.tiles, 3)}:
        real = [tile for tile in (*taken, discard) if tile != FLY]
        flies = taken.count(FLY)
        if discard == FLY or (flies and len(taken) == 3):
            continue
        for stands_for in product(wall, repeat=flies):
            faces = sorted([*real, *stands_for])
            low = faces[0]
            is_chow = faces == [low, low + 1, low + 2] and low < 27 and low % 9 < 7 and flies < 2
            if not is_chow and len(set(faces)) > 1:
                continue
            rest = list((Counter(hand.tiles) - Counter(taken)).elements())
            used = rest + faces + [face for meld in hand.melds for face in meld.faces]
            if not rules.options["fifth_copy"] and any(used.count(face) > 4 for face in faces):
                continue
            if flies == 2 and rules.options.get("two_fly_pung") == "to_win":
                melds = [*hand.melds, f"[{discard}11j]"]
                if not rules.is_win(Hand.from_tiles(rest, melds=melds)):
                    continue
            found.add((tuple(sorted((*taken, discard))), stands_for))
    return found


def crowded_deal(rules, rng):
    """A hand and a discard from a few neighbouring kinds, so that claims are many."""
    kinds = [tile for tile in TILES[:34] if rules.supply[tile]]
    start = rng.randrange(len(kinds) - 4)
    near = kinds[start : start + 5] + [FLY] * (rules.width - 34)
    wall = Counter({tile: rules.supply[tile] for tile in near})
    melds = []
    for meld in rng.sample([m for m in EVERY_MELD if {*m.faces} <= {*near}], rng.randrange(3)):
        faces = Counter(face for each in [*melds, meld] for face in each.faces)
        allowed = rules.options["fifth_copy"] or max(faces.values()) <= 4
        if allowed and Counter(meld.tiles) <= wall:
            wall -= Counter(meld.tiles)
            melds.append(meld)
    discard, *tiles = rng.sample(list(wall.elements()), rng.choice([2, 5, 8, 8]))
    return Hand.from_tiles(tiles, melds=melds), discard


@pytest.mark.parametrize(
    "rules",
    [
        TAIWAN,
        RIICHI.replace(flies=4),
        MALAYSIA_4P.replace(flies=2, fifth_copy=False),
        MALAYSIA_3P.replace(north=False),
        TO_WIN,
        FOUR_COPIES,
        TO_WIN.replace(fifth_copy=False),
    ],
    ids=repr,
)
def test_against_brute_force(rules):
    rng = random.Random(1)
    kinds_seen = set()
    for _ in range(500):
        hand, discard = crowded_deal(rules, rng)
        claims = rules.claims(hand, discard)
        found = sorted((meld.tiles, meld.stands_for) for meld in claims)
        assert found == sorted(brute_force(rules, hand, discard)), (hand, discard)
        order = [(["chow", "pung", "kong"].index(m.kind), len(m.stands_for)) for m in claims]
        assert order == sorted(order)
        kinds_seen.update(meld.kind for meld in claims)
    assert kinds_seen == {"chow", "pung", "kong"}


def test_a_pung_made_only_to_win_does_not_let_play_go_on():
    counts = Hand("11z11j").counts
    (pung,) = possible_claims(counts, Tile("5p"))
    assert rule_against_claim(TO_WIN, counts, (), Tile("5p"), pung) == "two_fly_pung"
    assert rule_against_claim(MALAYSIA_3P, counts, (), Tile("5p"), pung) is None


@pytest.mark.parametrize("fifth_copy", [True, False])
def test_a_fly_never_stands_for_a_kind_outside_the_wall(fifth_copy):
    rules = MALAYSIA_3P.replace(tiles="12456789p1234567z", fifth_copy=fifth_copy)
    assert list(map(str, rules.claims("5p1j11z", "4p"))) == ["[45p1j=6p]"]
    assert rules.shanten_batch(["11z[45p1j=6p]"]).tolist() == [-1]
    bad = "11z[45p1j=3p]"
    for call in (rules.is_win, rules.shanten, rules.discard_options):
        with pytest.raises(HandError, match=r"has no 3p with these house rules; .* tiles"):
            call(bad)
    for call in (rules.is_win_batch, rules.shanten_batch, rules.ways_batch):
        with pytest.raises(HandError, match=r"row 1: .* has no 3p"):
            call(["11z", bad])
