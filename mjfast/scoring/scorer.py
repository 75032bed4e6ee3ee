"""A game's items under its house rules.

The kernels value every win, here as in batches, distributions, goals and at the table. They call
an item's test only for a case that is new to them.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from mjfast._fan import ItemTable
from mjfast.analysis.readings import reader_for
from mjfast.errors import RulesError, ScoreError
from mjfast.games.definition import LIMIT, ItemValue, Options
from mjfast.games.items import items_in_force, replacements
from mjfast.games.lookup import scoring_of
from mjfast.scoring.circumstances import STATED, Situation, pack
from mjfast.scoring.features import Circumstances, Features, Reads
from mjfast.scoring.items import catalogued
from mjfast.scoring.items.definition import Item, Scope
from mjfast.scoring.result import GameItem, Score, ScoreItem

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from mjfast._readings import Reader
    from mjfast.analysis.readings import Reading
    from mjfast.games.rules import Rules
    from mjfast.hand import Hand
    from mjfast.tiles import Tile

Lines = tuple[tuple[int, int], ...]  # The place of each item that counts, and how often it does.

_SHOWN = (*STATED, "robbed_flower")  # The first fields of a Situation, which a Score repeats.


class Verdict(NamedTuple):
    """What some items are worth. The first three fields rank one verdict against another."""

    fan: int
    limit_hands: int
    uncapped_fan: int
    lines: Lines


class Scorer(ItemTable):
    """The items in force. Each is known by its place in `keys`, `items` and `values`."""

    def __init__(self, rules: Rules, reader: Reader) -> None:
        options = rules._options
        self.game = rules.name
        self.minimum: int = options["minimum"]
        self.limit: int | None = options["limit"]
        self._in_force = items_in_force(rules._game, options)
        self.items = [_item_for(valued, options) for valued in self._in_force]
        self.keys = tuple(item.key for item in self._in_force)
        self.values: list[int] = [item.fan or options["limit"] for item in self._in_force]
        self.replacements = replacements(self._in_force)
        self.with_waits = any(item.reads_wait for item in self.items)
        self._places: dict[Scope, list[int]] = {}
        self.own_items = tuple(self.keys[place] for place in self.places(Scope.READING))
        self.set_items(
            reader=reader,
            with_waits=self.with_waits,
            ask=partial(_ask, self.items),
            values=self.values,
            scopes=[item.scope for item in self.items],
            replacements=self.replacements,
            limit_hands={place for place, item in enumerate(self._in_force) if item.fan is LIMIT},
            limit=self.limit,
        )

    def places(self, scopes: Scope) -> list[int]:
        """Those of the items of any of these scopes."""
        if scopes not in self._places:
            items = enumerate(self.items)
            self._places[scopes] = [place for place, item in items if item.scope in scopes]
        return self._places[scopes]

    def earned(self, situation: int, scopes: Scope, features: int = 0) -> dict[int, int]:
        """How often each of those items is earned, by place, before any replacement."""
        places = self.places(scopes)
        return {at: times for at in places if (times := self.times(at, features, situation))}

    def add_up(self, earned: dict[int, int]) -> Verdict:
        """With replacements and the limit."""
        return Verdict(*self.worth(earned))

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
            for valued, item, fan in zip(self._in_force, self.items, self.values, strict=True)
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
        if (place := self.win_at_once(pack(win))) is not None:
            raise ScoreError(
                f"{self.keys[place]} wins at once, so the hand cannot have won on another "
                "player's tile; give self_draw, or use score_instant"
            )

    def make_score(
        self,
        hand: Hand,
        tile: Tile | None,
        reading: Reading | None,
        verdict: tuple[int, int, int, Lines],
        win: Situation,
        streak: int,
        extra: Mapping[str, int],
    ) -> Score:
        """As `Score(...)`, whose frozen fields would take a third of the time of `score`."""
        fan, limit_hands, uncapped_fan, lines = verdict
        breakdown = _breakdown(self, lines, win.self_draw)
        if extra:
            for line in breakdown:
                if line.key in extra:
                    raise ScoreError(f"extra has {line.key}, which the hand has earned already")
            if not limit_hands:  # They replace extra fan, as they do all others.
                breakdown += tuple(ScoreItem(key, key, key, each) for key, each in extra.items())
                uncapped_fan += sum(extra.values())
                fan = min(uncapped_fan, self.limit or uncapped_fan)
        fields = {
            **_shown(win[: len(_SHOWN)]),
            "rules": self.game,
            "hand": hand,
            "win": tile,
            "fan": fan,
            "uncapped_fan": uncapped_fan,
            "meets_minimum": fan >= self.minimum or reading is None,
            "breakdown": breakdown,
            "limit_hands": limit_hands,
            "reading": reading,
            "streak": streak,
            "extra": extra,
        }
        score = object.__new__(Score)
        object.__setattr__(score, "__dict__", fields)
        object.__setattr__(score, "_scorer", self)
        return score

    def line(self, place: int, times: int, self_draw: bool) -> ScoreItem:
        item = self._in_force[place]
        chinese = item.chinese if self_draw else item.chinese_on_discard or item.chinese
        fan = self.values[place] * times
        return ScoreItem(item.key, self.items[place].name, chinese, fan, times)


_line = lru_cache(maxsize=1024)(Scorer.line)


@lru_cache(maxsize=4096)
def _breakdown(scorer: Scorer, lines: Lines, self_draw: bool) -> tuple[ScoreItem, ...]:
    return tuple([_line(scorer, place, times, self_draw) for place, times in lines])


@lru_cache(maxsize=1024)
def _shown(circumstances: tuple[object, ...]) -> dict[str, object]:
    return dict(zip(_SHOWN, circumstances, strict=True))


def _ask(items: Sequence[Item], place: int, features: int, situation: int) -> tuple[Reads, int]:
    """The fields that an item's test reads, and how often the item is earned."""
    item = items[place]
    reads: Reads = {}
    if item.scope is Scope.READING:  # Only `own_items.best_reading` can try it.
        return reads, 0
    return reads, item.times(Features(features, 0, reads), Circumstances(0, situation, reads))


def _item_for(valued: ItemValue, options: Options) -> Item:
    for own in options["own_items"]:
        if own.key == valued.key:
            return Item(own.name, own.condition, own, Scope.READING, False, {})
    return catalogued(valued).under(options)


@lru_cache(maxsize=256)
def scorer_for(rules: Rules, *, uncorrected: bool = False) -> Scorer:
    """An `uncorrected` one counts waits by the rulings of version 1, for hands saved under them."""
    dead_waits = scoring_of(rules._game).dead_waits and not uncorrected
    return Scorer(rules, reader_for(rules, dead_waits=dead_waits))
