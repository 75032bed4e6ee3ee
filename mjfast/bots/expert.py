"""The strongest built-in player."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast._table_views import pack_moves, pack_view
from mjfast.expert import expert_for
from mjfast.table.compiled import compile_rules

if TYPE_CHECKING:
    from collections.abc import Sequence

    from mjfast.table.actions import Action
    from mjfast.table.views import View


def expert_player(view: View, actions: Sequence[Action]) -> Action:
    """Play for points, weighing speed, fan, kongs and the danger of each discard.

    It uses the view alone, follows any house rules, and gives the same move for the same view.
    Its play may grow stronger, and so change, from release to release.
    """
    compiled = compile_rules(view.rules, view.rulings)
    packed = pack_view(compiled, view)
    return actions[expert_for(compiled).choose(packed, pack_moves(packed, actions))]
