"""A ruleset as the table's kernels take it: the structs of src/table/rules.pxd.

Every amount is found by asking ``payments`` about an example, so no price is stated twice.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from mjfast._table import CompiledRules
from mjfast._util.limits import MOST_FAN
from mjfast.errors import RulesError
from mjfast.games import play_of, prices_of
from mjfast.games.walls import SHAPE_BITS
from mjfast.hand import WIDTH
from mjfast.payments import sides
from mjfast.payments.liability import find_liability
from mjfast.payments.wins import pay_fan
from mjfast.scoring.scorer import scorer_for
from mjfast.table.start import RULINGS
from mjfast.table.wall import all_tiles, break_position, deal_order, door_of
from mjfast.table.wins import Facts, score_of
from mjfast.tiles import FLY, SEATS

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from mjfast.games.rules import Rules

# The lengths of the structs' arrays.
_MOST_WALL, _MOST_DEALT, _THROWS, _BONUS_PRICES = 160, 65, 19, 9
_MOST_TIMES = 16  # that an item of the catalogue is earned: once for each bonus tile
_MOST_KONGS = 20


def compile_rules(rules: Rules, rulings: int = RULINGS) -> CompiledRules:
    """Raises ``RulesError`` for rules that no table can play."""
    return _compile(rules, rulings)


@lru_cache(maxsize=64)
def _compile(rules: Rules, rulings: int) -> CompiledRules:
    play, wall = _play(rules, rulings), _wall(rules)
    scorer = scorer_for(rules, uncorrected=rulings == 1)
    return CompiledRules(
        rules,
        rulings,
        scorer=scorer,
        play=play,
        wall=wall,
        prices=_prices(rules),
        price=partial(_win_price, rules),
        judge=partial(_judge, rules, rulings) if scorer.own_items else None,
    )


def _shape_bits(shapes: Iterable[str]) -> int:
    return sum(SHAPE_BITS[shape] for shape in shapes)


def _padded(values: Sequence[Any], length: int, filler: object = 0) -> list[Any]:
    return [*values, *[filler] * (length - len(values))]


def _play(rules: Rules, rulings: int) -> dict[str, Any]:
    play = play_of(rules)
    return play._asdict() | {
        "several_winners": ("nearest", "all", "three").index(play.several_winners),
        "robbed_flower": ("never", "when_drawn", "whenever").index(play.robbed_flower),
        "shapes_that_win_first": _shape_bits(play.shapes_that_win_first),
        "shapes_that_rob_concealed_kongs": _shape_bits(play.shapes_that_rob_concealed_kongs),
        "chow_from_left": play.chow_from == "left",
        "fifth_copy": rules.options["fifth_copy"],
        "two_fly_pung": rules.options.get("two_fly_pung") != "to_win",
        "passed_win_bars_self_draws": play.passed_win == "all",
        "kong_ends_first_turn": play.kong_ends_first_turn and rulings > 1,
    }


def _wall(rules: Rules) -> dict[str, Any]:
    tiles, seats = all_tiles(rules), rules.seats
    order = deal_order(len(seats), rules.hand_size)
    if sum(rules.supply) < (needed := len(order) + play_of(rules).undrawn + 1):
        raise RulesError(
            f"the house rule tiles leaves {sum(rules.supply)} playing tiles, but a table of "
            f"{rules.name} needs {needed} to deal and draw"
        )
    return {
        "size": len(tiles),
        "dealt": len(order),
        "tiles": _padded(tiles, _MOST_WALL),
        "deal_order": _padded(order, _MOST_DEALT),
        "break_at": [break_position(len(tiles), len(seats), throw) for throw in range(_THROWS)],
        "door_at": [seats.index(door_of(rules, [throw])) for throw in range(_THROWS)],
    }


def _prices(rules: Rules) -> dict[str, Any]:
    prices, fit = prices_of(rules), _most_at_stake(rules) < 1 << 63
    kongs = [sides.pay_kong(rules, kind, "E", "S") for kind in ("exposed", "added", "concealed")]
    bonus = [
        [
            {
                "tiles": sum(1 << tile - WIDTH for tile in price.tiles),
                "later": price.later * fit,
                "dealt": price.dealt * fit,
            }
            for price in sides.bonus_prices(rules, wind)
        ]
        for wind in SEATS
    ]
    no_more = {"tiles": 0, "later": 0, "dealt": 0}
    return {
        "fit": fit,
        "kong_from_discarder": -kongs[0]["S"] * fit,
        "kongs": [-gains["W"] * fit for gains in kongs],
        "bonus": [_padded(row, _BONUS_PRICES, no_more) for row in bonus],
        "fly": -sides.pay_flies(rules, {"E": 1})["S"] * fit,
        "losers": prices.losers * prices.unit * fit,
        "losers_minimum": prices.losers_minimum,
        "shapes_paid_as_self_draw": _shape_bits(prices.shapes_paid_as_self_draw),
        "paying_for_all": _paying_for_all(rules),
    }


def _paying_for_all(rules: Rules) -> dict[str, Any]:
    binding = prices_of(rules).paying_for_all
    last_pungs = binding.last_pungs.values() if binding else ()
    return {
        "applies": binding is not None,
        "full_flush": binding and "full_flush" in binding.hands,
        "all_terminals": binding and "all_terminals" in binding.hands,
        "last_pungs": _padded([sum(1 << kind for kind in kinds) for kinds in last_pungs], 2),
        "warning_sets": binding.warning_sets if binding else 0,
        "fresh_tile_draws": binding.fresh_tile_draws if binding else 0,
    }


def _most_at_stake(rules: Rules) -> int:
    """A bound on what a seat can gain or lose in a hand with no streak."""
    prices, scorer, seats = prices_of(rules), scorer_for(rules), len(rules.seats)
    items = scorer.listing()
    uncapped = sum(i.fan * (MOST_FAN if i.key in scorer.own_items else _MOST_TIMES) for i in items)
    most_fan, limit_hands = scorer.limit or uncapped, sum(item.limit_hand for item in items)
    win = max(
        pay_fan(rules, fan, seat="E", shooter=shooter, limit_hands=limit_hands)["E"]
        for fan in (most_fan, *prices.payouts)
        for shooter in (None, "S")
    )
    kong = max(sides.pay_kong(rules, kind, "E", "S")["E"] for kind in sides.KONG_PRICES)
    bonus = sum(
        max(price.later, price.dealt) for wind in SEATS for price in sides.bonus_prices(rules, wind)
    )
    flies = sides.pay_flies(rules, {"E": sum(rules.supply[FLY:])})["E"]
    losers = prices.losers * prices.unit * uncapped
    return seats * (win + bonus) + _MOST_KONGS * kong + flies + losers


def _win_price(rules: Rules, fan: int, limit_hands: int) -> dict[str, list[int]]:
    def debts(winner: str, other: str, streak: int) -> list[int]:
        """West's: for a self-draw, as the shooter, and when another shot."""
        pay = partial(pay_fan, rules, fan, seat=winner, streak=streak, limit_hands=limit_hands)
        return [-pay(shooter=shooter)["W"] for shooter in (None, "W", other)]

    with_dealer, after_one = debts("E", "S", 0), debts("E", "S", 1)
    return {
        "plain": debts("S", "E", 0),
        "with_dealer": with_dealer,
        "per_streak": [more - debt for debt, more in zip(with_dealer, after_one, strict=True)],
    }


def _judge(rules: Rules, rulings: int, facts: tuple[Any, ...]) -> tuple[int, int, int, bool] | None:
    score = score_of(rules, rulings, Facts(*facts))
    if score is None or score.reading is None:
        return None
    # Any shooter will do to learn whether the tile itself binds.
    binds = not score.self_draw and find_liability(rules, score, "E", (), False, None) is not None
    return score.fan, score.limit_hands, SHAPE_BITS[score.reading.shape], binds
