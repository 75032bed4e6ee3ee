"""What a cell of a sheet says: tiles, a seat, a switch or a number."""

import re
import unicodedata

from mjfast._util.quoting import one_line, quoted
from mjfast.cli.common import UsageError
from mjfast.cli.sheets.rows import key_of
from mjfast.errors import HandError
from mjfast.hand import Hand
from mjfast.melds import Meld
from mjfast.tiles import Tile

SELF_DRAWN = "self-drawn"  # what ``read_shooter`` gives where nobody shot

_SELF_DRAW_WORDS = ("自摸", "tsumo", "zimo", "self", "selfdraw", "selfdrawn")
_SWITCHES = {
    **dict.fromkeys(["true", "t", "yes", "y", "on", "1", "1.0", "是", "有", *"✓✔✅√☑"], True),
    **dict.fromkeys(["false", "f", "no", "n", "off", "0", "0.0", "否", *"✗✘❌☐"], False),
}
_WAYS_TO_WIN = {
    **dict.fromkeys(_SELF_DRAW_WORDS, True),
    **dict.fromkeys(["ron", "discard", "bydiscard", "放枪", "放铳", "放炮", "点炮"], False),
    **dict.fromkeys(["胡", "胡牌", "食胡", "榮和", "荣和"], False),
}
# As people, Python, pandas, R, SQL and Excel write a gap. None of these spells tiles.
_NOTHING = {"", "[]", "{}", "None", "none", "nan", "NaN", "<NA>", "NA", "N/A", "n/a", "#N/A"}
_NOTHING |= {"null", "NULL", "-", "--", "–", "—", "－", "無", "无"}
_WINDS = dict(zip("eswn東东南西北", "ESWNEESWN", strict=True))
_WIND = (
    r"(east|south|west|north|[eswn](?!\d)|[東东南西北]) ?"  # s2 is a tile
    r"(wind|seat|round|[風风]?[家位圈場场]?|[一二三四1-4]局?)"
)
# The words for a hand that nobody won, and for a sum.
_NO_HAND = {"流局", "荒牌", "荒庄", "臭庄", "黃庄", "黄庄", "和局", "合计", "总计", "小计"}
_NO_HAND |= {"draw", "drawn", "nowin", "total", "totals", "subtotal", "grandtotal", "sum"}
_NO_HAND |= {"平均", "average"}


def is_empty(cell: object) -> bool:
    return str(cell).strip() in _NOTHING


def says_no_hand(cell: object) -> bool:
    """Whether this marks a row that has no hand to answer."""
    return key_of(str(cell)) in _NO_HAND


def read_text(cell: object) -> str:
    """Tiles as text, which JSON may also give as a list of names or of counts."""
    if isinstance(cell, list) and len(cell) == 1:
        cell = cell[0]
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, list) and (kinds := set(map(type, cell))) in ({str}, {int}, set()):
        return str(Hand.from_counts(cell) if int in kinds else Hand.from_tiles(cell))
    raise HandError(f"expected tiles, not {'null' if cell is None else quoted(cell)}")


def read_tiles(cell: object) -> Hand:
    return Hand.parse(read_text(cell))


def read_tile(cell: object) -> Tile:
    return Tile(read_text(cell))


def read_winning_tile(cell: object) -> Tile | None:
    """A switch is no tile: it says whether the hand won, as ``check`` does."""
    return None if _folded(cell) in _SWITCHES and cell not in ("N", "F") else read_tile(cell)


def read_bonus(cell: object) -> tuple[Tile, ...]:
    if _folded(cell) in ("0", "0.0"):
        return ()
    if re.fullmatch(r"[\d.]+", _folded(cell)) or (hand := read_tiles(cell)).size:
        raise UsageError(f"expected bonus tiles by name, such as 26f or 蘭夏, not {quoted(cell)}")
    return hand.bonus


