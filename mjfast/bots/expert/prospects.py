"""What a hand is worth: its chance of each size of win times the points, and its kongs to come."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from mjfast.bots.expert import outlook
from mjfast.bots.expert.stakes import kong_gain, own_win
from mjfast.tiles import FLY, KINDS

if TYPE_CHECKING:
    from collections.abc import Mapping

    from mjfast.bots.expert.race import Race
    from mjfast.hand import Hand
    from mjfast.solver.goals import Goal
    from mjfast.table.views import View
    from mjfast.tiles import Tile

_FAN_STEPS = (1, 2, 4)
_A_STEP_FARTHER = 0.4  # of the chance
_MOST_STEPS_FARTHER = 2
_WORTH_A_LOOK = 0.12  # of the plain win
_AMBITION = 0.8  # A hand cannot go all out for two goals.
_DEAD_OUTS = 2
_SEARCH_WEIGHT, _SEARCH_DISTANCE, _DRAWS_A_TURN = 0.35, 2, 2
_IN_TIME = 0.55  # the share of its turns in which a bonus tile or a kong is still of use


class _Route(NamedTuple):
    distance: int
    useful: Mapping[Tile, int]
    chance: float


class Prospects:
    """Values the hands that one seat could hold. A win also spares it ``loss``."""

    def __init__(self, view: View, race: Race, loss: float, laid_flies: int) -> None:
        self._view, self._race, self._loss, self._laid_flies = view, race, loss, laid_flies
        self._seat = outlook.seat_of(view)
        bonus_left = outlook.bonus_left(view)
        self._bonus_left = sorted(bonus_left, key=bonus_left.__getitem__)
        self._share_of_wall = _IN_TIME * race.turns / (view.tiles_left + len(view.seats))
        self._fan_to_come = self._share_of_wall * sum(bonus_left.values())
        # The search grows fast with the distance, and much faster with Fly in the wall.
        distance = self._goal(None, self_draw=True).shanten(view.hand)
        self._with_flies = view.rules.width > KINDS
        self._searches = distance is not None and distance + self._with_flies <= _SEARCH_DISTANCE

    def worth(self, hand: Hand, seen: Hand, lead: float = 0) -> dict[Tile | None, float]:
        """The points to expect after each discard; under ``None``, if the hand is to draw."""
        estimated = self._by_goals(hand, seen, lead)
        searched = self._by_search(hand, seen) if self._searches else estimated
        kongs = self._kongs_to_come(hand)
        all_kongs = sum(kongs.values())
        return {
            tile: (1 - _SEARCH_WEIGHT) * estimated.get(tile, 0)
            + _SEARCH_WEIGHT * searched.get(tile, 0)
            + (all_kongs - kongs.get(tile, 0))
            for tile in (set(hand.tiles) if hand.size % 3 == 2 else {None})
        }

    def _by_goals(self, hand: Hand, seen: Hand, lead: float) -> dict[Tile | None, float]:
        """Each goal adds its chance times what it pays over the one below."""
        worth: dict[Tile | None, float] = {}
        easiest: dict[Tile | None, _Route] = {}
        for fan, points in self._aims(hand):
            routes = self._routes(self._goal(fan, self_draw=False), hand, seen, lead, easiest)
            for tile, route in routes.items():
                worth[tile] = worth.get(tile, 0) + route.chance * points
            easiest = easiest or routes
        return worth

    def _aims(self, hand: Hand) -> list[tuple[int, float]]:
        """The fan of the easiest win and of the most promising larger one, with what each adds."""
        rules = self._view.rules
        minimum, limit = rules.options["minimum"], rules.options["limit"]
        standing = outlook.standing_fan(self._view, self._seat, hand, self._laid_flies)
        plain = max(min(standing, limit or standing), minimum)
        nearest = self._goal(plain, self_draw=False).shanten(hand)
        aims, below = [(plain, self._prize(plain))], self._prize(plain)
        if standing < minimum:  # A bonus tile may yet make up the last fan.
            short = self._goal(minimum - 1, self_draw=False).shanten(hand)
            if short is not None and (nearest is None or short < nearest):
                hope = self._prize(minimum - 1)
                aims = [(minimum - 1, hope), (plain, below - hope)]
        # A distant goal takes long to find where Fly can stand for tiles of every suit.
        if nearest is None or (self._with_flies and all(rules.supply[::9])):
            return aims
        larger = {plain + step for step in _FAN_STEPS}
        if limit:
            larger = {min(fan, limit) for fan in (*larger, limit)}
        best, promise, behind = None, _WORTH_A_LOOK * below, 0
        for fan in sorted(larger):
            more = self._prize(fan) - below
            if more * _A_STEP_FARTHER**behind <= promise:
                continue
            distance = self._goal(fan, self_draw=False).shanten(hand)
            if distance is None or (behind := distance - nearest) > _MOST_STEPS_FARTHER:
                break
            if more * _A_STEP_FARTHER**behind > promise:
                more *= self._unspoilt(hand, fan, distance)
            if more * _A_STEP_FARTHER**behind > promise:
                best, promise = (fan, _AMBITION * more), more * _A_STEP_FARTHER**behind
        return [*aims, best] if best else aims

    def _unspoilt(self, hand: Hand, fan: int, distance: int) -> float:
        """The chance that no bonus tile comes first, if one would set this goal back; else 1."""
        if hand.bonus or not self._bonus_left:
            return 1.0
        spoilt = self._goal(fan, self_draw=False).shanten(hand.add(self._bonus_left[0]))
        if spoilt is not None and spoilt <= distance:
            return 1.0
        return math.exp(-self._share_of_wall * len(self._bonus_left))

    def _routes(
        self, goal: Goal, hand: Hand, seen: Hand, lead: float, easiest: Mapping[Tile | None, _Route]
    ) -> dict[Tile | None, _Route]:
        """The way to the goal after each discard, given the ways to the easiest one."""
        race = self._race
        options: list[tuple[Tile | None, int, Mapping[Tile, int]]] = []
        if hand.size % 3 == 2:
            options = [(o.tile, o.shanten, o.useful) for o in goal.discard_options(hand, seen=seen)]
        elif (distance := goal.shanten(hand)) is not None:
            options = [(None, distance, goal.useful_tiles(hand, seen=seen))]
        routes: dict[Tile | None, _Route] = {}
        is_dead = bool(options) and not easiest and sum(options[0][2].values()) <= _DEAD_OUTS
        best = 0.0
        for tile, distance, useful in options:
            if distance == options[0][1]:
                chance = race.chance(hand, tile, distance, useful, lead)
                best = max(best, chance)
            elif is_dead:
                chance = _A_STEP_FARTHER * max(best, race.chance(hand, tile, distance, useful, 0))
            else:  # Its many outs would flatter a step back: most only restore the hand.
                chance = _A_STEP_FARTHER * best
            if easy := easiest.get(tile):
                chance = min(chance, easy.chance)
                # The further steps hang on the tiles that only this goal needs.
                if distance > easy.distance and (needed := set(useful).difference(easy.useful)):
                    outs = race.outs(hand, distance, needed)
                    further = race.chance_to_collect(distance - easy.distance, outs)
                    chance = min(chance, easy.chance * further)
            routes[tile] = _Route(distance, useful, chance)
        return routes

    def _by_search(self, hand: Hand, seen: Hand) -> dict[Tile | None, float]:
        """The exact worth of drawing alone, with more draws to stand in for claims."""
        view, race = self._view, self._race
        draws = min(sum(race.unseen), math.ceil(_DRAWS_A_TURN * race.turns))
        on_average, self_drawn = own_win(view.rules, self._seat, 0, view.streak)
        share = on_average / (self_drawn or 1)
        chances = self._goal(None, self_draw=True).win_chances(
            hand, draws, seen=seen, streak=view.streak, detours=0, aim="points", future_bonus=False
        )
        return {c.tile: (c.points or 0) * share + c.win * self._loss for c in chances}

    def _prize(self, fan: int) -> float:
        """What a win is worth that has ``fan`` before the bonus tiles that may yet come."""
        view, expected = self._view, self._fan_to_come
        none = math.exp(-expected)
        return sum(
            chance * (self._loss + own_win(view.rules, self._seat, fan + more, view.streak)[0])
            for more, chance in enumerate((none, none * expected, 1 - none * (1 + expected)))
            if fan + more >= view.rules.options["minimum"]
        )

    def _kongs_to_come(self, hand: Hand) -> dict[int | None, float]:
        """What each pung may yet be paid as a kong. The claimed ones are together under -1."""
        rules, race, seat = self._view.rules, self._race, self._seat
        drawn = _IN_TIME * race.turns / race.pool
        thrown = _IN_TIME * (len(rules.seats) - 1)
        points = kong_gain(rules, seat, "concealed") + thrown * kong_gain(rules, seat, "exposed")
        kongs: dict[int | None, float] = {
            kind: drawn * points
            for kind in range(KINDS)
            if hand.counts[kind] == 3 and race.unseen[kind]
        }
        pungs = [meld for meld in hand.melds if meld.kind == "pung" and FLY not in meld.tiles]
        live = sum(race.unseen[meld.tiles[0]] for meld in pungs)
        return kongs | {-1: drawn * live * kong_gain(rules, seat, "added")}

    def _goal(self, fan: int | None, *, self_draw: bool) -> Goal:
        return outlook.goal_of(self._view, fan, self_draw=self_draw, laid_flies=self._laid_flies)
