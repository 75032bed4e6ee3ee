"""``mjfast replay``: check a saved hand or match, and show it move by move."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import Any

from mjfast._util.threads import usable_cores
from mjfast.cli import narration
from mjfast.cli.common import UsageError
from mjfast.cli.language import Names, add_language_option
from mjfast.cli.output import print_json
from mjfast.cli.phrases import say
from mjfast.cli.progress import ProgressBar
from mjfast.cli.saved_games import open_game
from mjfast.table import Event, Match, Mistake, Table, review

HELP = "check a saved hand or match, and show it move by move"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a saved hand or match, or - for standard input"
    )
    parser.add_argument(
        "--seat", help="show only what this seat could see; in a match, who starts there"
    )
    parser.add_argument(
        "--review", metavar="SEAT", help="mark each move of this seat that advice would change"
    )
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    game, _ = open_game(args)
    names, tables = Names(args.lang), game.tables if isinstance(game, Match) else (game,)
    watcher, reviewed = (
        None if seat is None else tables[0].players[str(tables[0].view(seat).seat)]
        for seat in (args.seat, args.review)
    )
    if None not in (watcher, reviewed) and watcher != reviewed:
        raise UsageError("a review of another seat would show what --seat could not see")
    for number, table in enumerate(tables, 1):
        seats: dict[int | None, str] = {player: seat for seat, player in table.players.items()}
        seat, judged = seats.get(watcher), seats.get(reviewed)
        events = table.history if seat is None else table.events(seat)
        mistakes = () if judged is None else _review(table, judged)
        if args.json:
            record = _as_json(table, seat, events)
            if judged is not None:
                record["review"] = {"seat": judged, "marks": list(map(_mark, mistakes))}
            print_json(record)
            continue
        if isinstance(game, Match):
            print("\n" * (number > 1) + say(names, "Hand {number}", number=number))
        print(narration.heading(names, table), end="\n\n")
        _print_events(names, events, judged, mistakes)
        _print_ending(names, table, seat)
        if judged is not None:
            loss = f"{sum(mistake.loss for mistake in mistakes):,.2f}"
            summary = "Review of {seat}: {count} marked, for a loss of {loss} points."
            print(
                "\n" + say(names, summary, seat=names.seat(judged), count=len(mistakes), loss=loss)
            )
    if isinstance(game, Match) and not args.json:
        narration.print_totals(names, game.totals)
    return 0


def _review(table: Table, seat: str) -> Sequence[Mistake]:
    with ProgressBar(len(table.moves), "move") as bar:
        return review(table, seat, seed=0, threads=usable_cores(), progress=bar.update)


def _print_events(
    names: Names, events: Sequence[Event], judged: str | None, mistakes: Sequence[Mistake]
) -> None:
    for count, event in enumerate(events, 1):
        print(narration.event_text(names, event))
        for mistake in mistakes:
            if mistake.event == count:
                print(_remark(names, str(judged), mistake))


def _remark(names: Names, seat: str, mistake: Mistake) -> str:
    return say(
        names,
        "  ? {seat}: {better} was better than {made}, by {loss} points; wins {best} against {win}",
        seat=names.seat(seat),
        better=narration.move_text(names, mistake.better),
        made=narration.move_text(names, mistake.action),
        loss=f"{mistake.loss:,.2f}",
        best=f"{mistake.best.win:.1%}",
        win=f"{mistake.made.win:.1%}",
    )


def _print_ending(names: Names, table: Table, seat: str | None) -> None:
    print()
    for one in table.rules.seats if seat is None else (seat,):
        hand = names.hand(table.hand(one))
        print(say(names, "{seat} holds {hand}", seat=names.seat(one), hand=hand))
    if table.result is not None:
        narration.print_result(names, table.result)
    elif seat is None:
        seats = ", ".join(map(names.seat, table.pending))
        print("\n" + say(names, "The hand is not over: it waits for {seats}.", seats=seats))
    else:
        print("\n" + say(names, "The hand is not over."))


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


def _mark(mistake: Mistake) -> dict[str, Any]:
    """``tile`` and ``better`` are those of discards, and ``None`` for any other move."""
    made, best = mistake.made, mistake.best
    tile, better = (
        str(move.tile) if move.kind in ("discard", "ready") else None
        for move in (mistake.action, mistake.better)
    )
    return {
        "event": mistake.event,
        "tile": tile,
        "chance": made.win,
        "better": better,
        "best_chance": best.win,
        "action": str(mistake.action),
        "better_action": str(mistake.better),
        "loss": mistake.loss,
    }
