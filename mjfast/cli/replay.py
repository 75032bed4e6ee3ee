"""``mjfast replay``: check a saved hand and show it move by move."""

from __future__ import annotations

import argparse
import warnings
from typing import TYPE_CHECKING, Any

from mjfast._util.limits import MOST_SAVED_HAND
from mjfast.cli.common import UsageError, path_label, print_note, standard_input
from mjfast.cli.options import ruleset_from
from mjfast.cli.output import print_json, print_table, rules_label
from mjfast.cli.playing import counted
from mjfast.cli.progress import ProgressBar
from mjfast.notation import format_tiles

if TYPE_CHECKING:
    from collections.abc import Sequence

    from mjfast.bots.review import Mark
    from mjfast.table import Event, Result, Table

HELP = "check a saved hand, and show it move by move"

_VERBS = {
    "deal": "is dealt",
    "draw": "draws",
    "replacement": "draws from the tail",
    "bonus": "shows",
    "discard": "discards",
    "ready": "declares ready and discards",
    "chow": "chows",
    "pung": "pungs",
    "kong": "kongs",
    "added_kong": "adds to a pung",
    "concealed_kong": "declares a concealed kong",
    "lay_fly": "lays down",
    "win": "wins",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved hand, or - for standard input")
    parser.add_argument("--seat", help="show only what this seat could see")
    parser.add_argument(
        "--review",
        metavar="SEAT",
        help="mark each discard with which this seat gave up a fifth or more of its best chance",
    )


def run(args: argparse.Namespace) -> int:
    table = _open(args.file)
    _check_rules(args, table)
    seat = None if args.seat is None else table.view(args.seat).seat
    events = table.history if seat is None else table.events(seat)
    reviewed = None if args.review is None else table.view(args.review).seat
    if seat and reviewed and seat != reviewed:
        raise UsageError(f"a review of {reviewed} would show what --seat {seat} could not see")
    marks = {} if reviewed is None else _review(table, reviewed)
    if args.json:
        record = _as_json(table, seat, events)
        if reviewed is not None:
            record["review"] = {"seat": reviewed, "marks": [m.to_dict() for m in marks.values()]}
        print_json(record)
        return 0
    dice = f", dice {' '.join(map(str, table.dice))}" if table.dice else ""
    print(
        f"{rules_label(table.rules)}: round {table.round}, streak {table.streak}, "
        f"player {table.dealer} deals{dice}\n"
    )
    for index, event in enumerate(events):
        print(_sentence(event) + (_remark(marks[index]) if index in marks else ""))
    print()
    for name in table.rules.seats if seat is None else (seat,):
        print(f"{name} holds {table.hand(name)}")
    if table.result is not None:
        _print_result(table.result)
    elif seat is None:
        print(f"\nThe hand is not over: it waits for {', '.join(table.pending)}.")
    else:
        print("\nThe hand is not over.")
    if reviewed is not None:
        made = sum(e.seat == reviewed and e.kind in ("discard", "ready") for e in events)
        print(
            f"\nReview of {reviewed}: {len(marks)} of {counted(made, 'discard')} marked. "
            "The chances are of a self-drawn win, with no claims and no opponents."
        )
    return 0


def _review(table: Table, seat: str) -> dict[int, Mark]:
    from mjfast.bots.review import review

    with ProgressBar(len(table.moves), "move") as bar:
        return {mark.event: mark for mark in review(table, seat, bar.update)}


def _remark(mark: Mark) -> str:
    return (
        f"  ? {mark.better} was better: {mark.best_chance:.1%} to win in "
        f"{counted(mark.draws, 'draw')}, against {mark.chance:.1%}"
    )


def _open(file: str) -> Table:
    from mjfast.table import SavedHandError, SavedHandWarning, Table

    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", SavedHandWarning)
            if file == "-":
                table = Table.from_json(standard_input().read(MOST_SAVED_HAND + 1))
            else:
                table = Table.load(file)
    except SavedHandError as error:
        raise UsageError(f"{path_label(file)}: {error}") from None
    for warning in caught:
        print_note(str(warning.message))
    return table


def _check_rules(args: argparse.Namespace, table: Table) -> None:
    """Every command takes ``--rules`` and ``--set``, but here the file decides."""
    name = table.rules.name if args.rules is None else args.rules
    only_the_game = name.lower() == table.rules.name and not args.house_rules
    if not only_the_game and ruleset_from(args, name=name) != table.rules:
        raise UsageError(
            f"{path_label(args.file)} was played under {rules_label(table.rules)}, "
            "which --rules and --set cannot change"
        )


def _as_json(table: Table, seat: str | None, events: Sequence[Event]) -> dict[str, Any]:
    return {
        "rules": table.rules.name,
        "round": table.round,
        "streak": table.streak,
        "players": table.players,
        "dice": table.dice,
        "seat": seat,
        "events": [event.to_dict() for event in events],
        "finished": table.finished,
        "result": table.result and table.result.to_dict(),
    }


def _sentence(event: Event) -> str:
    if event.entry is not None:
        gains = ", ".join(f"{seat} {gain:+,}" for seat, gain in event.entry.payments.items())
        return f"  paid for {_label(event.entry.key)}: {gains}"
    if event.kind == "drawn_hand":
        return "The wall is spent: a drawn hand."
    tiles = str(event.meld or format_tiles(sorted(event.tiles)))
    if event.kind == "swap":
        return f"{event.seat} swaps {event.tile} for a Fly, leaving {tiles}"
    if event.kind == "win":
        tiles = f"on {tiles}" if tiles else "at once"
    words = (event.seat, _VERBS[event.kind], tiles, event.source and f"from {event.source}")
    return " ".join(filter(None, words))


def _label(key: str) -> str:
    return {"losers": "the losers' fan", "flies": "Fly"}.get(key, key.replace("_", " "))


def _print_result(result: Result) -> None:
    for win in result.wins:
        how = "self-drawn" if win.shooter is None else f"from {win.shooter}"
        print(f"\n{win.seat} wins {win.score.fan} fan, {how}: {win.score.hand}")
        for item in win.score.breakdown:
            print(f"{item.fan:5}  {item.name}")
        if win.liability is not None:
            print(f"{win.liability.seat} pays for all ({_label(win.liability.reason)})")
    print()
    rows = [
        (_label(entry.key), *(f"{entry.payments[seat]:+,}" for seat in result.seats))
        for entry in result.ledger
    ]
    total = ("total", *(f"{gain:+,}" for gain in result.payments.values()))
    print_table(("", *result.seats), [*rows, total])
