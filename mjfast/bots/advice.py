"""Every legal move, judged by playing it out at tables that fit the view.

A second of play-outs cannot tell close moves apart, so they correct the expert's own estimate
rather than replace it: each counts by how sure it is.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from operator import sub
from typing import TYPE_CHECKING, NamedTuple

from mjfast._table_views import pack_moves
from mjfast._util.arguments import whole_number
from mjfast._util.limits import MOST_PLAYOUTS
from mjfast._util.plain import Plain
from mjfast._util.quoting import quoted
from mjfast._util.threads import run_tasks
from mjfast.bots.danger import danger
from mjfast.errors import RulesError
from mjfast.expert import fitted
from mjfast.table.actions import PASS, WIN, Action
from mjfast.table.compiled import compile_rules
from mjfast.table.guessing import infer
from mjfast.table.referee import Table
from mjfast.table.seeds import Seed, derive, read_seed
from mjfast.tiles import FLY

if TYPE_CHECKING:
    from mjfast._bots import Inference
    from mjfast.table.views import View

_DECISIONS = 30_000  # The default work, in a game without Fly: about a second.
_SHARE_FOR_LEVEL = 0.3
_TABLES_A_MOVE = 1000  # that is still running: the default stops there too
_FIRST_ROUND, _LARGEST_ROUND = 4, 1000  # tables
_ERRORS_BEHIND = 2  # A move that lags by more is dropped.
_LEAD_OF_A_SWAP = 0.05  # of a modest win. The expert takes a swap, or a win, without weighing it.


@dataclass(frozen=True)
class Advice(Plain):
    """What to expect of one move, if every seat then plays as ``expert_player``.

    Attributes:
        action: The move.
        win: The chance to win the hand.
        shot: The chance to give another seat its winning tile, now or later.
        points: The expected gain over the whole hand, with what has been paid so far.
        error: The standard error of its lag behind the best move; for that one, of its lead.
        playouts: At how many guessed tables it was played.
    """

    action: Action
    win: float
    shot: float
    points: float
    error: float
    playouts: int


class Outcome(NamedTuple):
    points: float
    win: float
    shot: float


class Trial:
    """One move's lead over the expert's choice: as the expert expects, and in the play-outs."""

    def __init__(self, action: Action, expected: Outcome, doubt: float, scale: float) -> None:
        self.action, self.expected, self.tables = action, expected, 0
        self._doubt, self._scale = doubt, scale
        self._totals, self._squares = [0.0] * 3, 0.0

    def add(self, outcome: tuple[float, ...], of_expert: tuple[float, ...]) -> None:
        self.tables += 1
        for part in range(3):
            self._totals[part] += outcome[part] - of_expert[part]
        self._squares += (outcome[0] - of_expert[0]) ** 2

    @property
    def found(self) -> Outcome:
        return Outcome(*[total / self.tables for total in self._totals])

    @property
    def noise(self) -> float:
        """The variance of ``found.points``. A few tables may all miss the rare large differences,
        so three that differ by a modest win are counted in."""
        spread = self._squares - self._totals[0] ** 2 / self.tables + 3 * self._scale**2
        return spread / (self.tables + 2) / self.tables

    @property
    def lead(self) -> Outcome:
        trust = self._doubt / (self._doubt + self.noise)
        pairs = zip(self.expected, self.found, strict=True)
        return Outcome(*[expected + trust * (found - expected) for expected, found in pairs])

    def error_beside(self, other: Trial) -> float:
        return math.sqrt(sum(t._doubt * t.noise / (t._doubt + t.noise) for t in (self, other)))


def advise(
    view: View, *, playouts: int | None = None, seed: Seed | None = None, threads: int = 1
) -> tuple[Advice, ...]:
    """Return what to expect of each legal move, best first.

    The moves are played out at the same guessed tables, and those that are clearly worse are
    dropped early. ``playouts`` is the number of tables; by default, as many as take about a second.
    A seed gives the same advice on any number of ``threads``.
    """
    if playouts is not None:
        playouts = whole_number("playouts", playouts, 1)
        if playouts > MOST_PLAYOUTS:
            raise ValueError(f"playouts is at most {MOST_PLAYOUTS:,}, not {quoted(playouts)}")
    trials, base = try_moves(view, playouts, read_seed(seed), whole_number("threads", threads, 1))
    assert view.seat is not None
    paid = view.payments[view.seat]
    ranked = sorted(trials, key=lambda trial: -trial.lead.points)
    risk = danger(view)
    rivals = [*ranked[1:2], *[ranked[0]] * len(ranked)]
    return tuple(
        Advice(
            action=trial.action,
            win=_chance(base.win + trial.lead.win),
            shot=max(_chance(base.shot + trial.lead.shot), risk.of(trial.action) or 0.0),
            points=paid + base.points + trial.lead.points,
            error=trial.error_beside(rival),
            playouts=trial.tables,
        )
        for trial, rival in zip(ranked, rivals, strict=False)
    )


def _chance(estimate: float) -> float:
    return min(max(estimate, 0.0), 1.0)


def try_moves(
    view: View, playouts: int | None, seed: int, threads: int, errors_behind: float = _ERRORS_BEHIND
) -> tuple[list[Trial], Outcome]:
    """Each move's trial, with the expert's choice first, and the mean outcome of that one."""
    table = _table_to_move_at(view)
    inference, seed = infer(view), derive(seed, "advice") % 2**64
    trials = running = _trials(inference, table, view.seat, *fitted(view.rules.name)["doubt"])
    # Each Fly widens the search behind a decision.
    work = _DECISIONS / (1 + sum(view.rules.supply[FLY:]) / 2) if playouts is None else math.inf
    totals, done = [0.0] * 3, 0
    # The last part of the work goes to the expert's choice alone, to steady the level of them all.
    for_level = work * _SHARE_FOR_LEVEL if playouts is None else 0
    while work > 0 and done < (most := playouts or _TABLES_A_MOVE * len(running)):
        size = min(max(_FIRST_ROUND, done // 8), _LARGEST_ROUND, most - done)
        for decisions, outcomes in _play(
            inference, running, seed, range(done, done + size), threads
        ):
            work -= decisions
            totals = [total + part for total, part in zip(totals, outcomes[0], strict=True)]
            for trial, outcome in zip(running, outcomes, strict=True):
                trial.add(outcome, outcomes[0])
        done += size
        best = max(trials, key=lambda trial: trial.lead.points)
        running = [
            trial
            for trial in running
            if trial is trials[0]
            or best.lead.points - trial.lead.points <= errors_behind * trial.error_beside(best)
        ]
        if work < for_level:
            running, work, for_level = trials[:1], for_level, -math.inf
    return trials, Outcome(*[total / done for total in totals])


def _table_to_move_at(view: View) -> Table:
    table = Table.from_view(view, seed=0)
    if view.seat is None or view.seat not in table.pending:
        raise ValueError("there is no move to advise on: this seat is not pending")
    if not compile_rules(view.rules, view.rulings).stakes_fit:
        raise RulesError("these stakes are too large to play out: a hand could pass 64 bits")
    return table


def _gain_by_winning(table: Table, seat: str | None) -> int:
    table.apply(WIN, seat=seat)
    while table.result is None:
        table.apply(PASS, seat=table.pending[0])
    wins = [entry for entry in table.result.ledger if entry.key == "win"]
    return max(gain for entry in wins for gain in entry.payments.values())


def _trials(
    inference: Inference, table: Table, seat: str | None, floor: float, share: float
) -> list[Trial]:
    """The expert's estimate of a lag is off by about ``floor`` modest wins and ``share`` of it."""
    actions, scale = table.legal_actions(seat), inference.scale
    estimates = inference.estimates(pack_moves(inference.packed_view, actions))
    points, win, shot = max(filter(None, estimates), default=(0.0, 0.0, 0.0))
    of_swap = of_win = points + _LEAD_OF_A_SWAP * scale, win, shot
    if WIN in actions:
        of_win = max(_gain_by_winning(table, seat), of_swap[0]), 1.0, 0.0
    expected = {
        action: estimate or (of_win if action is WIN else of_swap)
        for action, estimate in zip(actions, estimates, strict=True)
    }
    first, *others = sorted(actions, key=lambda action: -expected[action][0])
    trials = [Trial(first, Outcome(0, 0, 0), 0.0, scale)]
    for action in others:
        lead = Outcome(*map(sub, expected[action], expected[first]))
        doubt = (floor * scale) ** 2 + (share * lead.points) ** 2
        trials.append(Trial(action, lead, doubt, scale))
    return trials


def _play(
    inference: Inference, trials: list[Trial], seed: int, tables: range, threads: int
) -> list[tuple[int, list[tuple[float, bool, bool]]]]:
    moves = pack_moves(inference.packed_view, [trial.action for trial in trials])
    played = {}

    def play(place: int) -> None:
        played[place] = inference.play_out(seed, tables[place], moves)

    run_tasks(play, len(tables), threads)
    return [played[place] for place in range(len(tables))]
