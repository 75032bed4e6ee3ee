"""A game with its house rules: what every question is asked under."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from mjfast._single import Kernel
from mjfast._util.frozen import FrozenMap
from mjfast._util.quoting import quoted
from mjfast.errors import RulesError
from mjfast.games.definition import Game
from mjfast.games.options import changed_options, plain_options, resolve_options
from mjfast.games.walls import SHAPE_BITS, bonus_tiles_of, shapes_of, supply_of
from mjfast.tiles import FLY, KINDS, Tile

if TYPE_CHECKING:
    from typing_extensions import Self


class Rules(Kernel):
    """The data of a ``Ruleset``, without the methods that call the packages above."""

    __slots__ = (
        "__weakref__",
        "_game",
        "_hash",
        "_options",
        "bonus_tiles",
        "hand_size",
        "name",
        "options",
        "seats",
        "shapes",
        "supply",
        "width",
    )

    name: str
    options: Mapping[str, Any]
    hand_size: int
    width: int
    seats: tuple[str, ...]
    supply: tuple[int, ...]
    bonus_tiles: tuple[Tile, ...]
    shapes: tuple[str, ...]
    _game: Game
    _hash: int
    _options: dict[str, Any]  # What `options` shows, and quicker to copy.

    @classmethod
    def _resolve(
        cls,
        game: Game,
        house_rules: Mapping[str, object],
        before: dict[str, Any] | None = None,
        *,
        stored: bool = False,
    ) -> Self:
        options = resolve_options(game, house_rules, before, stored=stored)
        supply = supply_of(game, options)
        shapes = shapes_of(game, options, supply)
        width = KINDS + (supply[FLY] > 0)
        rules = super().__new__(
            cls,
            game.hand_size,
            bytes(supply),
            sum(SHAPE_BITS[shape] for shape in shapes),
            "quads" in (options.get("seven_pairs"), options.get("eight_pairs")),
            not options["fifth_copy"],
            bonus_tiles_of(options),
        )
        state = {
            "name": game.name,
            "options": FrozenMap(options),
            "hand_size": game.hand_size,
            "width": width,
            "seats": game.seats,
            "supply": tuple(supply[:width]),
            "bonus_tiles": bonus_tiles_of(options),
            "shapes": shapes,
            "_game": game,
            "_hash": hash((game.name, *options.values())),
            "_options": options,
        }
        for attribute, value in state.items():
            object.__setattr__(rules, attribute, value)
        return rules

    def to_dict(self) -> dict[str, Any]:
        """The name and options, ready for JSON. ``ruleset(**rules.to_dict())`` rebuilds them."""
        return {"name": self.name, "options": plain_options(self._game, self._options)}

    @property
    def _flies(self) -> int:
        return self.supply[FLY] if self.width > KINDS else 0

    def _shape_bit(self, shape: str) -> int:
        if not isinstance(shape, str) or shape not in self.shapes:
            raise RulesError(
                f"{quoted(shape)} is not a shape of these rules; they have {', '.join(self.shapes)}"
            )
        return SHAPE_BITS[shape]

    @property
    def _house_rules(self) -> dict[str, Any]:
        """The options that differ from the game's defaults."""
        return changed_options(self._game, self._options)

    def __repr__(self) -> str:
        changes = "".join(f", {option}={value!r}" for option, value in self._house_rules.items())
        return f"ruleset({self.name!r}{changes})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or (self.name == other.name and self._options == other._options)

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Ruleset is immutable; replace() returns a new one")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Ruleset is immutable; replace() returns a new one")
