"""The numbering of the tiles, and every way of writing one.

`SYMBOLS` and `ORDINARY_FORMS` drive both parsers: the compiled one, and the one that explains.
"""

from enum import IntEnum

SUIT_SIZES = {"m": 9, "p": 9, "s": 9, "z": 7, "j": 1, "f": 8, "a": 4, "g": 4}
NUMBERED_SUITS = "mps"
RED_FIVE = 0
MAX_TEXT_LENGTH = 1000

NAMES = tuple(f"{rank}{suit}" for suit, size in SUIT_SIZES.items() for rank in range(1, size + 1))
NUMBERS = {name: number for number, name in enumerate(NAMES)}
FIRST_BONUS = NUMBERS["1f"]

# The tile of each written rank, suit by suit.
TILES_BY_SUIT = {
    suit: {rank: NUMBERS[f"{rank}{suit}"] for rank in range(1, size + 1)}
    | ({RED_FIVE: NUMBERS[f"5{suit}"]} if suit in NUMBERED_SUITS else {})
    for suit, size in SUIT_SIZES.items()
}


def _unicode_block() -> dict[int, str]:
    # Unicode runs the dragons backwards, and puts bamboo before both dots and chrysanthemum.
    names = ["1z", "2z", "3z", "4z", "7z", "6z", "5z"]
    names += [f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)]
    names += ["1f", "2f", "4f", "3f", "5f", "6f", "7f", "8f", "1j"]
    return {NUMBERS[name]: chr(code) for code, name in enumerate(names, 0x1F000)}


UNICODE_TILES = _unicode_block()

_WORDS_BY_TILE = {
    "1z": "E 東 东 東風 东风",
    "2z": "南 南風 南风",
    "3z": "W 西 西風 西风",
    "4z": "N 北 北風 北风",
    "5z": "白 白板",
    "6z": "發 发 発 發財 发财 青發 青发 綠發 绿发 緑発 緑發",
    "7z": "C 中 紅中 红中",
    "1j": "* 飛 飞 百搭 鬼 鬼牌 癩子 癞子 賴子 赖子",
    "1f": "梅",
    "2f": "蘭 兰",
    "3f": "菊",
    "4f": "竹",
    "5f": "春",
    "6f": "夏",
    "7f": "秋",
    "8f": "冬",
    "1a": "貓 猫",
    "2a": "鼠 老鼠",
    "3a": "雞 鸡 鷄 鶏 公雞 公鸡",
    "4a": "蜈蚣",
}

# Words of one or two characters that are a whole tile.
TILE_WORDS = {
    word: NUMBERS[name] for name, words in _WORDS_BY_TILE.items() for word in words.split()
} | {glyph: number for number, glyph in UNICODE_TILES.items()}

_WORDS_BY_SUIT = {
    "m": "m M 萬 万 萬子 万子",
    "p": "p 筒 餅 饼 筒子 餅子 饼子",
    "s": "s 條 条 索 條子 条子 索子",
    "z": "z Z",
    "j": "j J",
    "f": "f",
    "a": "a A",
    "g": "g G 人頭 人头",
}
SUIT_WORDS = {word: suit for suit, words in _WORDS_BY_SUIT.items() for word in words.split()}

# These capitals are a suit where they touch their digits, and this honour where they do not.
SUIT_OR_HONOUR = {"S": NUMBERS["2z"], "P": NUMBERS["5z"], "F": NUMBERS["6z"]}
HONOUR_NAMES = {"S": "South", "P": "White", "F": "Green"}

# Suits that are read only after their digits, and why.
NEVER_FIRST = {
    "F": "is a wind (feng) to some and a flower to others; write 1234z for winds, 1f for a flower",
    "J": "is a dragon (jian) to some and a Fly to others; write 765z for J1 to J3, 1j for a Fly",
}

DIGITS = {str(rank): rank for rank in range(10)}
NUMERALS = {
    numeral: rank
    for numerals in ("一二三四五六七八九", "壹貳參肆伍陸柒捌玖", "壹贰叁肆伍陆柒捌玖", "壱弐参")
    for rank, numeral in enumerate(numerals, 1)
}

# What a word such as 碰 says of the tiles after it.
LABELS = ("chow", "pung", "kong", "concealed kong", "bonus")
_WORDS_BY_LABEL = (
    "吃",
    "碰",
    "槓 杠 明槓 明杠 加槓 加杠",
    "暗槓 暗杠",
    "花 花牌",
)


