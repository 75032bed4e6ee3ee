"""The chance that a hand, played alone and as well as it can be, wins within some draws."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

from mjfast import _solver
from mjfast._util.arguments import read_flag, read_integer, whole_number
from mjfast._util.limits import MOST_GOAL_WORK, MOST_SEARCH_BYTES, MOST_SEARCH_WORK
from mjfast._util.plain import Plain
from mjfast._util.quoting import quoted
from mjfast.analysis import admission
from mjfast.errors import HandError, RulesError, ScoreError
from mjfast.hand import Hand, HandLike
from mjfast.payments.wins import pay_fan
from mjfast.scoring.circumstances import read_count
from mjfast.solver import depth
from mjfast.solver.bonus import future_of
from mjfast.solver.wins import GoalWins
from mjfast.tiles import TILES, Tile

_PLACES = 12  # Chances that agree to so many places are ordered by tile.


@dataclass(frozen=True, slots=True)
class Chance(Plain):
    """What comes of discarding ``tile`` and then playing on as well as possible.

    Attributes:
        tile: The discard; ``None`` for a hand that is about to draw.
        win: The chance of winning within the draws.
        ready: The chance of being one tile from the goal at some time within them.
        points: The expected gain by ``settle``, no win counting 0; ``None`` in riichi.
        by_draw: The chance of having won by each draw; the last is ``win``.
        detours: To how many detours the search covered every move; 0 if it is pruned.
        pruned: Whether it followed only the likeliest moves, with any number of detours, which
            makes the figures estimates.
    """

    tile: Tile | None
    win: float
    ready: float
    points: float | None
    by_draw: tuple[float, ...]
    detours: int
    pruned: bool


def win_chances(
    goal: GoalWins,
    hand: HandLike,
    draws: int,
    *,
    seen: HandLike | None = None,
    streak: int = 0,
    detours: int | None = None,
    aim: str = "win",
    future_bonus: bool = True,
    threads: int = 1,
) -> tuple[Chance, ...]:
    if detours is not None:
        detours = read_integer(detours, "detours is a whole number or None")
        if detours < 0:
            raise RulesError(f"detours cannot be negative: {quoted(detours)}")
    hand = goal.admit(hand)
    search = new_search(goal, hand, draws, seen, streak, aim, future_bonus, detours == 0)
    search.threads = whole_number("threads", threads, 1)
    # No hand has more new tiles, or lacks more, than it holds.
    useful = min(search.spare_draws, 2 * len(hand.tiles))
    if detours is None:
        found = depth.within_budget(search, useful, sum(map(bool, goal.rules.supply)))
    else:
        found = depth.to_depth(search, detours, useful)
    chances = []
    for tile, wins, ready, points in found.outcomes:
        by_draw = tuple(min(chance, 1.0) for chance in accumulate(wins))
        win = by_draw[-1] if by_draw else 0.0
        chances.append(
            Chance(
                tile=None if tile is None else TILES[tile],
                win=win,
                ready=min(max(ready, win), 1.0),
                points=points if goal.scorer else None,
                by_draw=by_draw,
                detours=found.detours,
                pruned=found.pruned,
            )
        )
    chances.sort(key=lambda chance: (-round(getattr(chance, aim), _PLACES), chance.tile))
    return tuple(chances)


def new_search(
    goal: GoalWins,
    hand: Hand,
    draws: int,
    seen: HandLike | None = None,
    streak: int = 0,
    aim: str = "win",
    future_bonus: bool = True,
    exact: bool = False,
) -> _solver.Search:
    """Checks the question. For `exact`, see `future_of`."""
    rules, scorer, seat = goal.rules, goal.scorer, goal.situation.seat
    if not goal.situation.self_draw:
        raise ScoreError("win_chances counts only self-drawn wins, so its goal needs self_draw")
    if not isinstance(aim, str):
        raise TypeError(f"aim is 'win' or 'points', not {type(aim).__name__}")
    if aim not in ("win", "points"):
        raise RulesError(f"aim must be 'win' or 'points', not {quoted(aim)}")
    if aim == "points" and scorer is None:
        raise RulesError(f"{rules.name} has no points, so aim must be 'win'")
    streak = read_count(streak, "streak")
    shown = None if seen is None else admission.admit_tiles(rules, seen)
    unseen = admission.tiles_left(rules, hand, shown)
    draws = read_integer(draws, "draws is a whole number")
    if not 0 <= draws <= sum(unseen):
        raise HandError(
            f"draws must be from 0 to {sum(unseen)}, the number of unseen playing tiles, "
            f"not {quoted(draws)}"
        )
    coming = set(rules.bonus_tiles if read_flag(future_bonus, "future_bonus") else ())
    coming.difference_update(hand.bonus, shown.bonus if shown else ())

    def pay(fan: int, limit_hands: int) -> int:
        if scorer is None or fan < scorer.minimum:
            return 0
        gains = pay_fan(rules, fan, seat=seat, streak=streak, limit_hands=limit_hands)
        return gains[seat]

    distances = goal.distances(hand, MOST_GOAL_WORK)
    future = future_of(goal, distances, hand.bonus, coming, exact and aim == "points")
    return _solver.Search(
        distances,
        unseen=unseen,
        draws=draws,
        **future._asdict(),
        pay=pay,
        for_points=aim == "points",
        most_work=MOST_GOAL_WORK + MOST_SEARCH_WORK,
        most_bytes=MOST_SEARCH_BYTES,
    )
