"""A game's items under its house rules, applied to features."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from mjfast.analysis.readings import reader_for
from mjfast.errors import RulesError, ScoreError
from mjfast.games.definition import LIMIT, ItemValue, Options
from mjfast.games.items import items_in_force, replacements
from mjfast.games.lookup import scoring_of
from mjfast.scoring.features import NO_SHAPE, Features, features_of
from mjfast.scoring.items import CATALOGUE
from mjfast.scoring.items.definition import Item, Scope, Test
from mjfast.scoring.result import GameItem, ScoreItem, Verdict

if TYPE_CHECKING:
    from collections.abc import Mapping

    from mjfast._readings import Reader
    from mjfast.games.rules import Rules
    from mjfast.scoring.circumstances import Situation

Tests = tuple[tuple[int, Test], ...]


class Scorer:
    """The items in force. Each is known by its place in `keys`, `tests` and `values`."""

    def __init__(self, rules: Rules, reader: Reader) -> None:
        options = rules.options
        self.reader = reader
        self.game = rules.name
        self.minimum: int = options["minimum"]
        self.limit: int | None = options["limit"]
        self._in_force = items_in_force(rules._game, options)
        self._items = [_item_for(valued, options) for valued in self._in_force]
        self.keys = tuple(item.key for item in self._in_force)
        self.tests = tuple(item.times for item in self._items)
        self.values: list[int] = [item.fan or options["limit"] for item in self._in_force]
        self.limit_hands = {place for place, item in enumerate(self._in_force) if item.fan is LIMIT}
        self.replacements = replacements(self._in_force)
        self.with_waits = any(item.reads_wait for item in self._items)
        self._lines: dict[tuple[int, int, bool], ScoreItem] = {}
        self.bonus_tests = self._tests(Scope.BONUS)
        self.pung_tests = self._tests(Scope.PUNG)
        self.instant_tests = self._tests(Scope.AT_ONCE)
        self.own_tests = self._tests(Scope.READING)
        self.own_items = tuple(self.keys[place] for place, _ in self.own_tests)
        self.hand_tests = self._tests(Scope.PUNG, Scope.AT_ONCE, Scope.WIN)

    def _tests(self, *scopes: Scope) -> Tests:
        tests = enumerate(self.tests)
        return tuple((place, test) for place, test in tests if self._items[place].scope in scopes)

    def listing(self) -> tuple[GameItem, ...]:
        return tuple(
            GameItem(
                key=valued.key,
                name=item.name,
                chinese=valued.chinese_names,
                fan=fan,
                condition=item.condition,
                replaces=tuple(filter(valued.replaced.__contains__, self.keys)),
                limit_hand=valued.fan is LIMIT,
            )
            for valued, item, fan in zip(self._in_force, self._items, self.values, strict=True)
        )

    def refuse_own_items(self, call: str) -> None:
        """For a call that sees only the features of a reading."""
        if self.own_items:
            raise RulesError(
                f"{call} cannot count the own item {', '.join(self.own_items)}, which only score "
                "can try on a hand; use rules without it in own_items, or with 0 for it in fan"
            )

    def check_not_won_already(self, win: Situation) -> None:
        """Tiles that win at once end the hand as they come, so no later tile is claimed."""
        if win.self_draw or not (win.bonus or win.flies):
            return
        for place, test in self.instant_tests:
            if test(NO_SHAPE, win):
                raise ScoreError(
                    f"{self.keys[place]} wins at once, so the hand cannot have won on another "
                    "player's tile; give self_draw, or use score_instant"
                )

    def judge(self, record: int, win: Situation) -> Verdict:
        """The worth of one of the kernel's records."""
        return self.add_up(earned(self.hand_tests, features_of(record), win), win)

    def best(self, records: list[int], win: Situation) -> tuple[int, Verdict]:
        """The first of the records that are worth most."""
        best_record, best = records[0], _recall(self, records[0], win)
        for record in records[1:]:
            verdict = _recall(self, record, win)
            if verdict[:3] > best[:3]:
                best_record, best = record, verdict
        return best_record, best

    def add_up(self, items: dict[int, int], win: Situation) -> Verdict:
        """The worth of `items`, which it uses up, together with the bonus tiles."""
        if win.bonus or win.laid_flies:
            items |= _bonus_items(self, win)
        for place, other, each in self.replacements:
            if place in items and other in items:
                times = items.pop(other)
                if each is not None and times > each * items[place]:
                    items[other] = times - each * items[place]
        limit_hands = self.limit_hands.intersection(items)
        keys = [(place, items[place], win.self_draw) for place in sorted(limit_hands or items)]
        lines = tuple([self._lines.get(key) or self._line(*key) for key in keys])
        if self.limit and limit_hands:
            return Verdict(self.limit, len(lines), self.limit, lines)
        return self._summed(lines)

    def with_extra(self, verdict: Verdict, extra: Mapping[str, int]) -> Verdict:
        """With fan that only the players saw. A limit hand replaces them, as it does all others."""
        for line in verdict.breakdown:
            if line.key in extra:
                raise ScoreError(f"extra has {line.key}, which the hand has earned already")
        if verdict.limit_hands:
            return verdict
        lines = [ScoreItem(name, name, name, fan) for name, fan in extra.items()]
        return self._summed((*verdict.breakdown, *lines))

    def _summed(self, lines: tuple[ScoreItem, ...]) -> Verdict:
        total = sum([line.fan for line in lines])
        return Verdict(min(total, self.limit or total), 0, total, lines)

    def _line(self, place: int, times: int, self_draw: bool) -> ScoreItem:
        item = self._in_force[place]
        chinese = item.chinese if self_draw else item.chinese_on_discard or item.chinese
        fan = self.values[place] * times
        line = ScoreItem(item.key, self._items[place].name, chinese, fan, int(times))
        return self._lines.setdefault((place, times, self_draw), line)


# Most wins have one of a few hundred records.
_recall = lru_cache(maxsize=8192)(Scorer.judge)


@lru_cache(maxsize=1024)
def _bonus_items(scorer: Scorer, win: Situation) -> dict[int, int]:
    return earned(scorer.bonus_tests, NO_SHAPE, win)


def earned(tests: Tests, hand: Features, win: Situation) -> dict[int, int]:
    """How often each test is met, by the place of its item, before any replacement."""
    return {place: times for place, test in tests if (times := test(hand, win))}


def _item_for(valued: ItemValue, options: Options) -> Item:
    for own in options["own_items"]:
        if own.key == valued.key:
            return Item(own.name, own.condition, own, Scope.READING, False, {})
    return CATALOGUE[valued.variant or valued.key].under(options)


@lru_cache(maxsize=256)
def scorer_for(rules: Rules, *, uncorrected: bool = False) -> Scorer:
    """An `uncorrected` one counts waits as the first release did, for what that release stored."""
    dead_waits = scoring_of(rules._game).dead_waits and not uncorrected
    return Scorer(rules, reader_for(rules, dead_waits=dead_waits))
