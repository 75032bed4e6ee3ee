"""Asking ``payments`` what is owed for all that the kernel says has happened, at any stake."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast._util.frozen import FrozenMap
from mjfast.analysis.admission import physical_counts
from mjfast.games import prices_of
from mjfast.payments import sides
from mjfast.payments.wins import settle_scored
from mjfast.scoring.calls import standing_fan
from mjfast.table.actions import VERBS
from mjfast.table.events import Event, Noted
from mjfast.table.results import LedgerEntry, Result, Win
from mjfast.table.wins import Facts, bonus_in, hand_of, score_of
from mjfast.tiles import FLY

if TYPE_CHECKING:
    from collections.abc import Mapping

    from mjfast._table import Referee
    from mjfast.scoring.result import Score
    from mjfast.table.start import Start

EARNINGS = _FOR_KONG, _FOR_BONUS = 16, 17  # kinds of event, as in src/table/log.pxd
_KONGS = {"kong": "exposed", "added_kong": "added", "concealed_kong": "concealed"}


def earnings(start: Start, noted: Noted) -> tuple[LedgerEntry, ...]:
    """What is paid for a kong that was not robbed, or for bonus tiles."""
    kind, index, all_dealt, source, detail, before = noted
    rules, seat = start.rules, start.rules.seats[index]
    if kind == _FOR_KONG:
        key = VERBS[detail]
        discarder = rules.seats[source] if key == "kong" else None
        return _entry(key, seat, sides.pay_kong(rules, _KONGS[key], seat, discarder))
    held, paid = set(bonus_in(detail)), set(bonus_in(before))
    payouts = sides.pay_bonus(rules, seat, start.door, held, held if all_dealt else set(), paid)
    return tuple([LedgerEntry(one.key, seat, one.payments, one.tiles) for one in payouts])


def payment_event(entry: LedgerEntry) -> Event:
    return Event("payment", entry=entry)


def settle(
    start: Start, referee: Referee, paid: tuple[LedgerEntry, ...]
) -> tuple[Result, tuple[Event, ...]]:
    """The result of a finished hand, and the events of its end."""
    rules = start.rules
    index, found = referee.wins()
    shooter = None if index is None else rules.seats[index]
    wins, events = [], [] if found else [Event("drawn_hand")]
    for facts in found:
        win, entry = _settle_win(start, referee, Facts(*facts), shooter)
        tiles = () if win.score.win is None else (win.score.win,)
        wins.append(win)
        events += [Event("win", win.seat, tiles, source=shooter, win=win), payment_event(entry)]
    if len(wins) == 1 and prices_of(rules).losers:
        events += map(payment_event, _compare_losers(start, referee, wins[0].score))
    if prices_of(rules).fly:
        events += map(payment_event, _pay_flies(start, referee))
    paid += tuple([event.entry for event in events if event.entry])
    return Result(rules.seats, tuple(wins), paid), tuple(events)


def _settle_win(
    start: Start, referee: Referee, facts: Facts, shooter: str | None
) -> tuple[Win, LedgerEntry]:
    """As if it were the only one."""
    score = score_of(start.rules, start.rulings, facts)
    assert score is not None
    on_discard = not (score.self_draw or score.robbed_kong)
    payments, liability = settle_scored(
        start.rules,
        score,
        shooter=shooter,
        fed_by=[start.rules.seats[seat] for seat in referee.fed_by(facts.seat)],
        fresh_tile=on_discard and score.win is not None and score.win not in referee.discarded,
        draws_left=referee.tiles_left,
    )
    win = Win(score.seat, score, shooter, liability)
    return win, LedgerEntry("win", score.seat, FrozenMap(payments))


def _compare_losers(start: Start, referee: Referee, score: Score) -> tuple[LedgerEntry, ...]:
    fan = {
        seat: standing_fan(
            start.rules,
            hand_of(referee.hand(index)),
            laid_flies=referee.laid_flies(index),
            seat=seat,
            round=score.round,
            door=score.door,
        )
        for index, seat in enumerate(start.rules.seats)
        if seat != score.seat
    }
    return _entry("losers", None, sides.compare_losers(start.rules, score, fan))


def _pay_flies(start: Start, referee: Referee) -> tuple[LedgerEntry, ...]:
    flies = {
        seat: physical_counts(hand_of(referee.hand(index)))[FLY] + referee.laid_flies(index)
        for index, seat in enumerate(start.rules.seats)
    }
    return _entry("flies", None, sides.pay_flies(start.rules, flies))


def _entry(key: str, seat: str | None, payments: Mapping[str, int]) -> tuple[LedgerEntry, ...]:
    """None at all, if no points move."""
    return (LedgerEntry(key, seat, FrozenMap(payments)),) if any(payments.values()) else ()
