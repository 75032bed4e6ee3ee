"""``mjfast advise``: the best moves in a position typed in from a real table."""

from __future__ import annotations

import argparse
import re
from typing import Any

from mjfast._util.quoting import quoted
from mjfast._util.threads import usable_cores
from mjfast.cli import narration
from mjfast.cli.common import UsageError
from mjfast.cli.language import Names, add_language_option
from mjfast.cli.options import add_place_options, place_from, positive_int, ruleset_from, whole_int
from mjfast.cli.output import print_json, print_table, rules_label
from mjfast.cli.phrases import say
from mjfast.rules import Ruleset
from mjfast.scoring.seats import read_seat
from mjfast.table import View, advise, danger, position

HELP = "the best moves at a real table: points, chance to win and danger"

# A seat has no digit, unlike what stands before the = in a set with a Fly.
_SEAT = re.compile(r"(?:^|[\s,，;])([^\W\d]+)\s*[=:＝：](?![^\[]*\])")
_BY_SEAT = {
    "discards": "the discards on the table, oldest first, as far as you know them",
    "melds": "the sets that the others show, such as W=[555z][123m]",
    "bonus": "the others' bonus tiles",
    "offer": "a tile that has just been discarded, and that you might take",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # argparse would put HAND last, where --discards takes it for more of its own tiles.
    parser.usage = "%(prog)s HAND [options]"
    parser.add_argument(
        "hand", nargs="+", metavar="HAND", help="your tiles, sets and bonus tiles; + marks the draw"
    )
    for option, meaning in _BY_SEAT.items():
        many: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "SEAT=TILES"}
        parser.add_argument(f"--{option}", default=[], help=meaning, **many)
    parser.add_argument(
        "--ready", action="append", default=[], metavar="SEAT", help="it has declared a ready hand"
    )
    parser.add_argument(
        "--tiles-left", type=whole_int, metavar="N", help="default: judged from the discards"
    )
    add_place_options(parser)
    parser.add_argument(
        "--playouts", type=positive_int, metavar="N", help="more give a smaller error"
    )
    parser.add_argument("--seed", type=whole_int, default=0, help="of the play-outs (default: 0)")
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    options = {"playouts": args.playouts, "seed": args.seed, "threads": usable_cores()}
    try:
        view = _view_from(ruleset_from(args), args)
        advice, risk = advise(view, **options) if view.drawn or view.offer else (), danger(view)
    except ValueError as error:  # A number that is out of range, too.
        raise UsageError(str(error)) from None
    if args.json:
        typed = {"rules": view.rules.name, "hand": str(view.hand), "tiles_left": view.tiles_left}
        print_json({**typed, "advice": [one.to_dict() for one in advice], "danger": risk.to_dict()})
        return 0
    names = Names(args.lang)
    seat, hand = names.seat(str(view.seat)), names.hand(view.hand)
    holds = say(names, "{seat} holds {hand}", seat=seat, hand=hand)
    left = narration.wall_text(names, view.tiles_left)
    print(f"{rules_label(view.rules)}: {holds}; {left}")
    print(narration.readiness_text(names, risk), end="\n\n")
    if advice:
        narration.print_advice(names, advice, risk)
        key = "Points, wins and shoots are for the whole hand; danger is of this discard alone."
        print(say(names, key))
    else:
        held = sorted(set(view.hand.tiles), key=risk.tiles.__getitem__)
        rows = [(names.tile(tile), f"{risk.tiles[tile]:.1%}") for tile in held]
        print_table((say(names, "tile"), say(names, "danger")), rows)
        print(say(names, "There is no move to make: add the tile that you drew, or give --offer."))
    return 0


def _view_from(rules: Ruleset, args: argparse.Namespace) -> View:
    given = {option: _by_seat(rules, option, getattr(args, option)) for option in _BY_SEAT}
    if len(given["offer"]) > 1:
        raise UsageError("--offer takes one seat and its discard, such as E=5p")
    return position(
        rules,
        " ".join(args.hand),
        discards=given["discards"],
        melds=given["melds"],
        bonus=given["bonus"],
        offer=next(iter(given["offer"].items()), None),
        ready=args.ready,
        tiles_left=args.tiles_left,
        streak=args.streak,
        **place_from(rules, args),
    )


def _by_seat(rules: Ruleset, option: str, words: list[str]) -> dict[str, str]:
    """The text after each ``SEAT=``. Repeats add up, so that no tile is silently dropped."""
    before, *parts = _SEAT.split(" ".join(words))
    if before.strip():
        raise UsageError(f"--{option} takes SEAT=TILES, such as E=5p, not {quoted(before)}")
    texts: dict[str, str] = {}
    for name, tiles in zip(parts[::2], parts[1::2], strict=True):
        seat = read_seat(rules, name, f"a seat of --{option}")
        texts[seat] = f"{texts.get(seat, '')} {tiles.strip(' ,，;')}".strip()
    return texts
