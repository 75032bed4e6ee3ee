"""What ``mjfast score`` says of one win: as text, as JSON, or as the cells of a row."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from mjfast.cli.language import Names
from mjfast.cli.output import print_table, rules_label
from mjfast.games import prices_of
from mjfast.payments.arguments import possible_shooters, read_feeders, read_shooter
from mjfast.payments.explaining import explain
from mjfast.scoring.circumstances import FLAGS, copies_held
from mjfast.scoring.seats import DEALER
from mjfast.tiles import FLY

if TYPE_CHECKING:
    import argparse

    from mjfast.payments.results import Liability
    from mjfast.rules import Ruleset
    from mjfast.scoring import Score

_LIABILITIES = {
    "third_dragon": "feeding the third dragon pung",
    "fourth_wind": "feeding the fourth wind pung",
    "shown_limit": "feeding a pung that brings the shown fan to the limit",
    "full_flush": "finishing a full flush with three sets shown",
    "all_terminals": "finishing all terminals with three sets shown",
    "fresh_tile": "discarding a fresh tile at the end of the wall",
    "fed": "feeding a pung earlier",
}


class Report:
    """Everything is worked out first, so that bad input leaves no half-printed answer."""

    def __init__(self, rules: Ruleset, score: Score, args: argparse.Namespace) -> None:
        self.rules = rules
        self.score = score
        self.names = Names(args.lang)
        self.any_shooter = args.shooter is None and not score.self_draw
        self.shooter = None if self.any_shooter else read_shooter(rules, score, args.shooter)
        self._history = history = {
            "fed_by": read_feeders(rules, score, args.fed_by),
            "fresh_tile": args.fresh_tile,
            "draws_left": args.draws_left,
        }
        shooters: list[str | None] = []
        if score.meets_minimum:
            shooters += possible_shooters(rules, score) if self.any_shooter else [self.shooter]
        self.payments = {seat: rules.settle(score, shooter=seat, **history) for seat in shooters}

    @property
    def liable(self) -> dict[str | None, Liability | None]:
        """Who pays for all, by shooter."""
        liability = partial(self.rules.liability, self.score, **self._history)
        return {seat: liability(shooter=seat) for seat in self.payments}

    def to_dict(self) -> dict[str, Any]:
        liability = self.liable.get(self.shooter)
        return self.score.to_dict() | {
            "shooter": self.shooter,
            "payments": self.payments.get(self.shooter),
            "liability": None if liability is None else liability.to_dict(),
            "payments_by_shooter": self.payments if self.any_shooter and self.payments else None,
            "still_to_pay": list(self._still_to_pay()),
        }

    def to_cells(self) -> dict[str, Any]:
        score, names = self.score, self.names
        items = [f"{names.key(item)} {item.fan}" for item in score.breakdown if item.fan]
        gains = self.payments.get(self.shooter, {})
        return {
            "fan": score.fan,
            "uncapped_fan": score.uncapped_fan,
            "meets_minimum": score.meets_minimum,
            "items": ", ".join(items),
            **{f"gain_{seat}": gain for seat, gain in gains.items()},
        }

    def show(self) -> None:
        score, names = self.score, self.names
        print(f"rules    {rules_label(self.rules)}")
        print(f"hand     {names.hand(score.hand)}")
        if score.reading is not None:
            print(f"reading  {names.reading(score.reading)}")
        print(f"win      {self._circumstances()}")
        print()
        print_table(["item", "", "key", "fan"], self._item_rows(), align="<<<>")
        print()
        if not score.meets_minimum:
            minimum = self.rules.options["minimum"]
            print(f"{score.fan} fan is under the minimum of {minimum}: no win, and nobody pays.")
            return
        rows = [
            [
                names.seat(shooter) if shooter else "none",
                *(f"{gain:+,}" if gain else "0" for gain in gains.values()),
            ]
            for shooter, gains in self.payments.items()
        ]
        print_table(["shooter", *map(names.seat, self.rules.seats)], rows)
        print()
        print(*self._explanations(), sep="\n")

    def _circumstances(self) -> str:
        score, names = self.score, self.names
        words = ["no shape needed" if score.win is None else names.tile(score.win)]
        if score.self_draw or self.shooter:
            words.append(f"from {names.seat(self.shooter)}" if self.shooter else "self-drawn")
        words += [f"seat {names.seat(score.seat)}", f"round {names.seat(score.round)}"]
        if score.door != DEALER:
            words.append(f"door {names.seat(score.door)}")
        if score.ready:
            words.append(f"{score.ready} ready")
        if score.streak:
            words.append(f"streak {score.streak}")
        words += [
            flag.replace("_", " ") for flag in FLAGS if flag != "self_draw" and getattr(score, flag)
        ]
        return ", ".join(words)

    def _item_rows(self) -> list[list[object]]:
        score = self.score
        rows: list[list[object]] = [
            [
                self.names.item(item) + (f" x{item.count}" if item.count > 1 else ""),
                item.chinese if self.names.in_english and item.chinese != item.name else "",
                item.key,
                "limit" if score.limit_hands else item.fan,
            ]
            for item in score.breakdown
        ]
        rows.append(["Total", "", "", score.uncapped_fan])
        if score.uncapped_fan != score.fan:
            rows.append(["Capped at the limit", "", "", score.fan])
        return rows

    def _still_to_pay(self) -> dict[str, str]:
        """What the hand earns apart from its win, and so apart from the payments shown."""
        prices, hand = prices_of(self.rules), self.score.hand
        owed = {}
        if prices.fly and (flies := copies_held(hand, FLY)):
            owed["flies"] = (
                f"Still to be paid: each Fly held earns {prices.fly:,} from each opponent, "
                f"and this hand has {flies}."
            )
        kongs = [meld for meld in hand.melds if meld.kind == "kong"]
        exposed = prices.kong or prices.added_kong
        if any(prices.concealed_kong if kong.concealed else exposed for kong in kongs):
            owed["kongs"] = "Still to be paid, if that was not done when they were made: the kongs."
        return owed

    def _explanations(self) -> list[str]:
        lines = explain(self.rules, self.score)
        lines += [
            f"{self.names.seat(liability.seat)} pays for all, for {_LIABILITIES[liability.reason]}."
            for liability in self.liable.values()
            if liability is not None
        ]
        lines += self._still_to_pay().values()
        if self.any_shooter:
            robbed = self.score.robbed_kong or self.score.robbed_flower
            lines.append(
                f"Give --shooter SEAT to pick a row{'' if robbed else ', or --self-draw'}."
            )
        return lines
