"""``--lang``: tiles, seats and items by their Chinese names. JSON stays as it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from mjfast.games.chinese import in_script
from mjfast.hand import hand_text
from mjfast.notation.names import LANGUAGES, tile_name, tiles_text
from mjfast.tiles import Tile

if TYPE_CHECKING:
    import argparse
    from collections.abc import Iterable

    from mjfast.analysis.readings import Reading
    from mjfast.hand import Hand
    from mjfast.scoring import ScoreItem
    from mjfast.scoring.result import GameItem


def add_language_option(parser: argparse.ArgumentParser) -> None:
    """Add ``--lang``, which is read in any letter case."""
    spellings = {language.lower(): language for language in LANGUAGES}
    parser.add_argument(
        "--lang",
        type=lambda text: spellings.get(text.lower().replace("_", "-"), text),
        choices=LANGUAGES,
        default=LANGUAGES[0],
        help="the names of tiles, seats and items; JSON does not change (default: en)",
    )


class Names(NamedTuple):
    """How one language writes things. Whatever it writes as tiles or a seat can be typed back."""

    language: str

    @property
    def in_english(self) -> bool:
        return self.language == LANGUAGES[0]

    def tile(self, tile: int) -> str:
        return tile_name(tile, self.language)

    def tiles(self, tiles: Iterable[int]) -> str:
        return tiles_text(tiles, self.language)

    def hand(self, hand: Hand) -> str:
        return hand_text(hand, self.language)

    def seat(self, seat: str) -> str:
        return seat if self.in_english else self.tile(Tile(seat))

    def item(self, item: ScoreItem | GameItem) -> str:
        return item.name if self.in_english else in_script(item.chinese, self.language)

    def key(self, item: ScoreItem | GameItem) -> str:
        """The name by which ``--item`` and ``--set`` take an item."""
        return item.key if self.in_english else self.item(item)

    def reading(self, reading: Reading) -> str:
        return " ".join(group._written(self.tiles) for group in reading.groups)
