"""What a win of some fan is worth to one seat, and what it costs when another seat makes it."""

from __future__ import annotations

from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from mjfast.rules import Ruleset


class Stakes(NamedTuple):
    """A seat's gains from one win, by how the winning tile came."""

    self_drawn: float
    from_me: float
    from_another: float


@lru_cache(maxsize=4096)
def stakes(rules: Ruleset, me: str, winner: str, fan: int, streak: int) -> Stakes:
    """The gains of ``me`` when ``winner`` wins with ``fan``, or else the minimum."""
    fan = max(fan, rules.options["minimum"])

    def gain(shooter: str | None) -> float:
        return float(rules.settle_fan(fan, seat=winner, shooter=shooter, streak=streak)[me])

    others = [seat for seat in rules.seats if seat not in (me, winner)]
    return Stakes(gain(None), 0.0 if me == winner else gain(me), fmean(map(gain, others)))


@lru_cache(maxsize=1024)
def own_win(rules: Ruleset, me: str, fan: int, streak: int) -> tuple[float, float]:
    """The gain on average, the tile being as likely to come from any seat; and if self-drawn."""
    self_drawn, _, from_another = stakes(rules, me, me, fan, streak)
    return fmean([self_drawn] + [from_another] * (len(rules.seats) - 1)), self_drawn


@lru_cache(maxsize=256)
def kong_gain(rules: Ruleset, me: str, kind: str) -> float:
    """What a kong of that kind pays at once."""
    discarder = next(seat for seat in rules.seats if seat != me) if kind == "exposed" else None
    return float(rules.settle_kong(kind, seat=me, discarder=discarder)[me])
