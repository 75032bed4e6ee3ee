"""Exact, fast mahjong: wins, shanten, scores and odds.

>>> TAIWAN.is_win("123456789m123456p11z")
True
"""

# First, so that a package that is not built says so.
from mjfast import _compiled  # noqa: F401

# isort: split

from typing import TYPE_CHECKING

from mjfast._core import simd
from mjfast._util.headers import get_include
from mjfast._util.lazy import late_names as _late_names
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
    # These would add half to the time of the import.
    __getattr__ = _late_names(
        __name__,
        {
            "counting": "mjfast.counting",
            "payments": "mjfast.payments",
            "scoring": "mjfast.scoring",
            "Chance": "mjfast.solver.chances:Chance",
            "DiscardBatch": "mjfast.analysis.batches:DiscardBatch",
            "Distribution": "mjfast.counting.distribution:Distribution",
            "GameItem": "mjfast.scoring:GameItem",
            "Goal": "mjfast.solver.goals:Goal",
            "Hands": "mjfast.columns.hands:Hands",
            "Liability": "mjfast.payments:Liability",
            "Miscount": "mjfast.payments:Miscount",
            "Payout": "mjfast.payments:Payout",
            "Score": "mjfast.scoring:Score",
            "ScoreBatch": "mjfast.scoring.batches:ScoreBatch",
            "ScoreItem": "mjfast.scoring:ScoreItem",
            "SuitCount": "mjfast.counting:SuitCount",
            "Verification": "mjfast.counting.enumeration:Verification",
            "WinCount": "mjfast.counting:WinCount",
            "WinningHand": "mjfast.scoring.own_items:WinningHand",
            "copies": "mjfast.counting.measures:copies",
            "format_batch": "mjfast.columns.text:format_batch",
            "kinds": "mjfast.counting.measures:kinds",
            "parse_batch": "mjfast.columns.text:parse_batch",
        },
    )

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "0.2.0"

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
