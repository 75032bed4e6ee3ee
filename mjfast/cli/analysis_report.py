"""What ``mjfast analyze`` says of one hand: as text, as JSON, or as the cells of a row."""

import argparse
from collections.abc import Mapping
from typing import Any, NamedTuple

from mjfast.cli.common import missing_sets
from mjfast.cli.goals import Prospects, wants_goal
from mjfast.cli.language import Names
from mjfast.cli.options import place_from
from mjfast.cli.output import print_table
from mjfast.hand import Hand
from mjfast.rules import Ruleset
from mjfast.tiles import FLY, Tile

_STATES = {-1: " (a complete shape)", 0: " (ready)"}


class WaitFan(NamedTuple):
    """The fan of a win on one tile. Nobody may claim a Fly, so that has no ``discard``."""

    discard: int | None
    self_draw: int

    @property
    def shown(self) -> tuple[int | str, int]:
        return "-" if self.discard is None else self.discard, self.self_draw


def fan_of_waits(rules: Ruleset, hand: Hand, place: Mapping[str, Any]) -> dict[int, WaitFan]:
    """By wait, for a whole hand that is one tile short."""
    claimed = rules.score_waits(hand, **place)
    drawn = rules.score_waits(hand, self_draw=True, **place)
    return {
        tile: WaitFan(None if tile == FLY else claimed[tile].fan, score.fan)
        for tile, score in drawn.items()
    }


def waits_text(waits: Mapping[int, WaitFan], names: Names) -> str:
    """Such as ``6m 1/3, 9m 1/3``."""
    return ", ".join("{} {}/{}".format(names.tile(tile), *fan.shown) for tile, fan in waits.items())


def wait_cells(rules: Ruleset, waits: Mapping[int, WaitFan], names: Names) -> dict[str, Any]:
    """The columns of ``--csv`` for a ready hand."""
    under = all(fan.self_draw < rules.options["minimum"] for fan in waits.values())
    return {"wait_fan": waits_text(waits, names), "under_minimum": under}


