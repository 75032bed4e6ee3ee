"""How tiles are written: as text, in frames and in pictures.

This package works on plain integers, so that `Tile`, `Meld` and `Hand` can all rest on it.
"""

from mjfast.notation.parser import parse, winning_tile
from mjfast.notation.scanner import fault_at
from mjfast.notation.sections import Placed, WrittenSet
from mjfast.notation.spellings import MAX_TEXT_LENGTH
from mjfast.notation.writing import format_tiles, unicode_tiles

__all__ = [
    "MAX_TEXT_LENGTH",
    "Placed",
    "WrittenSet",
    "fault_at",
    "format_tiles",
    "parse",
    "unicode_tiles",
    "winning_tile",
]
