"""Moves, events, results and advice, as ``advise``, ``play`` and ``replay`` print them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.cli.language import Names
from mjfast.cli.output import print_table, rules_label
from mjfast.cli.phrases import say
from mjfast.hand import Hand

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from mjfast.melds import Meld
    from mjfast.table import Action, Advice, Danger, Event, Result, Table

_EVENTS = {
    "deal": "{seat} is dealt {tiles}",
    "draw": "{seat} draws {tiles}",
    "replacement": "{seat} draws from the tail {tiles}",
    "bonus": "{seat} shows {tiles}",
    "discard": "{seat} discards {tiles}",
    "ready": "{seat} declares ready and discards {tiles}",
    "chow": "{seat} chows {tiles}",
    "pung": "{seat} pungs {tiles}",
    "kong": "{seat} kongs {tiles}",
    "added_kong": "{seat} adds to a pung {tiles}",
    "concealed_kong": "{seat} declares a concealed kong {tiles}",
    "swap": "{seat} swaps {tile} for a Fly, leaving {tiles}",
    "lay_fly": "{seat} lays down {tiles}",
    "win": "{seat} wins on {tiles}",
}
_PAYMENTS = {"losers": "the losers' fan", "flies": "Fly"}


def move_text(names: Names, action: Action) -> str:
    tile = names.tile(action.tile) if action.tile else ""
    return say(names, action.kind + " {tiles}", tiles=_meld_text(names, action.meld) or tile)


def event_text(names: Names, event: Event) -> str:
    if event.entry is not None:
        what, gains = _paid(names, event.entry.key), _by_seat(names, event.entry.payments, "+,")
        return say(names, "  paid for {what}: {gains}", what=what, gains=gains)
    if event.seat is None:
        return say(names, "The wall is spent: a drawn hand.")
    tiles = _meld_text(names, event.meld) or names.tiles(sorted(event.tiles))
    phrase = "{seat} wins at once" if event.kind == "win" and not tiles else _EVENTS[event.kind]
    seat, tile = names.seat(event.seat), event.tile and names.tile(event.tile)
    text = say(names, phrase, seat=seat, tile=tile, tiles=tiles)
    return f"{text} {_from(names, event.source)}" if event.source else text


def heading(names: Names, table: Table) -> str:
    text = say(
        names,
        "{rules}: round {round}, streak {streak}, player {dealer} deals",
        rules=rules_label(table.rules),
        round=names.seat(table.round),
        streak=table.streak,
        dealer=table.dealer,
    )
    dice = " ".join(map(str, table.dice))
    return text + say(names, ", dice {dice}", dice=dice) if dice else text


def print_result(names: Names, result: Result) -> None:
    for win in result.wins:
        how = say(names, "self-drawn") if win.shooter is None else _from(names, win.shooter)
        score = {"fan": win.score.fan, "how": how, "hand": names.hand(win.score.hand)}
        seat = names.seat(win.seat)
        print("\n" + say(names, "{seat} wins {fan} fan, {how}: {hand}", seat=seat, **score))
        for item in win.score.breakdown:
            print(f"{item.fan:5}  {names.item(item)}")
        if win.liability is not None:
            payer, reason = names.seat(win.liability.seat), win.liability.reason.replace("_", " ")
            print(say(names, "{seat} pays for all ({reason})", seat=payer, reason=reason))
    print()
    rows = [(_paid(names, entry.key), entry.payments) for entry in result.ledger]
    print_table(
        ("", *map(names.seat, result.seats)),
        [
            (label, *(f"{payments[seat]:+,}" for seat in result.seats))
            for label, payments in [*rows, (say(names, "total"), result.payments)]
        ],
    )


def print_totals(names: Names, totals: Mapping[int, int]) -> None:
    """A match's points so far, by player."""
    players = [say(names, "player {number}", number=number) for number in totals]
    print()
    print_table(("", *players), [(say(names, "total"), *(f"{n:+,}" for n in totals.values()))])


def print_advice(names: Names, advice: Sequence[Advice], danger: Danger) -> None:
    rows = []
    for one in advice:
        figures = f"{one.points:+,.2f}", f"{one.error:,.2f}", f"{one.win:.1%}", f"{one.shot:.1%}"
        risk = "" if (chance := danger.of(one.action)) is None else f"{chance:.1%}"
        rows.append((move_text(names, one.action), *figures, risk))
    headers = ("move", "points", "error", "wins", "shoots", "danger")
    print_table([say(names, header) for header in headers], rows, align="<>>>>>")
    if len(advice) > 1 and advice[0].points - advice[1].points < 2 * advice[1].error:
        best, second = (move_text(names, one.action) for one in advice[:2])
        note = "The lead of {best} over {second} is within the error."
        print(say(names, note, best=best, second=second))


def wall_text(names: Names, count: int) -> str:
    return say(names, "1 tile left" if count == 1 else "{count} tiles left", count=count)


def readiness_text(names: Names, danger: Danger) -> str:
    return say(names, "Chance to be ready: {chances}", chances=_by_seat(names, danger.ready, ".0%"))


def _by_seat(names: Names, figures: Mapping[str, float], spec: str) -> str:
    return ", ".join(f"{names.seat(seat)} {figure:{spec}}" for seat, figure in figures.items())


def _meld_text(names: Names, meld: Meld | None) -> str:
    return names.hand(Hand(melds=[meld])) if meld else ""


def _from(names: Names, seat: str) -> str:
    return say(names, "from {seat}", seat=names.seat(seat))


def _paid(names: Names, key: str) -> str:
    return say(names, _PAYMENTS.get(key, key.replace("_", " ")))