class Kind(IntEnum):
    """The part that a symbol plays. src/hands/spelling.pxd has the same names and numbers."""

    INVISIBLE = 1
    GAP = 2
    DIGIT = 3
    NUMERAL = 4
    SUIT = 5
    SUIT_OR_HONOUR = 6
    RED_MARK = 7
    TILE = 8
    OPENER = 9
    CLOSER = 10
    EQUALS = 11
    PLUS = 12
    BAR = 13
    LABEL = 14
    COLON = 15
    QUOTE = 16


SUITS = tuple(SUIT_SIZES)

_GAPS = ",、､ \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
_GAPS += "".join(map(chr, range(0x2000, 0x200B)))
# Byte-order mark, variation selectors, and the zero-width and direction marks of pasted text.
_INVISIBLE = [0xFEFF, 0x2060, *range(0x200B, 0x2010), *range(0x202A, 0x202F)]
_INVISIBLE += [*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]

# Every word of one or two characters, with its rank, suit, tile or label as a number.
# A bracket's number says whether its set is concealed.
SYMBOLS: dict[str, tuple[Kind, int]] = {
    **dict.fromkeys(map(chr, _INVISIBLE), (Kind.INVISIBLE, 0)),
    **dict.fromkeys(_GAPS, (Kind.GAP, 0)),
    **{word: (Kind.DIGIT, rank) for word, rank in DIGITS.items()},
    **{word: (Kind.NUMERAL, rank) for word, rank in NUMERALS.items()},
    **{word: (Kind.SUIT, SUITS.index(suit)) for word, suit in SUIT_WORDS.items()},
    **{word: (Kind.SUIT_OR_HONOUR, SUITS.index(word.lower())) for word in SUIT_OR_HONOUR},
    **{word: (Kind.TILE, tile) for word, tile in TILE_WORDS.items()},
    **{
        word: (Kind.LABEL, label)
        for label, words in enumerate(_WORDS_BY_LABEL)
        for word in words.split()
    },
    "r": (Kind.RED_MARK, 0),
    "[": (Kind.OPENER, 0),
    "]": (Kind.CLOSER, 0),
    "(": (Kind.OPENER, 1),
    ")": (Kind.CLOSER, 1),
    "=": (Kind.EQUALS, 0),
    "+": (Kind.PLUS, 0),
    "|": (Kind.BAR, 0),
    ":": (Kind.COLON, 0),
    '"': (Kind.QUOTE, 0),
    "'": (Kind.QUOTE, 0),
}

# Full-width ASCII, lookalikes, and the twins of ideographs that text copied from a PDF holds.
# Normalising everything would turn circled digits into plain ones.
ORDINARY_FORMS = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | dict(
    zip(
        "【】\uf90e\uf91f\uf934\uf93d\uf963\uf96a\uf96b\uf9d1\uf9d3\ufa44"
        "\u2f00\u2f06\u2f08\u2f0b\u2f26\u2f69\u2f75\u2f7c\u2fb5\u2fb6\u2fc1\u2fcf",
        "[]癩蘭老綠北索參六陸梅一二人八子白竹老風飛鬼鼠",
        strict=True,
    )
)

_REFUSALS = {
    "tT": "means dots (tong) to some and bamboo (tiao) to others; write p for dots, s for bamboo",
    "bB": "means dots (bing) to some and bamboo to others; write p for dots, s for bamboo",
    "①②③④⑤⑥⑦⑧⑨": "means dots to some and another suit to others; write a suit, as in 123p",
    "c": "means characters, circles or Red to different people; write m, p or C",
    "w": "means characters (wan), West or White to different people; write m, W or P",
    "dD": "means dots to some and dragons to others; write p for dots, 567z for dragons",
    "hH": "means honours to some and flowers (hua) to others; write z for honours, f for flowers",
    "R": "means Red to some and a red five to others; write 7z for Red, 0p or 5pr for a red five",
    "en": "is not a tile; the winds are the capitals E S W N",
    "-~": "is not read, as it may mean a range; write every tile, as in 123m",
    "\U0001f02b": "is the back of a tile, which could be any tile",
    "\ufffd": "stands for a character that was lost; check the encoding of the text",
}
REFUSALS = {char: reason for chars, reason in _REFUSALS.items() for char in chars}
