"""Checking what a caller says of a win and of the players."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from typing import TYPE_CHECKING, TypeAlias

from mjfast._util.arguments import read_flag
from mjfast._util.limits import MOST_TILES_GIVEN
from mjfast._util.quoting import quoted
from mjfast.analysis import admission
from mjfast.errors import HandError, ScoreError
from mjfast.games import play_of
from mjfast.hand import Hand
from mjfast.scoring import calls
from mjfast.scoring.circumstances import read_count
from mjfast.scoring.result import Score
from mjfast.scoring.scorer import scorer_for
from mjfast.scoring.seats import DEALER, opponents, read_opponent, read_seat
from mjfast.tiles import Tile, TileLike, read_tiles

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from typing_extensions import TypeIs

    from mjfast.games.rules import Rules
    from mjfast.hand import HandLike

BonusTiles: TypeAlias = "Hand | str | Iterable[TileLike]"

_STATED_WITHOUT_A_SHAPE = ("seat", "round", "door", "robbed_flower", "first_turn")


def check_win(rules: Rules, score: Score) -> None:
    """Raise unless ``score`` is a win under these rules."""
    if not isinstance(score, Score):
        raise TypeError(f"expected a Score, as score() returns, not {type(score).__name__}")
    if score.rules != rules.name:
        raise ScoreError(f"this is a {score.rules} score, so {rules.name} cannot settle it")
    # The score of a hand that was saved as version 1 rests on its ruling on waits.
    if not (
        getattr(score, "_scorer", None) is scorer_for(rules)
        or _scores_alike(rules, score)
        or _scores_alike(rules, score, uncorrected=True)
    ):
        raise ScoreError(
            "this score was made under other house rules; score the hand with those that settle it"
        )
    if score.win is not None:
        check_minimum(rules, score.fan)


def check_minimum(rules: Rules, fan: int) -> None:
    if fan < (minimum := rules.options["minimum"]):
        raise ScoreError(f"{fan} fan is under the minimum of {minimum}, so nobody pays")


def _scores_alike(rules: Rules, score: Score, *, uncorrected: bool = False) -> bool:
    """A score names its game but not its house rules, and stakes may differ where fan do not."""
    streak, extra = score.streak, score.extra
    try:
        if score.win is None:
            stated = {name: getattr(score, name) for name in _STATED_WITHOUT_A_SHAPE}
            own = calls.score_instant(rules, score.hand, streak=streak, extra=extra, **stated)
        else:
            own = calls.score(
                rules,
                score.hand,
                score.win,
                vars(score),
                streak=streak,
                extra=extra,
                uncorrected=uncorrected,
            )
    except (HandError, ScoreError):
        return False
    return (own.fan, own.limit_hands) == (score.fan, score.limit_hands)


def read_shooter(rules: Rules, score: Score, shooter: str | None) -> str | None:
    """The shooter, whom every win has but a self-draw."""
    if score.self_draw:
        if shooter is not None:
            raise ScoreError(f"a self-draw has no shooter, but {quoted(shooter)} was given")
        return None
    possible = possible_shooters(rules, score)
    seats = possible[0] if len(possible) == 1 else "one of " + ", ".join(possible)
    if shooter is None:
        raise ScoreError(f"this win is not a self-draw, so it needs a shooter: {seats}")
    shooter = read_opponent(rules, shooter, "shooter", of=score.seat)
    if shooter not in possible:
        raise ScoreError(
            f"first_turn conflicts with the shooter {shooter}: in {rules.name}, "
            f"{score.seat} has a first-turn win only on the first discard of {seats}"
        )
    return shooter


def possible_shooters(rules: Rules, score: Score) -> list[str]:
    """Who can have given the tile of a win that is no self-draw."""
    if not score.first_turn or score.robbed_flower:
        return opponents(rules, score.seat)
    if play_of(rules).first_turn_from_dealer:
        return [DEALER]
    return list(rules.seats[: rules.seats.index(score.seat)])


def read_feeders(rules: Rules, score: Score, fed_by: str | Sequence[str] | None) -> list[str]:
    """The seats that fed the winner, in order; each needs a claimed honour set to have fed."""
    feeders = read_feeding_seats(rules, score.seat, fed_by)
    claimed = sum(meld.faces[0].is_honour and not meld.concealed for meld in score.hand.melds)
    # A win without a shape may be scored from its bonus tiles alone.
    if score.reading is not None and len(feeders) > claimed:
        raise ScoreError(
            f"fed_by needs a claimed honour set for each seat: it names {len(feeders)}, "
            f"and the winner has {claimed}"
        )
    return feeders


def read_feeding_seats(rules: Rules, winner: str, fed_by: str | Sequence[str] | None) -> list[str]:
    if fed_by is None:
        return []
    if not isinstance(fed_by, Sequence):  # A set would not say who fed last.
        raise TypeError(f"fed_by is a seat or a list of seats, not {type(fed_by).__name__}")
    seats = [fed_by] if isinstance(fed_by, str) else fed_by
    if len(seats) > MOST_TILES_GIVEN:
        raise ScoreError(f"fed_by has a seat for each set that was fed, not {len(seats):,}")
    return [read_opponent(rules, seat, "fed_by", of=winner) for seat in seats]


def read_draws_left(rules: Rules, draws_left: int | None, fresh_tile: bool) -> int | None:
    if read_flag(fresh_tile, "fresh_tile") and draws_left is None:
        raise ScoreError("fresh_tile needs draws_left: it binds only at the end of the wall")
    if draws_left is None:
        return None
    dealt = len(rules.seats) * (rules.hand_size - 1) + 1
    wall = sum(rules.supply) + len(rules.bonus_tiles) - dealt - play_of(rules).undrawn
    return read_count(draws_left, "draws_left", max(wall, 0))


def read_bonus(rules: Rules, tiles: BonusTiles) -> set[Tile]:
    hand = tiles if isinstance(tiles, (Hand, str)) else Hand(bonus=read_tiles(tiles))
    return set(admission.admit_tiles(rules, hand).bonus)


def read_by_seat(
    rules: Rules,
    given: Mapping[str, int | HandLike],
    role: str,
    measure: Callable[[str, Hand], int],
) -> dict[str, int]:
    """A number for each seat in ``given``: the one stated, or ``measure`` of its hand."""
    if not isinstance(given, Mapping):
        raise TypeError(f"{role} maps seats to numbers or hands, not {type(given).__name__}")
    numbers = {}
    for key, value in given.items():
        seat = read_seat(rules, key, f"each seat in {role}")
        if seat in numbers:
            raise ScoreError(f"{role} names {seat} twice")
        if is_hand(value):
            numbers[seat] = measure(seat, calls.admit_part(rules, value))
        else:
            numbers[seat] = read_count(value, f"{role}[{seat!r}]")
    return numbers


def is_hand(value: int | HandLike) -> TypeIs[HandLike]:
    """Of an argument that may be a hand or a number in its place."""
    return type(value) is not int and isinstance(value, (Hand, Sized))
