"""What a ruleset's payment methods call: each checks its arguments, and then pays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mjfast._util.quoting import quoted
from mjfast.analysis import admission
from mjfast.errors import HandError, RulesError, ScoreError
from mjfast.games import prices_of
from mjfast.hand import Hand
from mjfast.payments import arguments, sides, wins
from mjfast.payments.liability import feeding_reason, find_liability, liability_from_play
from mjfast.payments.results import Liability, Miscount, Payout
from mjfast.payments.transfers import collect_from_each
from mjfast.scoring.calls import admit_part, standing_fan
from mjfast.scoring.circumstances import copies_held, read_count
from mjfast.scoring.seats import opponents, read_door, read_opponent, read_seat
from mjfast.tiles import FLY, Tile

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from mjfast.games.rules import Rules
    from mjfast.hand import HandLike
    from mjfast.payments.arguments import BonusTiles
    from mjfast.scoring.result import Score
    from mjfast.tiles import TileLike


def settle(rules: Rules, score: Score, **history: Any) -> dict[str, int]:
    gains, _ = wins.settle_scored(rules, score, **_checked(rules, score, **history))
    return gains


def liability(rules: Rules, score: Score, **history: Any) -> Liability | None:
    return find_liability(rules, score, **_checked(rules, score, **history))


def _checked(
    rules: Rules,
    score: Score,
    shooter: str | None,
    fed_by: str | Sequence[str] | None,
    fresh_tile: bool,
    draws_left: int | None,
) -> dict[str, Any]:
    prices_of(rules)
    arguments.check_win(rules, score)
    shooter = arguments.read_shooter(rules, score, shooter)
    feeders = arguments.read_feeders(rules, score, fed_by)
    draws_left = arguments.read_draws_left(rules, draws_left, fresh_tile)
    if score.last_tile and draws_left:
        raise ScoreError(f"last_tile conflicts with draws_left={draws_left}: none is left by then")
    return {
        "shooter": shooter,
        "fed_by": feeders,
        "fresh_tile": fresh_tile,
        "draws_left": draws_left,
    }


def settle_fan(
    rules: Rules,
    fan: int,
    *,
    seat: str,
    shooter: str | None,
    streak: int,
    fed_by: str | Sequence[str] | None,
    fresh_tile: bool,
    draws_left: int | None,
) -> dict[str, int]:
    prices_of(rules)
    fan, seat = read_count(fan, "fan"), read_seat(rules, seat, "seat")
    if shooter is not None:
        shooter = read_opponent(rules, shooter, "shooter", of=seat)
    arguments.check_minimum(rules, fan)
    capped = min(fan, rules.options["limit"] or fan)
    streak = read_count(streak, "streak")
    feeders = arguments.read_feeding_seats(rules, seat, fed_by)
    draws_left = arguments.read_draws_left(rules, draws_left, fresh_tile)
    gains = wins.pay_fan(rules, capped, seat=seat, shooter=shooter, streak=streak)
    liable = liability_from_play(rules, shooter, feeders, fresh_tile, draws_left)
    return wins.paid_by_one(rules, seat, gains, liable)


def feeding_liability(
    rules: Rules, hand: HandLike, tile: TileLike, *, seat: str, round: str, door: str
) -> str | None:
    binding = prices_of(rules).paying_for_all
    seat, round = read_seat(rules, seat, "seat"), read_seat(rules, round, "round")
    door = read_door(rules, door)
    held, fed = admit_part(rules, hand), Tile(tile)
    if not (fed.is_suited or fed.is_honour) or not rules.supply[fed]:
        raise HandError(f"{rules.name} has no pung of {fed}", tile=fed)
    if binding is None or not fed.is_honour:
        return None
    melds = list(held.melds)
    if claimed := [meld for meld in melds if meld.faces[0] == fed and not meld.concealed]:
        melds.remove(claimed[0])  # With Fly, another may have been there before.
    before = Hand(melds=melds, bonus=held.bonus)
    return feeding_reason(rules, before, fed, seat=seat, round=round, door=door)


def settle_kong(rules: Rules, kind: str, *, seat: str, discarder: str | None) -> dict[str, int]:
    prices_of(rules)
    seat = read_seat(rules, seat, "seat")
    if not isinstance(kind, str) or kind not in sides.KONG_PRICES:
        kinds = ", ".join(map(repr, sides.KONG_PRICES))
        raise ScoreError(f"a kong is one of {kinds}, not {quoted(kind)}")
    if discarder is not None:
        if kind != "exposed":
            raise ScoreError(f"only an exposed kong has a discarder, and this one is {kind}")
        discarder = read_opponent(rules, discarder, "discarder", of=seat)
    return sides.pay_kong(rules, kind, seat, discarder)


def bonus_payouts(
    rules: Rules, bonus: BonusTiles, *, seat: str, door: str, dealt: BonusTiles, paid: BonusTiles
) -> tuple[Payout, ...]:
    prices_of(rules)
    seat = read_seat(rules, seat, "seat")
    held, in_deal, settled = (arguments.read_bonus(rules, tiles) for tiles in (bonus, dealt, paid))
    for role, part in (("dealt", in_deal), ("paid", settled)):
        if not part <= held:
            stray = min(part - held)
            raise HandError(f"{role} has {stray}, which is not among the tiles held", tile=stray)
    return sides.pay_bonus(rules, seat, read_door(rules, door), held, in_deal, settled)


def settle_flies(rules: Rules, held: Mapping[str, int | HandLike]) -> dict[str, int]:
    prices_of(rules)
    flies = arguments.read_by_seat(rules, held, "held", lambda _, hand: copies_held(hand, FLY))
    total, in_wall = sum(flies.values()), rules.options["flies"]
    if total > in_wall:
        raise ScoreError(f"the players hold {total} Fly, but the wall has only {in_wall}")
    return sides.pay_flies(rules, flies)


def settle_losers(
    rules: Rules, score: Score, losers: Mapping[str, int | HandLike]
) -> dict[str, int]:
    def own_fan(seat: str, hand: Hand) -> int:
        return standing_fan(rules, hand, seat=seat, round=score.round, door=score.door)

    prices_of(rules)
    arguments.check_win(rules, score)
    fan = arguments.read_by_seat(rules, losers, "losers", own_fan)
    expected = opponents(rules, score.seat)
    if set(fan) != set(expected):
        raise ScoreError(
            f"{score.seat} won, so the losers are {', '.join(expected)}, "
            f"not {', '.join(fan) or 'nobody'}"
        )
    return sides.compare_losers(rules, score, fan)


def settle_false_win(rules: Rules, seat: str) -> dict[str, int]:
    prices = prices_of(rules)
    if prices.false_win is None:
        raise RulesError(f"{rules.name} has no penalties, unless prices gives one for false_win")
    penalty = prices.false_win * prices.unit
    return collect_from_each(rules, read_seat(rules, seat, "seat"), -penalty)


def miscount(rules: Rules, hand: int | HandLike) -> Miscount:
    if not prices_of(rules).punishes_miscounts:
        raise RulesError(f"{rules.name} has no penalties for a wrong number of tiles")
    if arguments.is_hand(hand):
        size = admission.admit_tiles(rules, hand).size
    else:
        size = read_count(hand, "hand")
    surplus = size - (rules.hand_size - 1)
    return Miscount(surplus, may_win=surplus == 0, collects_for_kongs=surplus <= 0)
