"""Who pays whom, by the prices of a game.

wins        what a win pays
liability   who pays for all of it
sides       kongs, bonus tiles, Fly points and the losers' comparison
transfers   from debts to each seat's gain
explaining  a win's payments in words
results     what the calls return
arguments   checks on what a caller says
calls       what a ruleset's methods call
"""

from mjfast.payments.results import Liability, Miscount, Payout

__all__ = ["Liability", "Miscount", "Payout"]
