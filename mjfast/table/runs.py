"""Whole seeded hands between the built-in players, played in the kernel without the GIL."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from mjfast import _table_batch
from mjfast.table import seeds
from mjfast.table.compiled import compile_rules
from mjfast.table.referee import Table, replayed

if TYPE_CHECKING:
    from collections.abc import Sequence

    from mjfast.rules import Ruleset


class Outcome(NamedTuple):
    """How one hand ended. Seats are indices into ``rules.seats``."""

    payments: tuple[int, ...]
    winners: tuple[int, ...]  # in order of priority
    fan: tuple[int, ...]  # of each winner
    self_draw: bool
    shooter: int | None
    table: Table | None  # if it was recorded


def can_price(rules: Ruleset) -> bool:
    """Whether every payment fits 64 bits, as `play_hands` needs."""
    return compile_rules(rules).stakes_fit


def play_hands(
    rules: Ruleset,
    seed: int,
    numbers: Sequence[int],
    players: Sequence[Any],
    *,
    record: bool = False,
) -> list[Outcome]:
    """Play each numbered hand on the wall of ``derive(seed, f"hand {number}")``.

    ``players`` has, for each seat, ``"simple"``, ``"random"`` or an object whose ``capsule`` is a
    compiled policy. A random one is seeded by its wall and seat. Any thread may call this.
    """
    if not can_price(rules):
        raise OverflowError("the stakes of these rules are too large for 64 bits")
    policies = [player if isinstance(player, str) else player.capsule for player in players]
    played = _table_batch.play_hands(compile_rules(rules), b"%x" % seed, numbers, policies, record)
    if not record:
        return list(map(Outcome._make, played))
    return [
        Outcome._make((*fields, replayed(rules, seeds.derive(seed, f"hand {number}"), moves)))
        for number, (*fields, moves) in zip(numbers, played, strict=True)
    ]
