import pickle
import re
import unicodedata
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mjfast._hands import read_hand
from mjfast.errors import HandError
from mjfast.hand import Hand, hand_text, parse_slowly
from mjfast.notation import MAX_TEXT_LENGTH, names, spellings, winning_tile
from mjfast.tiles import TILES, Tile, read_tiles
from tests.hand_strategies import hands

SPELLINGS = {
    "123m": [
        "1m2m3m",
        "321M",
        '["1m","2m","3m"]',
        "m123",
        "M1m23",
        "123萬",
        "一二三万",
        "一萬二萬三萬",
        "萬123",
    ],
    "456p": [
        "456筒",
        "456餅",
        "四五六饼",
        "四伍六筒子",
        "456P",
        "P456",
        "406p",
        "4p5pr6p",
        "p45r6",
        "四筒五筒r六筒",
    ],
    "789s": ["789條", "789条", "789索", "789S", "S789", "７８９ｓ", "7, 8, 9 s", "7，8、9\u3000s"],
    "5m5p5s": ["0m0p0s", "5mr5pr5sr", "5Mr5Pr5Sr", "m0p0s0"],
    "1234567z": [
        "東南西北白發中",
        "东南西北白发中",
        "東南西北白発中",
        "東風 南風 西風 北風 白板 發財 紅中",
        "E S W N P F C",
        "ESWNPFC",
        "ＥＳＷＮＰＦＣ",
        "z1234567",
        "🀀🀁🀂🀃🀆🀅🀄\ufe0f",
        "東南西\uf963\u2f69發中",
    ],
    "11j": ["1j1j", "**", "＊＊", "飛飞", "🀪🀪", "j11", "11J"],
    "1234f": ["梅蘭菊竹", "梅兰菊竹", "1234F", "f1234", "🀢🀣🀥🀤"],
    "345m67p": ["345mr 67p", "3m4m5mr6p7p", "67p345m r"],
    "11345566777889p[234p]": ["[234p3]1134557788p6p679p", "[234p,1]11345566777889p"],
    "[1111m](9999s)[111z][555z]": [
        "[1111m6](9999s)[EEE1][PPP,2]",
        "[1111m1](9999s)[東東東3][555z]",
    ],
    "5678f": ["春夏秋冬", "🀦🀧🀨🀩"],
    "1234a": ["貓鼠雞蜈蚣", "猫 老鼠 公鸡 蜈蚣", "猫鼠鶏蜈蚣", "a1234"],
    "1234g": ["4321G", "一二三四人頭", "1234人头"],
    "123m2z": ["123m S", "S 123m", "123mS", "S123m", "m123 S", "m123S", "S,m123"],
    "123s2z": ["123S S", "S 123S", "S S123", "123SS"],
    "123p56z": ["123P P F", "P123 P F", "\ufeff123\u200bP P F\r\n"],
    "99p[123s](1111z) 2f": [
        "2f(1111z)9p[231s]9p",
        "p99 [s123] (z1111) 蘭",
        "99筒【123索】（東東東東）2f",
    ],
    "112233456789m11s": ["112233456789m1s+1s", "112233456789m1s ＋ 一索", "m112233456789s1+s1"],
    "11z[555p] 1f": ["E+E[555p]1f", "E[555p]梅+E", "東｜碰 555筒｜花 梅 +東"],
    "1m5p1z": [
        '["1m","5pr","E"]',
        "['1m', '0p', 'E']",
        "['1m' '5p' '1z']",
        "[＂一萬＂，＂五筒＂，＂東＂]",
    ],
    "3334z1j": ["西西西北鬼", "西西西北癞子", "西西西北 癩子", "西西西北赖子", "西西西北鬼牌"],
    "44z[123m]": ["北北｜吃 123萬", "北北|吃123m", "北北 吃：一二三万"],
    "44z[123m][456p]": ["北北｜吃 123萬 456筒", "北北｜吃 456筒｜吃 123萬", "北北 吃123萬 吃456筒"],
    "[5555p](1111z)[777z] 12f": [
        "碰 中中中｜槓 5555筒｜暗槓 東東東東｜花 梅蘭",
        "暗杠EEEE 明杠5555p 碰CCC 12f",
    ],
    "[23p1j=4p]": ["吃 23筒鬼=4筒"],
    "": ["", " ", "\ufeff,"],
}


@pytest.mark.parametrize(
    ("text", "canonical"), [(text, name) for name, texts in SPELLINGS.items() for text in texts]
)
def test_spellings(text, canonical):
    assert str(Hand.parse(text)) == canonical
    assert read_hand(Hand, text) == parse_slowly(text)