class Analysis:
    """Everything is worked out first, so that bad input leaves no half-printed answer."""

    def __init__(
        self, rules: Ruleset, text: str, args: argparse.Namespace, *, brief: bool = False
    ) -> None:
        """A ``brief`` one looks at no goal that was not asked for."""
        self.rules = rules
        self.names = Names(args.lang)
        self.hand = hand = Hand.parse(text)
        self.shanten = rules.shanten(hand)
        self.draws_next = hand.size % 3 == 1
        self.useful = rules.useful_tiles(hand, seen=args.seen) if self.draws_next else {}
        self.waits = () if self.shanten else tuple(self.useful)
        self.discards = () if self.draws_next else rules.discard_options(hand, seen=args.seen)
        self.readings = rules.decompose(hand) if self.shanten < 0 else ()
        self.place = place_from(rules, args)
        self.minimum: int = rules.options.get("minimum", 0)
        # By the discard that leaves the hand ready, or None if it is ready as it stands.
        self.wait_fan: dict[Tile | None, dict[int, WaitFan]] = {}
        # Whether a ready or complete shape is no win even by self-draw; None for other hands.
        self.under_minimum: bool | None = None
        has_fan = rules._game.scoring is not None
        self.won_at_once = has_fan and bool(hand.bonus and rules.instant_win(hand))
        whole = not missing_sets(rules, hand.size)
        if self.shanten <= 0 and has_fan and whole and not self.won_at_once:
            self._score()
        self.has_won = self.won_at_once or (self.shanten < 0 and whole and not self.under_minimum)
        self.has_goal = wants_goal(args)
        needs_goal = self.has_goal or (self.under_minimum and not brief)
        self.prospects = Prospects(rules, hand, args) if needs_goal else None

    def _score(self) -> None:
        rules, hand = self.rules, self.hand
        if self.readings:
            scores = (
                rules.score(hand, win=t, self_draw=True, **self.place) for t in set(hand.tiles)
            )
            self.under_minimum = not any(score.meets_minimum for score in scores)
            return
        for discard in [None] if self.waits else [d.tile for d in self.discards if not d.shanten]:
            waiting = hand if discard is None else hand.remove(discard)
            self.wait_fan[discard] = fan_of_waits(rules, waiting, self.place)
        if fans := [wait.self_draw for waits in self.wait_fan.values() for wait in waits.values()]:
            self.under_minimum = max(fans) < self.minimum

    def to_dict(self) -> dict[str, Any]:
        fan = {
            discard: {str(tile): wait._asdict() for tile, wait in waits.items()}
            for discard, waits in self.wait_fan.items()
        }
        return {
            "rules": self.rules.name,
            "hand": str(self.hand),
            "shanten": self.shanten,
            "win": self.shanten < 0,
            "has_won": self.has_won,
            "seat": self.place["seat"],
            "round": self.place["round"],
            "waits": [str(tile) for tile in self.waits],
            "useful": {str(tile): left for tile, left in self.useful.items()},
            "outs": sum(self.useful.values()),
            "discards": [option.to_dict() for option in self.discards],
            "readings": [reading.to_dict() for reading in self.readings],
            "wait_fan": fan.pop(None, {}),
            "wait_fan_by_discard": {str(discard): waits for discard, waits in fan.items()},
            "under_minimum": self.under_minimum,
            **(self.prospects.to_dict() if self.prospects else {"goal": None}),
        }

    def to_cells(self) -> dict[str, Any]:
        """The hand as it will wait: for one about to discard, after its best discard."""
        best = self.discards[0] if self.discards and self.shanten >= 0 else None
        useful = self.useful if best is None else best.useful
        waits = self.wait_fan.get(best.tile if best else None)
        return {
            "shanten": self.shanten,
            "discard": best and self.names.tile(best.tile),
            "outs": sum(useful.values()),
            "useful": self.names.tiles(useful),
            "under_minimum": self.under_minimum,
            **(wait_cells(self.rules, waits, self.names) if waits else {}),
            **self._goal_cells(),
        }

    def _goal_cells(self) -> dict[str, Any]:
        """A hand that has reached its goal has nothing to discard or to hope for."""
        cells = self.prospects.to_cells() if self.prospects else {}
        if self.has_won and cells.get("goal_shanten") == -1:
            return {"goal_shanten": -1, "win_chance": 1.0}
        return cells

    def show(self) -> None:
        names = self.names
        if self.has_won:
            how = " with its bonus tiles" if self.won_at_once else ""
            print(f"This hand has won{how}.\n")
        print(f"hand     {names.hand(self.hand)}")
        print(f"shanten  {self.shanten}{_STATES.get(self.shanten, '')}")
        if self.waits:
            print(f"waits    {names.tiles(self.waits)}")
        if self.draws_next:
            print(f"outs     {sum(self.useful.values())}")
        if self.shanten <= 0 or not self.has_goal:
            print()
            self._show_shape()
        if warning := self._warning():
            print(f"\n{warning}")
        if self.prospects:
            print("\nIf it plays on instead of winning:" if self.has_won else "")
            self.prospects.show()

    def _show_shape(self) -> None:
        names = self.names
        if self.readings:
            print_table(["shape", "reading"], [[r.shape, names.reading(r)] for r in self.readings])
        elif self.draws_next:
            self._show_useful()
        else:
            self._show_discards()

    def _show_useful(self) -> None:
        headers = ["useful", "left"]
        rows: list[list[object]] = [[self.names.tile(t), left] for t, left in self.useful.items()]
        if fan := self.wait_fan.get(None):
            headers += ["fan", "self-drawn"]
            for row, tile in zip(rows, self.useful, strict=True):
                row += fan[tile].shown if tile in fan else ("-", "-")
        print_table(headers, rows)

    def _show_discards(self) -> None:
        headers = ["discard", "shanten", "outs", "useful tiles"]
        rows = [
            [self.names.tile(d.tile), d.shanten, d.outs, self.names.tiles(d.useful)]
            + ([waits_text(self.wait_fan.get(d.tile, {}), self.names)] if self.wait_fan else [])
            for d in self.discards
            if d.shanten == 0 or not self.prospects
        ]
        print_table([*headers, "fan/self-drawn"] if self.wait_fan else headers, rows)

    def _warning(self) -> str:
        under = f"under the minimum of {self.minimum} fan"
        if self.under_minimum and self.readings:
            return f"The shape is complete but {under}, even self-drawn: no win."
        if self.under_minimum:
            return f"The shape is ready but {under} on every wait, even self-drawn: no win."
        claimed = [w.discard or 0 for waits in self.wait_fan.values() for w in waits.values()]
        if max(claimed, default=self.minimum) < self.minimum:
            return f"On a discard every wait is {under}: only a self-draw wins."
        return ""
