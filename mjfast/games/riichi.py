"""Riichi, for its shapes alone: it is here to be checked against other libraries."""

from mjfast.games import shared
from mjfast.games.definition import Game

RIICHI = Game(
    name="riichi",
    hand_size=14,
    shapes=("standard", "seven_pairs", "thirteen_wonders"),
    house_rules={**shared.fourteen_tile_shapes(seven_pairs="distinct"), **shared.wall(flies=0)},
)
