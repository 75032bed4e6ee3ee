"""What the tests and the fuzzer ask of any text, and the pieces that they build text from."""

from mjfast import Hand, HandError, Hands, Meld, Tile, format_batch
from mjfast._hands import read_hand
from mjfast.hand import hand_text, parse_slowly
from mjfast.notation import spellings

VISIBLE_WORDS = [
    word for word, (kind, _) in spellings.SYMBOLS.items() if kind > spellings.Kind.SUIT
]
# Whole runs and sets come often, as text made of lone characters is seldom a hand.
PIECES = [
    *'0123456789mpszjfag[]()=r ,SPF+|"',
    *["123m", "456p", "789s", "11z", "5p", "1j", "1f", "m123", "p55", "S12", "34P", " "] * 4,
    *["[123p]", "[555z]", "(1111z)", "[23p1j=4p]", "[5p11j]", "[13s*]", "[p123]", "+1m"] * 2,
    *["[234p3]", "[PPP,1]", "[9999s5]", "[8888s]", "5mr", "J1", "F2"],
    *["｜吃", "｜碰", "中中中", "東東東東", "一二三萬", '["1m"', '"5pr"', '"S"]'] * 2,
    *VISIBLE_WORDS[::2],
    *"萬筒條子風一二五九１５ｐＳ［】\uf963\ufeff\ufe0f\U000e0100\u3000\n\0\ud800tb①",
]


def outcome(read, text):
    """What `read` makes of the text: a value, or a HandError that points into the text."""
    try:
        return read(text)
    except HandError as error:
        fault = error
    assert 0 <= fault.position <= max(len(text) - 1, 0), (text, fault)
    assert str(fault).isprintable(), text
    return fault


def parsers_agree(text):
    """The compiled parser takes just what the explaining one does. Returns the hand or None."""
    hand, slow = read_hand(Hand, text), outcome(parse_slowly, text)
    assert hand == (None if isinstance(slow, HandError) else slow), (text, slow)
    return hand


def check(text):
    """Every route to the notation says the same of the text."""
    hand = parsers_agree(text)
    column = Hands(["1m", text], errors="mask")
    tile, meld = outcome(Tile, text), outcome(Meld.parse, text)
    if hand is None:
        assert isinstance(tile, HandError), text
        assert isinstance(meld, HandError), text
        assert str(column.errors[1]) == f"row 1: {outcome(Hand.parse, text)}", text
        return
    assert column[1] == hand, text
    assert format_batch(column)[1] == str(hand), text
    assert Hand(str(hand)) == Hand(hand.unicode()) == Hand(hand_text(hand, "zh-Hant")) == hand
    assert isinstance(tile, HandError) or Hand.from_tiles([tile]) == hand, text
    assert isinstance(meld, HandError) or Hand("", [meld]) == hand, text
