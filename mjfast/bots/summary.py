"""What a simulation counts, and the estimates that follow from it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import mul
from statistics import NormalDist
from typing import Any

from mjfast._util.frozen import FrozenMap
from mjfast._util.plain import Plain
from mjfast.rules import Ruleset
from mjfast.table.runs import Outcome

_Z = NormalDist().inv_cdf(0.975)

# Sums of integers, so the order in which hands are added cannot matter.
Tally = Counter[tuple[str, Any]]


@dataclass(frozen=True)
class Estimate(Plain):
    """A mean for each hand, with its 95% confidence interval and the ``total`` behind it.

    A mean over a single hand or wall has no interval, and then ``low`` and ``high`` are ``None``.
    """

    total: int
    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Summary(Plain):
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


def tally_of(outcomes: Sequence[Outcome]) -> Tally:
    """What some hands add to a simulation. Seats are numbered from East."""
    tally = Tally(("hands", "won" if hand.winners else "drawn") for hand in outcomes)
    tally.update(("wins", seat) for hand in outcomes for seat in hand.winners)
    tally.update(("self_draws", hand.winners[0]) for hand in outcomes if hand.self_draw)
    tally.update(("fan", fan) for hand in outcomes for fan in hand.fan)
    for seat, gains in enumerate(zip(*[hand.payments for hand in outcomes], strict=True)):
        add_gains(tally, seat, gains)
    return tally


def add_gains(tally: Tally, key: object, gains: Sequence[int]) -> None:
    """Add the sums that a mean and its interval need."""
    tally["sum", key] += sum(gains)
    tally["squares", key] += sum(map(mul, gains, gains))


def summarise(tally: Tally, rules: Ruleset, seed: int) -> Summary:
    """The estimates that follow from the sum of ``tally_of`` over some hands."""
    won, drawn = tally["hands", "won"], tally["hands", "drawn"]
    hands, seats = won + drawn, dict(enumerate(rules.seats))
    fan = {value: wins for (what, value), wins in tally.items() if what == "fan"}

    def by_seat(estimate: Callable[[int], Estimate]) -> Mapping[str, Estimate]:
        return FrozenMap({name: estimate(seat) for seat, name in seats.items()})

    return Summary(
        rules=rules.name,
        hands=hands,
        seed=seed,
        wins=share(won, hands),
        self_draws=share(sum(tally["self_draws", seat] for seat in seats), hands),
        draws=share(drawn, hands),
        seat_wins=by_seat(lambda seat: share(tally["wins", seat], hands)),
        seat_self_draws=by_seat(lambda seat: share(tally["self_draws", seat], hands)),
        payments=by_seat(lambda seat: mean(tally["sum", seat], tally["squares", seat], hands)),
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
