"""Tiles in a reader's own language. Whatever is written here reads back."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from mjfast.notation.spellings import NAMES
from mjfast.notation.writing import format_tiles


def _names(suits: str, between: str, face: str) -> list[tuple[str, str]]:
    """Each tile as its own word, and the suit that follows a run of such words."""
    numerals = "一二三四五六七八九"
    return [
        *((numeral, suit) for suit in suits for numeral in numerals),
        *((word, "") for word in [*between, "蜈蚣"]),
        *((numeral, face) for numeral in numerals[:4]),
    ]


_CHINESE = {
    "zh-Hant": _names("萬筒條", "東南西北白發中飛梅蘭菊竹春夏秋冬貓鼠雞", "人頭"),
    "zh-Hans": _names("万筒条", "东南西北白发中飞梅兰菊竹春夏秋冬猫鼠鸡", "人头"),
}
LANGUAGES = ("en", *_CHINESE)


def tile_name(tile: int, language: str) -> str:
    """Return `5p` in English, and 五筒 in Chinese."""
    return NAMES[tile] if language == "en" else "".join(_CHINESE[language][tile])


def tiles_text(tiles: Iterable[int], language: str) -> str:
    """Return the tiles in the order given, with one suit after each run: 一二三萬東東."""
    if language == "en":
        return format_tiles(tiles)
    runs = groupby((_CHINESE[language][tile] for tile in tiles), key=lambda name: name[1])
    return "".join("".join(word for word, _ in run) + suit for suit, run in runs)