def test_unicode_tiles_are_mapped_by_name():
    ranks = ["ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"]
    names = [f"{rank} OF {suit}" for suit in ("CHARACTERS", "CIRCLES", "BAMBOOS") for rank in ranks]
    names += [f"{wind} WIND" for wind in ("EAST", "SOUTH", "WEST", "NORTH")]
    names += ["WHITE DRAGON", "GREEN DRAGON", "RED DRAGON", "JOKER"]
    names += ["PLUM", "ORCHID", "CHRYSANTHEMUM", "BAMBOO", "SPRING", "SUMMER", "AUTUMN", "WINTER"]
    for number, name in enumerate(names):
        glyph = unicodedata.lookup(f"MAHJONG TILE {name}")
        assert (Tile(glyph), Tile(number).unicode()) == (number, glyph)


@pytest.mark.parametrize(
    ("text", "position", "message"),
    [
        ("123t", 3, "dots .* bamboo"),
        ("123m456B", 7, "dots .* bamboo"),
        ("123w", 3, "West"),
        ("一二三①②③", 3, "dots to some"),
        ("123", 0, "no suit"),
        ("123m456", 4, "no suit"),
        ("一二三456p", 0, "no suit"),
        ("123東", 0, "no suit"),
        ("123W456p", 0, "no suit"),
        ("123 S", 0, "standing alone is South"),
        ("m123 S 456", 7, "standing alone is South"),
        ("12[345m]", 0, "no suit"),
        ("[123]m", 1, "no suit"),
        ("12[345m]3m", 0, "no suit"),
        ("S123P", 0, "suit or South"),
        ("E P123S456P", 2, "suit or White"),
        ("S1 2P3F", 0, "suit or South"),
        ("S123 456m", 0, "suit or South"),
        ("m123 456S", 8, "suit or South"),
        ("123m p456", 5, "throughout"),
        ("m123 456p", 8, "throughout"),
        ("123m[p456]", 5, "throughout"),
        ("123mm", 4, "no digits"),
        ("123m s", 5, "capital 'S'"),
        ("123m e", 5, "capitals"),
        ("128z", 2, "no tile 8z"),
        ("9f", 0, "no tile 9f"),
        ("5a", 0, "no tile 5a"),
        ("2j", 0, "two are 11j"),
        ("0z", 0, "red five"),
        ("5zr", 0, "red five"),
        ("4pr", 2, "red five"),
        ("5prr", 3, "red five"),
        ("r", 0, "red five"),
        ("123m789s11z55rp456s", 13, "tile of its own"),
        ("45r6p", 2, "tile of its own"),
        ("5rp", 1, "tile of its own"),
        ("m5pr6", 3, "as in m5r"),
        ("1m+1m+1m", 5, "stands once"),
        ("1m+11m", 2, "stands once"),
        ("11m+", 3, "stands once"),
        ("11m+1f", 3, "stands once"),
        ("+1m", 0, "stands once"),
        ("1+1m", 0, "no suit"),
        ("[12m+3m]", 4, "expected"),
        ('["123m","456p"]', 1, "one tile in each"),
        ('["1m",["2m","3m","4m"]]', 6, "one tile in each"),
        ('["1m","2m"', 0, "one tile in each"),
        ('"1m"', 0, "belongs in a list"),
        ("北北｜123萬", 2, "must be followed by"),
        ("北北 吃 123萬 456筒", 3, "3 tiles of one chow, not 6"),
        ("北北｜碰 中", 3, "3 tiles of one pung, not 1"),
        ("北北｜吃 555筒", 3, "a pung, not a chow"),
        ("北北｜花 1萬", 5, "not a bonus tile"),
        ("北北｜槓", 3, "followed by its tiles"),
        ("1m\x1b[31m", 2, r"'\\x1b' is not part"),
        ("1-9m", 1, "range"),
        ("345mr67p", 4, "or go with the digits after it"),
        ("345mr6p", 4, "or go with"),
        ("5mr6p123s", 2, "or go with"),
        ("4m 5m r6p", 6, "or go with"),
        ("3 4 5 m r 6 7 p", 8, "or go with"),
        ('["J1","J1","J1"]', 2, "dragon .* 765z .* 1j"),
        ("m123 F123", 5, "wind .* 1234z .* 1f"),
        ("Ｊ１", 0, "dragon"),
        ("W1W2W3", 1, "wan"),
        ("[234p3][1111m]11z", 7, r"write \(1111m\)"),
        ("[234p4]", 5, "no suit"),
        ("[234p5]", 5, "no suit"),
        ("(1111p1)", 6, "no suit"),
        ("1²3m", 1, "not part of any tile"),
        ("١m", 0, "not part of any tile"),
        ("1m\0", 2, "not part of any tile"),
        ("1m\ud800", 2, "not part of any tile"),
        ("1m🀫", 2, "back of a tile"),
        ("1m\ufffd", 2, "encoding"),
        ("1m[123p", 2, "never closed"),
        ("123p]", 4, "closes no set"),
        ("[1111p)", 6, "expected"),
        ("[[123p]]", 1, "expected"),
        ("[23p1j=4p=1p]", 9, "expected"),
        ("[13p1j=]", 6, "followed by"),
        ("1j=4p", 2, "inside a set"),
        ("11z[124m]", 3, "not a chow"),
        ("22222448m123p678s", 4, "5 copies of 2m"),
        ("44405555m123p678s", 7, "5 copies of 5m"),
        ("[555p]55p", 7, "5 copies of 5p"),
        ("55p[555p]", 6, "5 copies of 5p"),
        ("1111111j[5p11j]", 12, "9 copies of 1j"),
        ("1f梅", 2, "2 copies of 1f"),
        ("\ufeff🀄\ufe0f １２ｔ", 6, "'ｔ'"),
    ],
)
def test_faults_are_explained_and_placed(text, position, message):
    with pytest.raises(HandError, match=message) as caught:
        Hand.parse(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.position == position
    assert read_hand(Hand, text) is None
    assert str(error).endswith(f"(at position {position})")


def _readings_by_definition(text):
    """The hand under each style that fits, for text made of 1, m, S, P and spaces."""
    for run in (r"(1(?: *1)*)( *m|[SP])", r"(m *|[SP])(1(?: *1)*)"):
        rest = re.sub(run, " ", text)
        if not set(rest) - set("SP "):
            runs = ["".join(pair) for pair in re.findall(run, text)]
            suited = "".join("1" * run.count("1") + run.strip("1 ").lower() for run in runs)
            yield f"{suited} {' '.join(rest)}"


def test_capitals_that_are_suits_or_honours_in_every_short_string():
    for chars in product("1mSP ", repeat=6):
        text = "".join(chars)
        readings = list(_readings_by_definition(text))
        outcome = _outcome(parse_slowly, text)
        if not readings or (len(readings) == 2 and "1" in text):
            assert isinstance(outcome, str), text
        elif isinstance(outcome, str):
            assert "copies" in outcome or ("a suit or" in outcome and re.search("1 +1", text)), text
        else:
            assert outcome == parse_slowly(readings[0]), text


def test_the_length_limit():
    assert Hand.parse("1m".ljust(MAX_TEXT_LENGTH)) == Hand("1m")
    with pytest.raises(HandError, match="at most 1000") as caught:
        Hand.parse("1m".ljust(MAX_TEXT_LENGTH + 1))
    assert caught.value.position == MAX_TEXT_LENGTH


@settings(derandomize=True, deadline=None)
@given(hands(), st.randoms(use_true_random=True))
def test_order_style_and_noise_make_no_difference(hand, random):
    suit_first = random.random() < 0.5

    def spell(tiles):
        words = [
            random.choice([tile.unicode() if tile < 43 else name, name])
            for tile in random.sample(tiles, len(tiles))
            for name in [str(tile)]
        ]
        return "".join(word[::-1] if suit_first else word for word in words)

    pieces = [spell([tile]) for tile in hand.tiles + hand.bonus]
    for meld in hand.melds:
        inside = spell(meld.tiles) + (f"={spell(meld.stands_for)}" if meld.stands_for else "")
        pieces.append(f"({inside})" if meld.concealed else f"[{inside}]")
    random.shuffle(pieces)
    text = ""
    for char in "".join(pieces):
        widen = char.isascii() and random.random() < 0.3
        text += chr(ord(char) + 0xFEE0) if widen else char
        text += random.choice(["", "", "", " ", ",", "\ufeff", "\ufe0e", "\u3000", "\xa0", "\t"])
    assert Hand.parse(text) == hand


def _outcome(parse, text):
    try:
        return parse(text)
    except HandError as error:
        return str(error)


def test_the_winning_tile_is_the_one_after_the_plus():
    assert winning_tile("23m11z＋1m[555p] 1f") == Tile("1m")
    assert winning_tile("123m11z") is None


def test_the_table_has_every_space_and_every_twin_of_an_ideograph():
    characters = {char for word in spellings.SYMBOLS for char in word}
    for code in [*range(0x3100), *range(0xF900, 0xFB00), *range(0xFF01, 0xFF5F)]:
        char = chr(code)
        if char.isspace():
            assert spellings.SYMBOLS[char][0] == spellings.Kind.GAP
        elif code >= 0x2F00 and not 0x3000 <= code < 0x3100:
            ordinary = unicodedata.normalize("NFKC", char)
            if ordinary in characters and ordinary != char:
                assert spellings.ORDINARY_FORMS[char] == ordinary


@pytest.mark.parametrize("language", names.LANGUAGES)
def test_every_name_reads_back(language):
    assert [Tile(names.tile_name(tile, language)) for tile in TILES] == list(TILES)
    for pair in product(TILES, repeat=2):
        assert read_tiles(names.tiles_text(pair, language)) == list(pair)
    hand = Hand("123m55z1j[23p1j=4p](1111z) 3f24a14g")
    assert Hand(hand_text(hand, language)) == hand


def test_a_hand_in_chinese():
    hand = Hand("123m5s6z[777z] 2f1g")
    assert hand_text(hand, "zh-Hant") == "一二三萬五條發[中中中] 蘭一人頭"
    assert hand_text(hand, "zh-Hans") == "一二三万五条发[中中中] 兰一人头"
