"""A ruleset as the kernels of src/bots/ take it: the stakes, and the game's fitted networks."""

from __future__ import annotations

import json
from array import array
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, cast

from mjfast import _bots
from mjfast.hand import Hand
from mjfast.tiles import FLY

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from mjfast._table import CompiledRules
    from mjfast.rules import Ruleset

_NO_STAKE = 1e-9  # points: the worth of a win at a table where none pays
_MOST_SCALES = 10**6  # A larger stake changes no choice, and might not fit the kernel's floats.


@cache
def fitted(game: str) -> dict[str, list[float]]:
    """The numbers that bench/fit_expert.py and bench/fit_advice.py found for a game."""
    text = (files(__name__) / "weights" / f"{game}.json").read_text("ascii")
    numbers: dict[str, list[float]] = json.loads(text)
    return numbers


@lru_cache(maxsize=64)
def expert_for(compiled: CompiledRules) -> _bots.CompiledExpert:
    return compile_expert(compiled, fitted(compiled.rules.name))


def compile_expert(
    compiled: CompiledRules, weights: Mapping[str, Sequence[float]]
) -> _bots.CompiledExpert:
    rules = cast("Ruleset", compiled.rules)
    stakes = [_stakes(rules, rules.options["minimum"] + step) for step in range(_bots.FAN_STEPS)]
    # About what a modest win collects. With no stakes at all, it plays to win.
    scale = sum(plain for plain, _, _ in stakes[1]) * (len(rules.seats) - 1) // 2

    def scaled(points: int) -> float:
        return min(points, _MOST_SCALES * scale) / scale if scale else 0.5

    me, other = rules.seats[:2]
    kongs = [
        rules.settle_kong(kind, seat=me, discarder=other if kind == "exposed" else None)[me]
        for kind in ("exposed", "added", "concealed")
    ]
    return _bots.CompiledExpert(
        compiled,
        {name: array("f", weights[name]).tobytes() for name in _bots.NETWORKS},
        scale=float(scale or _NO_STAKE),
        stakes=[[list(map(scaled, role)) for role in roles] for roles in stakes],
        kongs=[scaled(points) if points else 0.0 for points in kongs],
        scoring_bonus=[_scoring_bonus(rules, seat) for seat in rules.seats],
    )


def _stakes(rules: Ruleset, fan: int) -> list[tuple[int, int, int]]:
    """What a loser pays for a self-draw, as the shooter and as a bystander.

    Each is given without the dealer, with the dealer, and for each hand of a streak.
    """
    dealer, other, loser = rules.seats[:3]

    def paid(winner: str, shooter: str | None, streak: int = 0) -> int:
        return -rules.settle_fan(fan, seat=winner, shooter=shooter, streak=streak)[loser]

    return [
        (
            paid(other, shot_other),
            due := paid(dealer, shot_dealer),
            paid(dealer, shot_dealer, 1) - due,
        )
        for shot_other, shot_dealer in ((None, None), (loser, loser), (dealer, other))
    ]


def _scoring_bonus(rules: Ruleset, seat: str) -> int:
    """A bit for each bonus tile that earns fan for that seat wind."""
    return sum(
        1 << tile - FLY - 1
        for tile in rules.bonus_tiles
        if rules.standing_fan(Hand(bonus=[tile]), seat=seat)
    )
