"""The sets that a hand can make with another player's discard."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from mjfast.analysis import admission
from mjfast.analysis.admission import physical_counts
from mjfast.errors import HandError
from mjfast.hand import Hand, HandLike
from mjfast.melds import Meld, runs_through
from mjfast.tiles import COPIES, FLY, Tile, TileLike

if TYPE_CHECKING:
    from mjfast.games.rules import Rules


def claims(rules: Rules, hand: HandLike, tile: TileLike) -> tuple[Meld, ...]:
    held = admission.admit(rules, hand)
    discard = Tile(tile)
    _check_discard(rules, held, discard)
    found = []
    for meld in possible_claims(held.counts, discard):
        rule = rule_against_claim(rules, held.counts, held.melds, discard, meld)
        if rule == "two_fly_pung":
            allowed = _within_copies(rules, held.counts, held.melds, discard, meld)
            if allowed and _wins(rules, held, meld):
                found.append(meld)
        elif rule is None:
            found.append(meld)
    return tuple(found)


def _check_discard(rules: Rules, hand: Hand, discard: Tile) -> None:
    if hand.size % 3 != 1:
        raise HandError(f"a hand that claims a discard has 3k+1 tiles, not {hand.size}")
    if discard > FLY:
        raise HandError(f"{discard} is a bonus tile, which is never discarded", tile=discard)
    copies = rules.supply[discard] if discard < rules.width else 0
    if not copies:
        raise admission.not_in_wall(rules, discard)
    if physical_counts(hand)[discard] >= copies:
        raise HandError(
            f"nobody can discard {discard}: the hand holds every copy of it", tile=discard
        )


def _wins(rules: Rules, hand: Hand, two_fly_pung: Meld) -> bool:
    rest = hand.remove(FLY).remove(FLY)
    return rules.is_win(Hand(rest.counts, (*rest.melds, two_fly_pung)))


def possible_claims(counts: Sequence[int], discard: Tile) -> list[Meld]:
    """Return the sets that 35 trusted counts can make with a discard, whatever the house rules."""
    if discard == FLY:
        return []
    chows, fly_chows, pung, fly_pung, two_fly_pung, kong = _candidates(discard)
    alike, flies = counts[discard], counts[FLY]
    found = [chow for first, second, chow in chows if counts[first] and counts[second]]
    if flies:
        found += [chow for partner, chow in fly_chows if counts[partner]]
    if alike >= 2:
        found.append(pung)
    if alike and flies:
        found.append(fly_pung)
    if flies >= 2:
        found.append(two_fly_pung)
    if alike == 3:
        found.append(kong)
    return found


def rule_against_claim(
    rules: Rules, counts: Sequence[int], melds: Sequence[Meld], discard: Tile, claim: Meld
) -> str | None:
    """Return the house rule that forbids making a possible claim and playing on, if one does."""
    if claim.stands_for and not rules.supply[claim.stands_for[0]]:
        return "tiles"
    if len(claim.stands_for) == 2 and rules.options.get("two_fly_pung") == "to_win":
        return "two_fly_pung"
    return None if _within_copies(rules, counts, melds, discard, claim) else "fifth_copy"


def _within_copies(
    rules: Rules, counts: Sequence[int], melds: Sequence[Meld], discard: Tile, claim: Meld
) -> bool:
    if rules.options["fifth_copy"]:
        return True
    beyond_concealed = [discard, *claim.stands_for]
    for meld in melds:
        beyond_concealed += meld.faces
    return all(counts[kind] + beyond_concealed.count(kind) <= COPIES for kind in claim.faces)


class _Candidates(NamedTuple):
    """Every set that holds a given discard; each chow follows the real tiles that it needs."""

    chows: list[tuple[Tile, Tile, Meld]]
    fly_chows: list[tuple[Tile, Meld]]
    pung: Meld
    fly_pung: Meld
    two_fly_pung: Meld
    kong: Meld


@cache
def _candidates(discard: Tile) -> _Candidates:
    chows, fly_chows = [], []
    for run in runs_through(discard):
        first, second = (tile for tile in run if tile != discard)
        chows.append((first, second, Meld(run)))
        fly_chows.append((first, Meld((discard, first, FLY), (second,))))
        fly_chows.append((second, Meld((discard, second, FLY), (first,))))
    return _Candidates(
        chows,
        fly_chows,
        pung=Meld((discard,) * 3),
        fly_pung=Meld((discard, discard, FLY)),
        two_fly_pung=Meld((discard, FLY, FLY)),
        kong=Meld((discard,) * 4),
    )
