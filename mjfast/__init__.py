"""Exact, fast mahjong: wins, shanten, scores and odds.

>>> TAIWAN.is_win("123456789m123456p11z")
True
"""

# First, so that a package that is not built says so.
from mjfast import _compiled  # noqa: F401

# isort: split

import importlib
import os
from typing import TYPE_CHECKING

from mjfast._core import simd
from mjfast.analysis.discards import DiscardOption
from mjfast.analysis.readings import Group, Reading
from mjfast.errors import HandError, RulesError, ScoreError
from mjfast.games.own_items import OwnItem, item
from mjfast.hand import Hand
from mjfast.melds import Meld
from mjfast.rules import (
    MALAYSIA_3P,
    MALAYSIA_4P,
    RIICHI,
    RULESETS,
    TAIWAN,
    Ruleset,
    load_rules,
    ruleset,
)
from mjfast.tiles import Tile

if TYPE_CHECKING:
    from mjfast.analysis.batches import DiscardBatch
    from mjfast.columns.hands import Hands
    from mjfast.columns.text import format_batch, parse_batch
    from mjfast.counting.counts import SuitCount, WinCount
    from mjfast.counting.distribution import Distribution
    from mjfast.counting.enumeration import Verification
    from mjfast.counting.measures import copies, kinds
    from mjfast.payments import Liability, Miscount, Payout
    from mjfast.scoring import GameItem, Score, ScoreItem
    from mjfast.scoring.batches import ScoreBatch
    from mjfast.scoring.own_items import WinningHand
    from mjfast.solver.chances import Chance
    from mjfast.solver.goals import Goal
else:
    # These would add half to the time of the import, or load NumPy.
    _HOMES = {
        "Chance": "mjfast.solver.chances",
        "DiscardBatch": "mjfast.analysis.batches",
        "Distribution": "mjfast.counting.distribution",
        "GameItem": "mjfast.scoring",
        "Goal": "mjfast.solver.goals",
        "Hands": "mjfast.columns.hands",
        "Liability": "mjfast.payments",
        "Miscount": "mjfast.payments",
        "Payout": "mjfast.payments",
        "Score": "mjfast.scoring",
        "ScoreBatch": "mjfast.scoring.batches",
        "ScoreItem": "mjfast.scoring",
        "SuitCount": "mjfast.counting",
        "Verification": "mjfast.counting.enumeration",
        "WinCount": "mjfast.counting",
        "WinningHand": "mjfast.scoring.own_items",
        "copies": "mjfast.counting.measures",
        "format_batch": "mjfast.columns.text",
        "kinds": "mjfast.counting.measures",
        "parse_batch": "mjfast.columns.text",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'mjfast' has no attribute {name!r}")
        found = globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


def get_include() -> str:
    """The folder that holds ``mjfast.h``, for the include path of a C or Cython extension."""
    return os.path.join(os.path.dirname(os.path.realpath(__file__)), "include")  # noqa: PTH118, PTH120


__version__ = "0.3.0"

__all__ = [
    "MALAYSIA_3P",
    "MALAYSIA_4P",
    "RIICHI",
    "RULESETS",
    "TAIWAN",
    "Chance",
    "DiscardBatch",
    "DiscardOption",
    "Distribution",
    "GameItem",
    "Goal",
    "Group",
    "Hand",
    "HandError",
    "Hands",
    "Liability",
    "Meld",
    "Miscount",
    "OwnItem",
    "Payout",
    "Reading",
    "RulesError",
    "Ruleset",
    "Score",
    "ScoreBatch",
    "ScoreError",
    "ScoreItem",
    "SuitCount",
    "Tile",
    "Verification",
    "WinCount",
    "WinningHand",
    "copies",
    "format_batch",
    "get_include",
    "item",
    "kinds",
    "load_rules",
    "parse_batch",
    "ruleset",
    "simd",
]
