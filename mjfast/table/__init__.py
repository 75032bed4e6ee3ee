"""A referee that plays whole hands, saves them and replays them."""

from mjfast.bots.advice import Advice, advise
from mjfast.bots.comparison import Comparison, compare
from mjfast.bots.danger import Danger, danger
from mjfast.bots.expert import expert_player
from mjfast.bots.players import Player, RandomPlayer, play_hand, simple_player
from mjfast.bots.review import Mistake, review
from mjfast.bots.simulation import simulate
from mjfast.bots.summary import Estimate, Summary
from mjfast.table.actions import Action
from mjfast.table.batch import TableBatch
from mjfast.table.errors import IllegalActionError, SavedHandError, SavedHandWarning
from mjfast.table.events import Event
from mjfast.table.match import Match
from mjfast.table.referee import Table
from mjfast.table.results import LedgerEntry, Result, Win
from mjfast.table.typed_position import position
from mjfast.table.views import Offer, Shown, View
from mjfast.table.wall import arrange_wall

__all__ = [
    "Action",
    "Advice",
    "Comparison",
    "Danger",
    "Estimate",
    "Event",
    "IllegalActionError",
    "LedgerEntry",
    "Match",
    "Mistake",
    "Offer",
    "Player",
    "RandomPlayer",
    "Result",
    "SavedHandError",
    "SavedHandWarning",
    "Shown",
    "Summary",
    "Table",
    "TableBatch",
    "View",
    "Win",
    "advise",
    "arrange_wall",
    "compare",
    "danger",
    "expert_player",
    "play_hand",
    "position",
    "review",
    "simple_player",
    "simulate",
]