def read_melds(cell: object, brackets: str = "[]") -> tuple[Meld, ...]:
    """Declared sets. One that is written without its ``brackets`` gets them."""
    if isinstance(cell, list):
        return tuple(meld for part in cell for meld in read_melds(part, brackets))
    if isinstance(cell, dict) and isinstance(cell.get("meld"), str):  # from Meld.to_dict()
        cell = cell["meld"]
    if (text := _folded(cell)) in ("0", "0.0"):
        return ()
    text = re.sub(r"['\"]", "", read_text(cell))
    if re.fullmatch(r"\[[^][]*,[^][]*\]|\[\[.*\]\]", text):  # a list, as Python prints it
        text = text[1:-1]
    if not re.search(r"[][()（【｜|吃碰槓杠]", text):
        text = "".join(part.join(brackets) for part in re.split(r"[\s,;/，、]+", text) if part)
    if len(hand := Hand.parse(text)) or hand.bonus:
        raise UsageError(f"expected declared sets, such as [333p][456s], not {quoted(cell)}")
    return hand.melds


def read_concealed_kongs(cell: object) -> tuple[Meld, ...]:
    return read_melds(cell, "()")


def wind_of(cell: object) -> str | None:
    """The letter of a seat or a round, as in S, South 2, 南家, 南風圈, 南二局 or Mei (S)."""
    match = re.fullmatch(_WIND, re.sub(r"^[^(]*\((.+)\)$", r"\1", _folded(cell)))
    return match and _WINDS[match[1][0]]


def read_wind(cell: object) -> str:
    if (wind := wind_of(cell)) is None:
        raise UsageError(f"expected E, S, W or N, not {quoted(cell)}")
    return wind


def read_winds(cell: object) -> list[str]:
    """The seats of a list, however it was saved."""
    return list(map(read_wind, re.findall(r"[^\s,;、，'\"\[\]]+", str(cell))))


def read_shooter(cell: object) -> str:
    return SELF_DRAWN if key_of(str(cell)) in _SELF_DRAW_WORDS else read_wind(cell)


def is_switch(cell: object) -> bool:
    """Also for a cross or a ring, which ``read_switch`` refuses: yes to some and no to others."""
    word = _folded(cell)
    return (
        word in _SWITCHES or word in ("x", "×", "v", "o", "○", "ˇ") or key_of(word) in _WAYS_TO_WIN
    )


def read_switch(cell: object) -> bool:
    if (truth := _SWITCHES.get(_folded(cell))) is None:
        raise UsageError(f"expected true or false, not {quoted(cell)}")
    return truth


def read_self_draw(cell: object) -> bool:
    way = _WAYS_TO_WIN.get(key_of(str(cell)))
    return read_switch(cell) if way is None else way


def read_number(cell: object) -> int:
    """A whole number, which pandas writes as 2.0 in a column that has gaps."""
    if not (match := re.fullmatch(r"(\d{1,18})([.,]0{1,2})?(e\+00)?", _folded(cell))):
        raise UsageError(f"expected a whole number, not {quoted(cell)}")
    return int(match[1])


def read_word(cell: object) -> str:
    return _folded(cell)


def read_name(cell: object) -> str:
    return key_of(str(cell))


def read_extra(cell: object) -> list[tuple[str, int]]:
    """Fan by name, as in ``luck=1, 天聽=8``."""
    if isinstance(cell, dict):
        return [(one_line(name), read_number(fan)) for name, fan in cell.items()]
    pairs = [part.rpartition("=") for part in re.split("[,;，、]", str(cell))]
    if not all(name.strip() for name, _, _ in pairs):
        raise UsageError(f"expected NAME=FAN, not {quoted(cell)}")
    extra = [(one_line(name.strip()), read_number(fan)) for name, _, fan in pairs]
    if len(dict(extra)) < len(extra):
        raise UsageError(f"{quoted(cell)} names one item twice")
    return extra


def _folded(cell: object) -> str:
    return unicodedata.normalize("NFKC", str(cell)).casefold().strip().rstrip("\ufe0f")
