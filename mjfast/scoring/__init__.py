"""What a win is worth.

seats          how seats are spelt
circumstances  how a hand was won, and which circumstances conflict
features       what an item may ask of a reading and of the circumstances
items          each scoring item, defined once
result         what the calls return
scorer         a game's items under its house rules
own_items      scoring with those that a user wrote
calls          what a ruleset's methods call
batches        many hands at once
distribution   every hand at once
"""

from mjfast.scoring.result import GameItem, Score, ScoreItem

__all__ = ["GameItem", "Score", "ScoreItem"]
