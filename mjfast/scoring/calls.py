"""What a ruleset's scoring methods call: each checks its arguments, and then scores."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mjfast._util.arguments import read_flag
from mjfast.analysis import admission, discards
from mjfast.analysis.readings import build_reading
from mjfast.errors import HandError, ScoreError
from mjfast.hand import Hand
from mjfast.notation import winning_tile
from mjfast.scoring import own_items
from mjfast.scoring.circumstances import (
    NO_EXTRA,
    Situation,
    check_winning_tile,
    copies_held,
    not_the_marked_tile,
    pack,
    read_count,
    read_extra,
    situation_of,
    stated_in,
)
from mjfast.scoring.items.definition import Scope
from mjfast.scoring.result import GameItem, Score
from mjfast.scoring.scorer import Scorer, scorer_for
from mjfast.tiles import FLOWERS, FLY, SEASONS, Tile, TileLike

if TYPE_CHECKING:
    from collections.abc import Mapping

    from mjfast.games.rules import Rules
    from mjfast.hand import HandLike

    Extra = Mapping[str, int] | None

_ALL_FLOWERS = frozenset(FLOWERS + SEASONS)


def items(rules: Rules) -> tuple[GameItem, ...]:
    return scorer_for(rules).listing() if rules._game.scoring else ()


def score(
    rules: Rules,
    hand: HandLike,
    win: TileLike,
    arguments: Mapping[str, Any],
    *,
    streak: int = 0,
    extra: Extra = None,
    uncorrected: bool = False,
) -> Score:
    scorer = scorer_for(rules, uncorrected=True) if uncorrected else scorer_for(rules)
    marked = winning_tile(hand) if isinstance(hand, str) else None
    hand = admission.validate(rules, hand)
    if hand.size != rules.hand_size:
        raise HandError(
            f"a winning hand has {rules.hand_size} tiles with the winning one, not {hand.size}"
        )
    situation = situation_of(rules, hand, **stated_in(arguments))
    tile = Tile(win)
    if marked is not None and marked != tile:
        raise not_the_marked_tile(tile, marked)
    check_winning_tile(hand, tile, situation)
    scorer.check_not_won_already(situation)
    found = best_score(
        scorer, hand, tile, situation, read_count(streak, "streak"), read_extra(extra)
    )
    if found is None:
        at_once = scorer.win_at_once(pack(situation)) is not None
        hint = "; for its win without a shape, use score_instant" if at_once else ""
        raise HandError(f"{hand} is not a winning hand in {rules.name}{hint}")
    return found


def best_score(
    scorer: Scorer,
    hand: Hand,
    tile: Tile,
    situation: Situation,
    streak: int = 0,
    extra: Mapping[str, int] = NO_EXTRA,
) -> Score | None:
    """The score of a whole hand in circumstances that are checked already; None if it is no win."""
    if scorer.own_items:
        best = own_items.best_reading(scorer, hand, tile, situation, streak)
        return best and scorer.make_score(hand, tile, *best, situation, streak, extra)
    counts, melds = hand.counts, hand._meld_bytes
    if (found := scorer.best_worth(counts, melds, tile, pack(situation))) is None:
        return None
    features, verdict = found
    shape, groups = scorer.reader.reading(counts, melds, tile, scorer.with_waits, features)
    reading = build_reading(shape, groups, hand)
    return scorer.make_score(hand, tile, reading, verdict, situation, streak, extra)


def score_waits(
    rules: Rules, hand: HandLike, arguments: Mapping[str, Any], *, streak: int, extra: Extra
) -> dict[Tile, Score]:
    scorer = scorer_for(rules)
    hand = admission.validate(rules, hand)
    if hand.size == rules.hand_size:
        raise HandError(f"a waiting hand has {rules.hand_size - 1} tiles, not {hand.size}")
    streak, extra = read_count(streak, "streak"), read_extra(extra)
    waiting = situation_of(rules, hand, **stated_in(arguments))
    scorer.check_not_won_already(waiting)
    fly_left = waiting.flies + waiting.laid_flies < rules.options["flies"]
    on_fly = waiting._replace(self_draw=True, flies=waiting.flies + 1) if fly_left else waiting
    scores = {}
    for tile in discards.waits(rules, hand):
        if waiting.robbed_kong and (tile == FLY or copies_held(hand, tile)):
            continue
        if tile != FLY or fly_left:
            situation = on_fly if tile == FLY else waiting
            if found := best_score(scorer, hand.add(tile), tile, situation, streak, extra):
                scores[tile] = found
    return scores


def admit_part(rules: Rules, tiles: HandLike) -> Hand:
    """All or part of one player's hand."""
    hand = admission.admit_tiles(rules, tiles)
    if hand.size > rules.hand_size:
        raise HandError(
            f"a {rules.name} hand has at most {rules.hand_size} tiles, "
            f"a declared set counting three; this has {hand.size}"
        )
    admission.check_declared_copies(rules, hand)
    return hand


def instant_win(rules: Rules, hand: HandLike, *, first_turn: bool) -> str | None:
    scorer = scorer_for(rules)
    hand = admit_part(rules, hand)
    situation = situation_of(rules, hand, self_draw=True, first_turn=first_turn)
    place = scorer.win_at_once(pack(situation))
    return None if place is None else scorer.keys[place]


def score_instant(
    rules: Rules,
    hand: HandLike,
    *,
    streak: int,
    extra: Extra,
    robbed_flower: bool,
    **circumstances: Any,
) -> Score:
    scorer = scorer_for(rules)
    hand = admit_part(rules, hand)
    situation = situation_of(rules, hand, self_draw=True, **circumstances)
    if read_flag(robbed_flower, "robbed_flower"):
        if len(held := _ALL_FLOWERS.intersection(hand.bonus)) < len(_ALL_FLOWERS) - 1:
            raise ScoreError(f"robbed_flower needs seven flowers and seasons, not {len(held)}")
        if "robbed_flower" not in scorer.keys:
            raise ScoreError(f"these rules of {rules.name} have no robbed_flower win")
        if lacking := _ALL_FLOWERS.difference(rules.bonus_tiles):
            raise ScoreError(f"robbed_flower needs all eight, but the wall has no {min(lacking)}")
        bonus = tuple(sorted(_ALL_FLOWERS.union(hand.bonus)))
        situation = situation._replace(bonus=bonus, self_draw=False, robbed_flower=True)
    if scorer.win_at_once(pack(situation)) is None:
        keys = ", ".join(scorer.keys[place] for place in scorer.places(Scope.AT_ONCE))
        raise ScoreError(f"the hand does not win at once; {rules.name} has {keys or 'no such win'}")
    verdict = scorer.add_up(scorer.earned(pack(situation), Scope.AT_ONCE | Scope.BONUS))
    streak, extra = read_count(streak, "streak"), read_extra(extra)
    return scorer.make_score(hand, None, None, verdict, situation, streak, extra)


def standing_fan(rules: Rules, hand: HandLike, **circumstances: Any) -> int:
    scorer = scorer_for(rules)
    hand = admit_part(rules, hand)
    situation = situation_of(rules, hand, **circumstances)
    return scorer.standing_fan(hand.counts, hand._meld_bytes, pack(situation))
