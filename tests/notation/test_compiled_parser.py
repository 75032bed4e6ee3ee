"""The compiled parser reads just the text that the explaining one does, and reads it alike."""

import random
from itertools import combinations_with_replacement, product

import pytest

from mjfast import Hand, Hands
from mjfast.melds import meld_of
from mjfast.notation import spellings
from mjfast.tiles import TILES
from tests.notation.agreement import PIECES, check, parsers_agree

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("alphabet", "length"),
    [
        ("5mSP r", 5),
        ("1FJfm ", 4),
        (["[", "]", "111m", "1111m", "SSS", "E", "2", "5", "[234p3]"], 4),
        (["[345m", "[EEEE", "[FFF", "r", ",", "3]", "7]", "]"], 4),
        ("1五萬子 風東", 4),
        (["1m", "1f", *'[]()+="'], 4),
        (["中中中", "123m", "1f", "*=4p", "23p", *"碰吃花|:+"], 4),
        pytest.param("5mSP r", 7, marks=slow),
        pytest.param(["1m", "1f", *'[]()+="'], 5, marks=slow),
    ],
)
def test_every_short_text(alphabet, length):
    texts = ("".join(p) for size in range(length + 1) for p in product(alphabet, repeat=size))
    assert sum(parsers_agree(text) is not None for text in texts) > 20


def test_every_word_and_form():
    for word in [*spellings.SYMBOLS, *spellings.ORDINARY_FORMS, *map(chr, range(256))]:
        for text in (word, f"1{word}", f"{word}1", f"{word}m", f"東{word}南", f"{word}中中中"):
            parsers_agree(text)


@pytest.mark.parametrize("size", [3, 4])
def test_every_would_be_set(size):
    tiles = ["7m", "8m", "9m", "1p", "2p", "3p", "4p", "9s", "1z", "2z", "3z", "1j", "1f"]
    found = 0
    for chosen in map("".join, combinations_with_replacement(tiles, size)):
        found += parsers_agree(f"({chosen})") is not None
        for named in ["", "=11p", "=12p", *(f"={tile}" for tile in tiles if "j" in chosen)]:
            found += parsers_agree(f"[{chosen}{named}]") is not None
    assert found >= 2 * 11


def test_sets_come_in_the_order_of_a_hand():
    numbers = [(1, tile, flies) for tile in (0, 1) for flies in (0, 1, 2, 4)]
    numbers += [(2, 0, 0), (2, 0, 4), (2, 0, 6), (3, 0, 0), (4, 0, 0)]
    melds = [meld_of(*three) for three in numbers]
    assert [meld._numbers for meld in melds] == numbers
    for first, second in product(melds, repeat=2):
        parsers_agree(f"{first}{second}")


def test_the_longest_texts():
    whole_wall = "".join(f"[{tile}{tile}{tile}]{tile}" for tile in TILES[:34])
    assert len(Hands([whole_wall])[0].melds) == 34
    assert parsers_agree(f"{whole_wall}11111111j12345678f1234a1234g")
    assert parsers_agree("1m".ljust(1000)) == Hand("1m")
    for text in ["1" * 999 + "m", "1" * 257 + "m", "東" * 1000, "[123m]" * 166, "5pr" * 333]:
        assert parsers_agree(text) is None


def test_random_text_by_every_route():
    generator = random.Random(11)
    for _ in range(4000):
        check("".join(generator.choices(PIECES, k=generator.randrange(7))))
