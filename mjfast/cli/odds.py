"""``mjfast odds``: exact distributions over all deals, or over all wins, as tables or a plot."""

from __future__ import annotations

import argparse
from typing import Any

from mjfast.cli.common import UsageError
from mjfast.cli.count import remarks_on_tiles
from mjfast.cli.odds_of_wins import win_odds
from mjfast.cli.odds_tables import Chances, Odds, chance_record, count_records, print_odds, shares
from mjfast.cli.options import (
    add_counts_option,
    add_tiles_option,
    positive_int,
    ruleset_from,
    tiles_from,
)
from mjfast.cli.output import counts_as_text, print_json, rules_label
from mjfast.cli.plot import check_can_plot, save_plot
from mjfast.hand import Hand
from mjfast.rules import Ruleset

HELP = "show the exact odds of shanten, outs, waits and tiles in a deal, or of each score and item"

_DEAL_OPTIONS = ("size", "by", "holding", "seen")
_FAN_OPTIONS = ("bonus", "seat", "round", "door", "self_draw")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plot", metavar="FILE", help="also draw them; needs matplotlib")
    add_counts_option(parser)
    deals = parser.add_argument_group("odds of a deal")
    deals.add_argument(
        "--by",
        action="append",
        metavar="MEASURE",
        help="shanten, outs, useful, suits, copies:TILES, kinds, kinds:TILES or "
        "kinds:TILES:AT_LEAST, repeated for a joint table; or waits",
    )
    deals.add_argument(
        "--size",
        type=positive_int,
        metavar="N",
        help="tiles dealt (default: a full hand, or one less for outs, useful and waits)",
    )
    add_tiles_option(deals, "--holding", "these very copies are in the hand")
    add_tiles_option(deals, "--seen", "tiles that are out of the wall")
    fan = parser.add_argument_group("odds of each score")
    fan.add_argument("--fan", action="store_true", help="the fan of all concealed wins")
    fan.add_argument("--items", action="store_true", help="how often those wins earn each item")
    add_tiles_option(fan, "--bonus", "the winner's bonus tiles, such as 1f1a")
    fan.add_argument("--seat", metavar="WIND", help="E, S, W or N (default: E)")
    fan.add_argument("--round", metavar="WIND", help="E, S, W or N (default: E)")
    fan.add_argument("--door", metavar="SEAT", help="whose wall was opened, with winds_follow_dice")
    fan.add_argument("--self-draw", action="store_true", default=None, help="not on a discard")


def run(args: argparse.Namespace) -> int:
    rules = ruleset_from(args)
    _refuse_stray_options(args)
    if args.plot is not None:
        check_can_plot(args.plot)
    if args.fan or args.items:
        odds = win_odds(rules, args)
    elif args.by or args.holding or args.seen:
        odds = _measured_odds(rules, args)
    else:
        odds = _deal_odds(rules, args.size or rules.hand_size)
    if args.plot is not None:
        save_plot(args.plot, rules_label(rules), odds.remarks, odds.tables)
    record = {"rules": rules.name, **odds.record}
    if args.counts_as_text:
        print_json(counts_as_text(record, ("total", "hands", "ways")))
    elif args.json:
        print_json(record)
    else:
        print_odds(rules_label(rules), odds)
    return 0


def _refuse_stray_options(args: argparse.Namespace) -> None:
    of_wins = args.fan or args.items
    for option in _DEAL_OPTIONS:
        if of_wins and getattr(args, option) is not None:
            raise UsageError(f"--{option} is about deals, so it cannot go with --fan or --items")
    for option in _FAN_OPTIONS:
        if not of_wins and getattr(args, option) is not None:
            raise UsageError(f"--{option.replace('_', '-')} needs --fan or --items")


def _deal_odds(rules: Ruleset, size: int) -> Odds:
    hands = rules.shanten_distribution(size=size)
    bonus = rules.bonus_distribution(size=size)
    events = rules.opening_odds()
    title = f"Shanten of {size} dealt tiles (-1 is complete, 0 ready)"
    tables = [Chances(title, ["shanten"], shares(hands), hands, "hands")]
    if rules.bonus_tiles:
        title = f"Bonus tiles met while drawing {size} playing tiles"
        tables.append(Chances(title, ["bonus tiles"], bonus))
    record = {
        "size": size,
        "total": sum(hands.values()),
        "shanten": count_records(["shanten"], "hands", hands),
        "bonus": [{"tiles": n, **chance_record(chance)} for n, chance in bonus.items()],
        "opening": {event: chance_record(chance) for event, chance in events.items()},
    }
    return Odds(tables, events, [], record)


def _measured_odds(rules: Ruleset, args: argparse.Namespace) -> Odds:
    holding, seen = tiles_from(args.holding, "--holding"), tiles_from(args.seen, "--seen")
    by = args.by or ["shanten"]
    if "waits" in by and len(by) > 1:
        raise UsageError("a hand may have several waits, so --by waits goes alone")
    given = {"holding": str(holding or ""), "seen": str(seen or "")}
    odds = Odds([], {}, remarks_on_tiles(holding, seen), given)
    if by == ["waits"]:
        _add_waits(odds, rules, args.size or rules.hand_size - 1, holding, seen)
    else:
        _add_measures(odds, rules, by, args.size, holding, seen)
    return odds


def _add_measures(
    odds: Odds,
    rules: Ruleset,
    by: list[str],
    size: int | None,
    holding: Hand | None,
    seen: Hand | None,
) -> None:
    from mjfast.counting.joint import read_size
    from mjfast.counting.measures import read_measure

    try:
        measures = [read_measure(text) for text in by]
    except ValueError as error:
        raise UsageError(f"--by: {error}") from None
    try:
        law = rules.distribution(*measures, size=size, holding=holding, seen=seen)
    except ValueError as error:
        raise UsageError(str(error)) from None
    size, names = read_size(rules, law.measures, size), [str(measure) for measure in law.measures]
    means = {name: float(law.of(name).mean) for name in names}
    odds.remarks.append(f"Mean {', '.join(f'{name} {mean:.4f}' for name, mean in means.items())}.")
    odds.tables.append(Chances(f"Hands of {size} tiles", names, shares(law), law, "hands"))
    rows = count_records(names, "hands", law)
    odds.record.update(size=size, by=names, total=law.total, mean=means, distribution=rows)


def _add_waits(
    odds: Odds, rules: Ruleset, size: int, holding: Hand | None, seen: Hand | None
) -> None:
    question: dict[str, Any] = {"size": size, "holding": holding, "seen": seen}
    hands = {str(tile): count for tile, count in rules.wait_distribution(**question).items()}
    ready = rules.distribution("shanten", **question).get(0, 0)
    title = f"Waits of the {ready:,} ready hands of {size} tiles"
    odds.tables.append(Chances(title, ["wait"], shares(hands, ready), hands, "hands"))
    rows = count_records(["wait"], "hands", hands, ready)
    odds.record.update(size=size, by=["waits"], total=ready, distribution=rows)
