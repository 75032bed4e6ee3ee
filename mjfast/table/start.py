"""What is fixed before the first tile is dealt, and how it moves on to the next hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from mjfast._util.arguments import read_flag, whole_number
from mjfast._util.limits import MOST_STREAK
from mjfast.games import Play, play_of
from mjfast.scoring.seats import DEALER, read_seat
from mjfast.table import seeds
from mjfast.table.arguments import read_dice, read_play
from mjfast.table.wall import build_wall, door_of, read_wall, throw_for_dealer
from mjfast.tiles import Tile, TileLike

if TYPE_CHECKING:
    from mjfast.rules import Ruleset
    from mjfast.table.results import Result

# A hand is ruled on as it was in the saved format of this number. In format 1, a Taiwanese kong
# ended only its owner's first turn, and a kind of which the winner held all four was no wait.
RULINGS = 2


class Rotation(NamedTuple):
    """Where a hand comes in a game."""

    round: str
    streak: int
    dealer: int
    first_dealer: int


@dataclass(frozen=True, repr=False)
class Start:
    """With the moves, this is the whole of a hand."""

    rules: Ruleset
    wall: tuple[Tile, ...]
    dice: tuple[int, ...]
    rotation: Rotation
    ask_everyone: bool
    next_seed: int | None
    rulings: int = RULINGS
    door: str = DEALER


def read_rotation(
    rules: Ruleset, round: str, streak: int, dealer: int, first_dealer: int
) -> Rotation:
    """The checked round wind, streak and players."""
    last_player = len(rules.seats) - 1
    return Rotation(
        read_seat(rules, round, "round"),
        whole_number("streak", streak, 0, MOST_STREAK),
        whole_number("dealer", dealer, 0, last_player),
        whole_number("first_dealer", first_dealer, 0, last_player),
    )


def prepare(
    rules: Ruleset,
    seed: seeds.Seed | None,
    wall: Iterable[TileLike] | None,
    dice: Sequence[int] | None,
    round: str,
    streak: int,
    dealer: int | None,
    first_dealer: int | None,
    ask_everyone: bool,
) -> Start:
    """Check the arguments of a new table, and build its wall if none is given."""
    play = read_play(rules)
    ask_everyone = read_flag(ask_everyone, "ask_everyone")
    # An unseeded hand passes nothing on, so that its saved form cannot foretell the next wall.
    next_seed = None
    if wall is None:
        if dice is not None:
            raise ValueError("dice go with a given wall; a shuffled one has its own")
        number = seeds.read_seed(seed)
        tiles, thrown = build_wall(rules, number)
        if seed is not None:
            next_seed = seeds.derive(number, "next hand")
        if dealer is None and play.dice_choose_dealer:
            dealer = throw_for_dealer(rules, number)
    elif seed is None:
        tiles, thrown = read_wall(rules, wall), () if dice is None else read_dice(play, dice)
    else:
        raise ValueError("give a seed or a wall, not both")
    dealer = 0 if dealer is None else dealer
    first_dealer = dealer if first_dealer is None else first_dealer
    rotation = read_rotation(rules, round, streak, dealer, first_dealer)
    door = door_of(rules, thrown)
    return Start(rules, tiles, thrown, rotation, ask_everyone, next_seed, door=door)


def next_rotation(start: Start, result: Result) -> Rotation:
    """The round wind, streak and dealer after this result."""
    play, seats, now = play_of(start.rules), start.rules.seats, start.rotation
    steps = _seats_to_next_dealer(play, seats, result)
    if not steps:
        return now._replace(streak=min(now.streak + 1, MOST_STREAK))
    dealer = (now.dealer + steps) % len(seats)
    wind = seats.index(now.round) + (play.round_wind_moves and dealer == now.first_dealer)
    return Rotation(seats[wind % len(seats)], 0, dealer, now.first_dealer)


def _seats_to_next_dealer(play: Play, seats: tuple[str, ...], result: Result) -> int:
    winners = [seats.index(win.seat) for win in result.wins]
    if not winners:
        return any(entry.key in play.payments_that_pass_a_drawn_deal for entry in result.ledger)
    if play.next_dealer == "rotate":
        return 1
    if 0 in winners:
        return 0
    return winners[0] if play.next_dealer == "winner" else 1
