"""The part of ``mjfast analyze`` that looks at the wins that count, and the chance of one."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from mjfast._util.percent import percent
from mjfast.cli.common import UsageError
from mjfast.cli.language import Names
from mjfast.cli.options import place_from, whole_int
from mjfast.cli.output import print_table, rules_label

if TYPE_CHECKING:
    import argparse

    from mjfast.hand import Hand
    from mjfast.rules import Ruleset

_LINES_PLOTTED = 6


def add_goal_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the wins that count")
    group.add_argument("--fan", type=whole_int, metavar="N", help="at least (default: the minimum)")
    group.add_argument("--item", metavar="KEY", help="an item that they earn, such as half_flush")
    group = parser.add_argument_group("the chance of drawing such a win")
    group.add_argument("--draws", type=whole_int, metavar="N", help="within this many draws")
    group.add_argument(
        "--detours",
        type=whole_int,
        metavar="N",
        help="steps off the shortest way (default: as many as a fixed amount of work allows)",
    )
    group.add_argument("--aim", choices=("win", "points"), help="what to play for (default: win)")
    group.add_argument(
        "--no-future-bonus", action="store_true", default=None, help="count no bonus tile to come"
    )
    group.add_argument("--plot", metavar="FILE", help="draw the chances; needs matplotlib")


def wants_goal(args: argparse.Namespace) -> bool:
    return (args.fan, args.item, args.draws) != (None, None, None)


def refuse_stray_options(args: argparse.Namespace) -> None:
    for option in ("detours", "aim", "no_future_bonus", "plot"):
        if args.draws is None and getattr(args, option) is not None:
            raise UsageError(f"--{option.replace('_', '-')} needs --draws")


class Prospects:
    """A hand's distance to its goal, and with ``--draws`` its chances."""

    def __init__(self, rules: Ruleset, hand: Hand, args: argparse.Namespace) -> None:
        self.hand = hand
        self.names = Names(args.lang)
        self.draws: int | None = args.draws
        self.aim = args.aim or "win"
        self.items = rules.items
        self.goal = goal = rules.goal(fan=args.fan, item=args.item, **place_from(rules, args))
        self.shanten = goal.shanten(hand)
        self.has_won = self.shanten == -1
        draws_next = hand.size % 3 == 1
        self.useful = goal.useful_tiles(hand, seen=args.seen) if draws_next else {}
        self.discards = () if draws_next else goal.discard_options(hand, seen=args.seen)
        search = {"seen": args.seen, "streak": args.streak, "detours": args.detours}
        search |= {"aim": self.aim, "future_bonus": not args.no_future_bonus}
        self.chances = () if self.draws is None else goal.win_chances(hand, self.draws, **search)

    def to_dict(self) -> dict[str, Any]:
        goal = {
            "fan": self.goal.fan,
            "item": self.goal.item,
            "shanten": self.shanten,
            "won": self.has_won,
            "useful": {str(tile): left for tile, left in self.useful.items()},
            "outs": sum(self.useful.values()),
            "discards": [option.to_dict() for option in self.discards],
        }
        return {"goal": goal, "draws": self.draws, "chances": [c.to_dict() for c in self.chances]}

    def to_cells(self) -> dict[str, Any]:
        ranked = self.chances or self.discards
        tile = ranked[0].tile if ranked and not self.has_won else None
        cells: dict[str, Any] = {
            "goal_shanten": self.shanten,
            "goal_discard": tile and self.names.tile(tile),
        }
        if self.has_won and self.chances:
            return cells | {"win_chance": 1.0}
        for chance in self.chances[:1]:
            cells |= {"win_chance": chance.win, "points": chance.points, "detours": chance.detours}
        return cells

    def show(self) -> None:
        print(f"goal     {self._goal(self.names)}")
        print(f"shanten  {self._shanten()}")
        if self.useful:
            print(f"outs     {sum(self.useful.values())}: {self.names.tiles(self.useful)}")
        if self.chances:
            self._show_chances()
        elif self.discards:
            rows = [
                [self.names.tile(d.tile), d.shanten, d.outs, self.names.tiles(d.useful)]
                for d in self.discards
            ]
            print()
            print_table(["discard", "shanten", "outs", "useful tiles"], rows)

    def plot(self, file: str) -> None:
        """In the canonical names, since matplotlib brings no Chinese font."""
        from mjfast.cli.plot import save_lines

        lines = {
            f"{'as it is' if c.tile is None else f'discard {c.tile}'}: {_percent(c.win)}": c.by_draw
            for c in self.chances[:_LINES_PLOTTED]
        }
        title = f"{self.hand}, {rules_label(self.goal.rules)}"
        save_lines(file, title, [f"Goal: {self._goal(Names('en'))}.", self._depth()], lines)

    def _shanten(self) -> str:
        if self.shanten is not None:
            return str(self.shanten)
        if any(chance.win for chance in self.chances):
            return "none: out of reach without a further bonus tile"
        return "none: out of reach"

    def _show_chances(self) -> None:
        options = {option.tile: option for option in self.discards}
        rows = []
        for chance in self.chances:
            row: dict[str, object] = {}
            if chance.tile is not None:
                option = options.get(chance.tile)
                row["discard"] = self.names.tile(chance.tile)
                row["shanten"] = "-" if option is None else option.shanten
                row["outs"] = 0 if option is None else option.outs
            row |= {"win": _percent(chance.win), "ready": _percent(chance.ready)}
            rows.append(row if chance.points is None else row | {"points": f"{chance.points:,.2f}"})
        draws = f"{self.draws} draw{'s' * (self.draws != 1)}"
        print(f"\nWithin {draws}, playing for {'the win' if self.aim == 'win' else 'points'}")
        print_table(list(rows[0]), [list(row.values()) for row in rows])
        print(f"\n{self._depth()}")
        print("Only self-draws count: claims, wins on a discard and opponents are left out.")

    def _goal(self, names: Names) -> str:
        goal = self.goal
        if goal.rules._game.scoring is None:
            return "any complete shape"
        items = [f"with {names.key(item)}" for item in self.items if item.key == goal.item]
        fan = [f"of {goal.fan} fan or more"] if goal.fan else []
        win = " ".join(["a self-drawn win", *fan, *items])
        return f"{win}, seat {names.seat(goal.seat)}, round {names.seat(goal.round)}"

    def _depth(self) -> str:
        if any(chance.pruned for chance in self.chances):
            return "Searched along the likeliest lines, so these are estimates."
        detours = min((chance.detours for chance in self.chances), default=0)
        return f"Searched with {detours or 'no'} detour{'s' * (detours != 1)}."


def _percent(chance: float) -> str:
    return percent(Fraction(round(chance, 12)))
