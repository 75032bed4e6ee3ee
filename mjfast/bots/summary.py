"""What a simulation counts, and the estimates that follow from it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

from mjfast._util.frozen import FrozenMap

if TYPE_CHECKING:
    from mjfast.rules import Ruleset
    from mjfast.table.results import Result

_Z = NormalDist().inv_cdf(0.975)

# Sums of integers, so the order in which hands are added cannot matter.
Tally = Counter[tuple[str, Any]]


@dataclass(frozen=True)
class Estimate:
    """A mean for each hand, with its 95% confidence interval and the ``total`` behind it.

    A mean over a single hand or wall has no interval, and then ``low`` and ``high`` are ``None``.
    """

    total: int
    mean: float
    low: float | None
    high: float | None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        return asdict(self)


@dataclass(frozen=True)
class Summary:
    """The outcome of a simulation.

    ``wins``, ``self_draws`` and ``draws`` are shares of the hands; ``seat_wins`` and
    ``seat_self_draws`` are the same by seat. ``fan`` is each capped value's share of the winning
    scores, and ``payments`` the mean gain of each seat.
    """

    rules: str
    hands: int
    seed: int
    wins: Estimate
    self_draws: Estimate
    draws: Estimate
    seat_wins: Mapping[str, Estimate]
    seat_self_draws: Mapping[str, Estimate]
    payments: Mapping[str, Estimate]
    fan: Mapping[int, Estimate]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        return {item.name: _plain(getattr(self, item.name)) for item in fields(self)}


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return value.to_dict() if isinstance(value, Estimate) else value


def tally_of(result: Result) -> Tally:
    """What one hand adds to a simulation."""
    tally = Tally([("hands", "drawn" if result.drawn else "won")])
    for win in result.wins:
        tally["wins", win.seat] += 1
        tally["self_draws", win.seat] += win.score.self_draw
        tally["fan", win.score.fan] += 1
    for seat, gain in result.payments.items():
        tally["gain", seat] = gain
        tally["squared gain", seat] = gain * gain
    return tally


def summarise(tally: Tally, rules: Ruleset, seed: int) -> Summary:
    """The estimates that follow from the sum of ``tally_of`` over some hands."""
    won, drawn, seats = tally["hands", "won"], tally["hands", "drawn"], rules.seats
    hands = won + drawn
    fan = {value: wins for (what, value), wins in tally.items() if what == "fan"}
    return Summary(
        rules=rules.name,
        hands=hands,
        seed=seed,
        wins=share(won, hands),
        self_draws=share(sum(tally["self_draws", seat] for seat in seats), hands),
        draws=share(drawn, hands),
        seat_wins=FrozenMap({seat: share(tally["wins", seat], hands) for seat in seats}),
        seat_self_draws=FrozenMap({s: share(tally["self_draws", s], hands) for s in seats}),
        payments=FrozenMap(
            {seat: mean(tally["gain", seat], tally["squared gain", seat], hands) for seat in seats}
        ),
        fan=FrozenMap({value: share(fan[value], sum(fan.values())) for value in sorted(fan)}),
    )


def share(count: int, trials: int) -> Estimate:
    """A proportion with Wilson's interval, which stays honest for rare events."""
    centre = (count + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * math.sqrt(count * (trials - count) / trials + _Z**2 / 4) / (trials + _Z**2)
    low = 0.0 if count == 0 else centre - margin
    high = 1.0 if count == trials else centre + margin
    return Estimate(count, count / trials, low, high)


def mean(total: int, squares: int, trials: int, hands_a_trial: int = 1) -> Estimate:
    """A mean for each hand, with the normal interval over independent trials."""
    hands = trials * hands_a_trial
    centre = total / hands
    if trials < 2:
        return Estimate(total, centre, None, None)
    # The root is taken in integers: under a high limit, a square is too large for a float.
    scale = 1 << 32
    spread = math.isqrt((trials * squares - total * total) * scale**2 // (trials - 1))
    margin = _Z * (spread / (scale * hands))
    return Estimate(total, centre, centre - margin, centre + margin)
