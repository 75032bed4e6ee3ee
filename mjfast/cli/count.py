"""``mjfast count``: the exact chance of being dealt a complete shape."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from mjfast.analysis.admission import physical_counts
from mjfast.cli.common import UsageError, print_note
from mjfast.cli.figures import one_in
from mjfast.cli.options import (
    add_counts_option,
    add_tiles_option,
    ruleset_from,
    stated_options,
    tiles_from,
)
from mjfast.cli.output import counts_as_text, print_json, print_table, rules_label
from mjfast.errors import HandError, RulesError
from mjfast.games import GAMES

if TYPE_CHECKING:
    import argparse

    from mjfast.counting.counts import WinCount
    from mjfast.hand import Hand
    from mjfast.rules import Ruleset

HELP = "count the winning hands exactly; without --rules, in every ruleset"
MISMATCH = 1


class _Counted(NamedTuple):
    rules: Ruleset
    wins: WinCount


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_tiles_option(parser, "--holding", "these very copies are in the hand")
    add_tiles_option(parser, "--seen", "tiles that are out of the wall")
    parser.add_argument(
        "--verify",
        action="store_true",
        help="list and check every winning pattern on all cores; exit 1 if the totals differ",
    )
    add_counts_option(parser)


def run(args: argparse.Namespace) -> int:
    holding = tiles_from(args.holding, "--holding")
    seen = tiles_from(args.seen, "--seen")
    if args.verify and (holding is not None or seen is not None):
        raise UsageError("--verify lists whole deals, so it cannot go with --holding or --seen")
    args.json |= args.counts_as_text
    counted = _count_each(args, holding, seen)
    if not args.json:
        _print_counts(counted, holding, seen)
    if args.verify:
        return _verify_each(counted, args)
    if args.json:
        for _, wins in counted:
            _print_record(wins.to_dict(), args)
    return 0


def _print_record(record: dict[str, Any], args: argparse.Namespace) -> None:
    keys = ("hands", "total", "patterns", *record["by_shape"])
    print_json(counts_as_text(record, keys) if args.counts_as_text else record)


def _count_each(
    args: argparse.Namespace, holding: Hand | None, seen: Hand | None
) -> list[_Counted]:
    """Count in the named ruleset, or else in all that have these tiles and house rules."""
    counted = []
    refused: dict[str, ValueError] = {}
    for name in GAMES if args.rules is None else [args.rules]:
        try:
            rules = ruleset_from(args, name=name)
            counted.append(_Counted(rules, rules.count_wins(holding=holding, seen=seen)))
        except (HandError, RulesError) as error:
            refused[name] = error
    if not counted:
        # A game that has these house rules knows best what is wrong with them.
        options = stated_options(args) if args.rules is None else set()
        meant = [name for name, game in GAMES.items() if options <= game.house_rules.keys()]
        raise refused[next(name for name in (*meant, *refused) if name in refused)]
    for name, reason in refused.items():
        print_note(f"{name} is left out: {reason}")
    return counted


def remarks_on_tiles(holding: Hand | None, seen: Hand | None) -> list[str]:
    """What ``--holding`` and ``--seen`` did to a count."""
    remarks = []
    if holding is not None:
        remarks.append(f"Holding {str(holding) or 'nothing'}; these are the ways to draw the rest.")
    if seen is not None:
        remarks.append(f"Out of the wall: {str(seen) or 'nothing'}.")
    return remarks


def _print_counts(counted: list[_Counted], holding: Hand | None, seen: Hand | None) -> None:
    heading = "The chance of being dealt a winning hand: complete shapes, whatever their fan."
    print(heading, *remarks_on_tiles(holding, seen), sep="\n")
    print()
    labels = [rules_label(rules) for rules, _ in counted]
    amounts = [f"{wins.hands:,}" for _, wins in counted]
    for label, amount, (rules, wins) in zip(labels, amounts, counted, strict=True):
        wall = sum(rules.supply) - _playing_tiles(holding) - _playing_tiles(seen)
        drawn = rules.hand_size - (0 if holding is None else holding.size)
        rounded = "about " if wins.probability.numerator > 1 else ""
        print(
            f"{label.ljust(max(map(len, labels)))}  {amount.rjust(max(map(len, amounts)))}"
            f" of C({wall}, {drawn}), {rounded}{one_in(wins.probability)}"
        )
    if len(counted) == 1:
        _print_details(counted[0].wins)


def _print_details(wins: WinCount) -> None:
    print()
    print_table(["shape", "hands"], list(wins.by_shape.items()))
    if sum(wins.by_shape.values()) > wins.hands:
        print("A hand with two shapes counts under both.")
    print(f"\npatterns  {wins.patterns:,}\ndeals     {wins.total:,}\nchance    {wins.probability}")


def _playing_tiles(hand: Hand | None) -> int:
    return 0 if hand is None else sum(physical_counts(hand))


def _verify_each(counted: list[_Counted], args: argparse.Namespace) -> int:
    from mjfast.cli.verify import summary, verify

    if not args.json:
        print(flush=True)
    status = 0
    for rules, wins in counted:
        listed = verify(rules, wins.patterns)
        if args.json:
            found = {
                "patterns": listed.patterns,
                "hands": listed.hands,
                "rejected": listed.rejected,
            }
            _print_record({**wins.to_dict(), "verified": listed.ok, "listed": found}, args)
        else:
            print(f"{rules.name}: {summary(listed)}", flush=True)
        if not listed.ok:
            status = MISMATCH
    return status
