"""What the payment calls return, besides plain ``{seat: points}``."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from mjfast._util.plain import Plain
from mjfast.tiles import Tile


@dataclass(frozen=True)
class Payout(Plain):
    """One instant payout for bonus tiles.

    ``key`` is ``"bite"``, ``"flower_bite"``, ``"all_animals"`` or ``"bonus_set"``. ``tiles``
    earned it, and ``payments`` has what each seat gains or loses.
    """

    key: str
    tiles: tuple[Tile, ...]
    payments: Mapping[str, int]


@dataclass(frozen=True)
class Liability(Plain):
    """The seat that pays for all, and why.

    ``reason`` is ``"third_dragon"``, ``"fourth_wind"``, ``"shown_limit"``, ``"full_flush"`` or
    ``"all_terminals"`` for the winning tile itself, ``"fresh_tile"`` for a new kind at the end of
    the wall, or ``"fed"`` for a pung fed earlier in the hand.
    """

    seat: str
    reason: str


@dataclass(frozen=True)
class Miscount(Plain):
    """The penalty for a hand with ``surplus`` tiles too many (negative: too few)."""

    surplus: int
    may_win: bool
    collects_for_kongs: bool
