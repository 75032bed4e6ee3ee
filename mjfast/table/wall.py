"""The wall: building it, the dice, the break, and the order of the deal.

A wall is a sequence of tiles from the break: draws take the first, replacements the last.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from mjfast.errors import HandError
from mjfast.games import play_of
from mjfast.hand import Hand
from mjfast.scoring.seats import read_seat
from mjfast.table import seeds
from mjfast.table.arguments import read_play
from mjfast.tiles import TILES, Tile, TileLike, read_tiles

if TYPE_CHECKING:
    from mjfast.games.rules import Rules
    from mjfast.rules import Ruleset

_STACK = 2
_HANDFUL = 4


@lru_cache(maxsize=64)
def all_tiles(rules: Rules) -> tuple[Tile, ...]:
    """Every tile of the game, sorted."""
    playing = [TILES[kind] for kind, copies in enumerate(rules.supply) for _ in range(copies)]
    return (*playing, *sorted(rules.bonus_tiles))


def stacks_by_seat(tiles: int, seats: int) -> list[int]:
    """How many stacks each seat builds. Spare ones go to East, then West, then South."""
    each, spare = divmod(-(-tiles // _STACK), seats)
    longer = (0, 2, 1)[:spare]
    return [each + (seat in longer) for seat in range(seats)]


def _side_opened(seats: int, throw: int) -> int:
    return (throw - 1) % seats


def door_of(rules: Rules, dice: Sequence[int]) -> str:
    """The seat that counts as East for seat winds and flowers."""
    follows = dice and play_of(rules).winds_follow_dice
    return rules.seats[_side_opened(len(rules.seats), sum(dice)) if follows else 0]


def break_position(tiles: int, seats: int, throw: int) -> int:
    """Where the dealer's throw breaks a wall that runs clockwise from East's right-hand end.

    The throw counts seats counter-clockwise from East to pick a side, then stacks along it.
    """
    stacks = stacks_by_seat(tiles, seats)
    clockwise = [-step % seats for step in range(seats)]
    before = clockwise[: clockwise.index(_side_opened(seats, throw))]
    return _STACK * (sum(stacks[seat] for seat in before) + throw) % tiles


def _throw(stream: Iterator[int], dice: int) -> tuple[int, ...]:
    return tuple(next(stream) % 6 + 1 for _ in range(dice))


def build_wall(rules: Ruleset, seed: int) -> tuple[tuple[Tile, ...], tuple[int, ...]]:
    """A shuffled wall from its break, and the dice that broke it."""
    built = seeds.shuffled(all_tiles(rules), seed)
    dice = _throw(seeds.words(seed, "dice"), play_of(rules).dice)
    gap = break_position(len(built), len(rules.seats), sum(dice))
    return (*built[gap:], *built[:gap]), dice


def throw_for_dealer(rules: Ruleset, seed: int) -> int:
    """The player with the highest throw; those who tie throw again."""
    stream, dice = seeds.words(seed, "dealer"), play_of(rules).dice
    players = list(range(len(rules.seats)))
    while len(players) > 1:
        throws = {player: sum(_throw(stream, dice)) for player in players}
        players = [player for player in players if throws[player] == max(throws.values())]
    return players[0]


@cache
def deal_order(seats: int, hand_size: int) -> tuple[int, ...]:
    """The seat that takes each tile of the deal: by fours, then singly, and East one more."""
    handfuls, singles = divmod(hand_size - 1, _HANDFUL)
    by_fours = [seat for seat in range(seats) for _ in range(_HANDFUL)]
    return (*by_fours * handfuls, *list(range(seats)) * singles, 0)


def read_wall(rules: Ruleset, wall: Iterable[TileLike]) -> tuple[Tile, ...]:
    """A given wall, which must hold exactly the game's tiles."""
    tiles = read_tiles(wall)
    if tuple(sorted(tiles)) != all_tiles(rules):
        lacking = _unused(rules, tiles)[0]
        raise HandError(
            f"the wall has {len(tiles)} tiles, but {rules.name} has {len(all_tiles(rules))}; "
            f"the first that it lacks is {lacking}",
            tile=lacking,
        )
    return tuple(tiles)


def _unused(rules: Ruleset, tiles: Sequence[Tile]) -> list[Tile]:
    supply, used = Counter(all_tiles(rules)), Counter(tiles)
    for tile, copies in used.items():
        if copies > supply[tile]:
            raise HandError(
                f"the wall has {copies} of {tile}, but {rules.name} has {supply[tile]}", tile=tile
            )
    return list((supply - used).elements())


def arrange_wall(
    rules: Ruleset,
    *,
    hands: Mapping[str, Hand | Iterable[TileLike]] | None = None,
    draws: Iterable[TileLike] = (),
    replacements: Iterable[TileLike] = (),
    seed: seeds.Seed | None = 0,
) -> list[Tile]:
    """Return a wall for ``Table(rules, wall=...)`` that sets up a position.

    ``hands`` maps seats to the tiles dealt to them, ``draws`` follow the deal, and
    ``replacements`` come off the tail; each is text or a list of tiles, in order. A hand may
    be a ``Hand`` too. One left short is filled with playing tiles, and the rest of the wall is
    shuffled by ``seed``.
    """
    read_play(rules)
    order = deal_order(len(rules.seats), rules.hand_size)
    dealt = _read_hands(rules, {} if hands is None else hands)
    front, back = read_tiles(draws), read_tiles(replacements)
    placed = [tile for tiles in (*dealt, front, back) for tile in tiles]
    rest = seeds.shuffled(_unused(rules, placed), seeds.read_seed(seed))
    for index, hand in enumerate(dealt):
        seat, size = rules.seats[index], order.count(index)
        if len(hand) > size:
            raise HandError(f"{seat} is dealt {size} tiles, not {len(hand)}")
        filling = [tile for tile in rest if not tile.is_bonus][: size - len(hand)]
        if len(hand) + len(filling) < size:
            raise HandError(f"too few playing tiles are left to fill the hand of {seat}")
        hand += filling
        for tile in filling:
            rest.remove(tile)
    return [*(dealt[seat].pop(0) for seat in order), *front, *rest, *reversed(back)]


def _read_hands(rules: Ruleset, hands: Mapping[str, Hand | Iterable[TileLike]]) -> list[list[Tile]]:
    if not isinstance(hands, Mapping):
        raise TypeError(f"hands maps seats to their tiles, and is not a {type(hands).__name__}")
    dealt: dict[str, list[Tile]] = {}
    for name, hand in hands.items():
        seat = read_seat(rules, name, "each seat in hands")
        if seat in dealt:
            raise ValueError(f"hands names the seat {seat} twice")
        dealt[seat] = read_tiles(str(hand) if isinstance(hand, Hand) else hand)
    return [dealt.get(seat, []) for seat in rules.seats]
