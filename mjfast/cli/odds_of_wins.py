"""``mjfast odds --fan`` and ``--items``: the scores of all concealed wins."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from mjfast._util.percent import percent
from mjfast._util.threads import usable_cores
from mjfast.cli.odds_tables import Chances, Odds, chance_record, count_records, shares
from mjfast.cli.options import stated_options, tiles_from
from mjfast.cli.progress import ProgressBar
from mjfast.rules import Ruleset

_MOST_BONUS_FAN = 5


def win_odds(rules: Ruleset, args: argparse.Namespace) -> Odds:
    bonus = tiles_from(args.bonus, "--bonus")
    circumstances: dict[str, Any] = {
        "seat": "E" if args.seat is None else args.seat,
        "round": "E" if args.round is None else args.round,
        **({} if args.door is None else {"door": args.door}),
        "self_draw": bool(args.self_draw),
        "bonus": "" if bonus is None else str(bonus),
    }
    odds = Odds([], {}, [_describe_win(**circumstances)], dict(circumstances))
    # Without a bonus, the calls leave out the limit hand for having none, which hides all else.
    insisted = "no_bonus" in stated_options(args) and rules.options["no_bonus"]
    if bonus is None and "no_bonus" in rules.options and rules.bonus_tiles and not insisted:
        circumstances["bonus"] = None
        odds.record["no_bonus"] = False
        odds.remarks.append(
            "Shown with no_bonus=False, since no bonus tile is a limit hand; see --bonus."
        )
    odds.record["total"] = rules.count_wins().hands * rules.hand_size
    circumstances["threads"] = usable_cores()
    if args.fan:
        with ProgressBar(None, " steps") as bar:
            ways = rules.fan_distribution(**circumstances, progress=bar.update_to)
        _add_fan(odds, ways, rules.options["minimum"])
    if args.items:
        with ProgressBar(None, " steps") as bar:
            _add_items(odds, rules.item_distribution(**circumstances, progress=bar.update_to))
    return odds


def _add_fan(odds: Odds, ways: Mapping[int, int], minimum: int) -> None:
    chances = shares(ways)
    reaching = _share_reaching(chances, minimum)
    if minimum:
        remark = f"{percent(reaching)} of complete hands reach the minimum of {minimum} fan."
        odds.remarks.append(remark)
    odds.tables.append(Chances("Fan of a concealed win", ["fan"], chances, ways, "ways"))
    odds.record.update(
        fan=count_records(["fan"], "ways", ways),
        minimum=minimum,
        reaches_minimum=chance_record(reaching),
    )
    if "no_bonus" in odds.record:
        helped = {n: _share_reaching(chances, minimum - n) for n in range(_MOST_BONUS_FAN + 1)}
        title = f"Share that reaches {minimum} fan with bonus tiles"
        odds.tables.append(Chances(title, ["bonus fan"], helped))
        odds.record["with_bonus_fan"] = [{"fan": n, **chance_record(p)} for n, p in helped.items()]


def _add_items(odds: Odds, ways: Mapping[str, int]) -> None:
    commonest_first = sorted(ways, key=lambda key: -ways[key])
    chances = {key: Fraction(ways[key], odds.record["total"]) for key in commonest_first}
    earned = {key: chance for key, chance in chances.items() if chance}
    odds.tables.append(Chances("Items of a concealed win", ["item"], earned, ways, "ways"))
    odds.record["items"] = [
        {"item": key, "ways": ways[key], **chance_record(p)} for key, p in chances.items()
    ]


def _describe_win(*, seat: str, round: str, self_draw: bool, bonus: str, door: str = "") -> str:
    return (
        f"All concealed wins {'by self-draw' if self_draw else 'on a discard'}, "
        f"seat {seat}, round {round}, {door and f'door {door}, '}"
        f"{f'with {bonus}' if bonus else 'without bonus tiles'}."
    )


def _share_reaching(chances: Mapping[int, Fraction], least: int) -> Fraction:
    return sum((chance for fan, chance in chances.items() if fan >= least), Fraction())
