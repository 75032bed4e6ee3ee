"""One player against another, with the luck of walls and seats taken out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from mjfast._util.arguments import whole_number
from mjfast.bots.players import RandomPlayer
from mjfast.bots.simulation import Deals, Seated, add_up, check_player
from mjfast.bots.summary import Estimate, Tally, mean, share
from mjfast.table.arguments import read_play

if TYPE_CHECKING:
    from mjfast.rules import Ruleset
    from mjfast.table.seeds import Seed


@dataclass(frozen=True)
class Comparison:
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

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        return asdict(self)


def compare(
    rules: Ruleset,
    player: Seated,
    against: Seated = "simple",
    walls: int = 1000,
    seed: Seed | None = None,
    processes: int = 1,
    *,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Play each wall once with ``player`` in each seat, and ``against`` in all the others.

    A player compared with itself gains exactly 0. Players, exceptions, ``seed`` and ``processes``
    are as in ``simulate``, except that a ``RandomPlayer`` is seeded by its wall and seat, as
    ``"random"`` is. ``progress`` is called with the number of walls played since its last call.
    """
    read_play(rules)
    walls, processes = whole_number("walls", walls, 1), whole_number("processes", processes, 1)
    check_player(player, "the player", processes)
    check_player(against, "the opponent", processes)
    player, against = ("random" if type(who) is RandomPlayer else who for who in (player, against))
    deals = Deals.from_seed(rules, seed)
    tally = add_up(_Rotation(deals, player, against), walls, processes, progress)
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


@dataclass(frozen=True)
class _Rotation:
    deals: Deals
    player: Seated
    against: Seated

    def play(self, number: int) -> Tally:
        seats = self.deals.rules.seats
        sums = {"gain": 0, "wins": 0, "shots": 0}
        result = None
        for seat in seats:
            # With one player on both sides every seating is the same, so it is played once.
            if result is None or self.player != self.against:
                players = {**dict.fromkeys(seats, self.against), seat: self.player}
                place = f"with the player in seat {seat}, {self.place(number)}"
                result = self.deals.play(number, players, place).result
                assert result is not None
            sums["gain"] += result.payments[seat]
            sums["wins"] += any(win.seat == seat for win in result.wins)
            sums["shots"] += result.shooter == seat
        tally = Tally()
        for what, total in sums.items():
            tally["sum", what], tally["squares", what] = total, total * total
        return tally

    def place(self, number: int) -> str:
        return self.deals.place(number)


def _share_of_hands(total: int, squares: int, walls: int, seats: int) -> Estimate:
    if total in (0, walls * seats):
        # No spread was seen, which is not to say that there is none.
        bounds = share(total // seats, walls)
        return Estimate(total, bounds.mean, bounds.low, bounds.high)
    estimate = mean(total, squares, walls, seats)
    if estimate.low is None or estimate.high is None:
        return estimate
    return Estimate(total, estimate.mean, max(estimate.low, 0.0), min(estimate.high, 1.0))
