"""One player against another, with the luck of walls and seats taken out."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from mjfast._util.arguments import whole_number
from mjfast._util.plain import Plain
from mjfast.bots.deals import Deals, Seated, read_player
from mjfast.bots.players import RandomPlayer
from mjfast.bots.summary import Estimate, Tally, add_gains, mean, share
from mjfast.bots.workers import share_out
from mjfast.rules import Ruleset
from mjfast.table.arguments import read_play
from mjfast.table.runs import Outcome
from mjfast.table.seeds import Seed

# What one hand adds to the sums of the player in a seat.
_MEASURES: dict[str, Callable[[Outcome, int], int]] = {
    "gain": lambda hand, seat: hand.payments[seat],
    "wins": lambda hand, seat: seat in hand.winners,
    "shots": lambda hand, seat: hand.shooter == seat,
}


@dataclass(frozen=True)
class Comparison(Plain):
    """How a player did over ``hands`` hands: each of ``walls`` walls, once in each seat.

    ``gain`` is its points a hand, ``wins`` the share of the hands that it won, and ``shots`` the
    share in which it gave another seat the winning tile. The hands of one wall are not
    independent, so the intervals are over walls.
    """

    rules: str
    walls: int
    hands: int
    seed: int
    gain: Estimate
    wins: Estimate
    shots: Estimate


def compare(
    rules: Ruleset,
    player: Seated,
    against: Seated = "simple",
    walls: int = 1000,
    seed: Seed | None = None,
    processes: int = 1,
    *,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Play each wall once with ``player`` in each seat, and ``against`` in all the others.

    A player compared with itself gains exactly 0. Players, exceptions, ``seed``, ``processes`` and
    ``executor`` are as in ``simulate``, except that a ``RandomPlayer`` is seeded by its wall and
    seat, as ``"random"`` is. ``progress`` is called with the number of walls played since its last
    call.
    """
    read_play(rules)
    walls = whole_number("walls", walls, 1)
    player, against = (
        "random" if type(who) is RandomPlayer else read_player(who) for who in (player, against)
    )
    deals, tally = Deals.from_seed(rules, seed), Tally()
    task, compiled = partial(_play, deals, player, against), deals.is_compiled([player, against])

    def collect(numbers: range, more: Tally) -> None:
        tally.update(more)

    share_out(task, walls, collect, compiled, processes, executor, progress)
    seats = len(rules.seats)
    return Comparison(
        rules=rules.name,
        walls=walls,
        hands=walls * seats,
        seed=deals.seed,
        gain=mean(tally["sum", "gain"], tally["squares", "gain"], walls, seats),
        wins=_share_of_hands(tally["sum", "wins"], tally["squares", "wins"], walls, seats),
        shots=_share_of_hands(tally["sum", "shots"], tally["squares", "shots"], walls, seats),
    )


def _play(deals: Deals, player: Seated, against: Seated, numbers: range) -> Tally:
    seats, tally = deals.rules.seats, Tally()
    # Players in Python go a wall at a time, so that a failure is that of the first wall to fail.
    step = len(numbers) if deals.is_compiled([player, against]) else 1
    for first in range(0, len(numbers), step):
        seatings: list[list[Outcome]] = []
        for seat in seats:
            # With one player on both sides every seating is the same, so it is played once.
            if not seatings or player != against:
                players = [player if one == seat else against for one in seats]
                where = f"with the player in seat {seat}, "
                outcomes = deals.play(numbers[first : first + step], players, where=where)
            seatings.append(outcomes)
        walls = list(zip(*seatings, strict=True))
        for what, measure in _MEASURES.items():
            add_gains(tally, what, [sum(map(measure, wall, range(len(seats)))) for wall in walls])
    return tally


def _share_of_hands(total: int, squares: int, walls: int, seats: int) -> Estimate:
    if total in (0, walls * seats):
        # No spread was seen, which is not to say that there is none.
        bounds = share(total // seats, walls)
        return Estimate(total, bounds.mean, bounds.low, bounds.high)
    estimate = mean(total, squares, walls, seats)
    if estimate.low is None or estimate.high is None:
        return estimate
    return Estimate(total, estimate.mean, max(estimate.low, 0.0), min(estimate.high, 1.0))
