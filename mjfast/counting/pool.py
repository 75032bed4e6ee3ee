"""What a question about deals starts from: the tiles held, and those left to draw."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb

from mjfast._counting import Draws, Shapes, SuitStates
from mjfast._util.quoting import quoted
from mjfast.analysis import admission
from mjfast.errors import HandError
from mjfast.games.rules import Rules
from mjfast.hand import Hand, HandLike
from mjfast.tiles import KINDS

# The kinds of characters, dots, bamboo and honours.
SUITS = (slice(0, 9), slice(9, 18), slice(18, 27), slice(27, KINDS))


@dataclass(frozen=True)
class Pool:
    """Hands of ``size`` tiles, made of ``holding`` and a draw from the copies ``left``."""

    rules: Rules
    size: int
    holding: Hand
    left: tuple[int, ...]

    @cached_property
    def drawn(self) -> int:
        return self.size - self.holding.size

    @property
    def total(self) -> int:
        return comb(sum(self.left), self.drawn)

    @property
    def room(self) -> list[int]:
        """Each tile's copies outside the declared sets."""
        return admission.tiles_left(self.rules, Hand(melds=self.holding.melds), None)

    def suits(
        self, shapes: Shapes, *, useful: bool = False, capped: bool = True
    ) -> tuple[SuitStates, ...]:
        """Each suit's states. Without ``capped``, a win may use copies that the hand cannot get."""
        declared = len(self.holding.melds)
        size = self.size - 3 * declared
        sets = min(self.size, self.rules.hand_size) // 3 - declared
        faces = admission.declared_faces(self.holding)
        if not capped or (self.rules._flies and self.rules.options["fifth_copy"]):
            faces = bytes(KINDS)
        # Suits that are alike share their states.
        alike = [(self.rules.supply[suit], faces[suit]) for suit in SUITS]
        return tuple(
            _suit_states(
                self.rules, shapes, useful, size, sets, alike.index(own), own[1] if capped else None
            )
            for own in alike
        )

    def draws(
        self, shapes: Shapes, *, useful: bool = False, capped: bool = True, patterns: bool = False
    ) -> Draws:
        suits = self.suits(shapes, useful=useful, capped=capped)
        return Draws(suits, self.holding.counts, self.left, self.room, patterns)


@lru_cache(maxsize=16)
def _suit_states(
    rules: Rules, shapes: Shapes, useful: bool, size: int, sets: int, suit: int, faces: bytes | None
) -> SuitStates:
    if faces is not None:
        faces = (bytes(SUITS[suit].start) + faces).ljust(KINDS, b"\0")
    return SuitStates(rules, shapes, useful, size, sets, suit, faces)


@lru_cache(maxsize=64)
def _whole_wall(rules: Rules, size: int) -> Pool:
    return read_pool(rules, size, Hand())


def read_pool(
    rules: Rules, size: int, holding: HandLike | None = None, seen: HandLike | None = None
) -> Pool:
    """The pool, if some hand can be drawn from it."""
    if holding is None and seen is None:
        return _whole_wall(rules, size)
    held = Hand() if holding is None else admission.admit_tiles(rules, holding)
    admission.check_declared_copies(rules, held)
    pool = Pool(rules, size, held, tuple(admission.tiles_left(rules, held, seen)))
    if pool.drawn < 0:
        whole = f"a {rules.name} hand has" if size == rules.hand_size else "the size is"
        raise HandError(f"holding has {held.size} tiles, but {whole} {size}")
    if len(held.melds) > rules.hand_size // 3:
        raise HandError(
            f"holding has {len(held.melds)} declared sets, "
            f"but a {rules.name} hand has at most {rules.hand_size // 3}"
        )
    if not pool.total:
        raise HandError(f"{pool.drawn} tiles must be drawn, but only {sum(pool.left)} are left")
    return pool


def waiting_size(rules: Rules, size: int | None) -> int:
    """The ``size`` argument of questions about outs and waits."""
    number = rules.hand_size - 1 if size is None else admission.deal_size(rules, size)
    if number % 3 != 1:
        raise HandError(
            f"outs, useful tiles and waits are those of 3k+1 tiles; the size is {quoted(number)}"
        )
    return number
