"""The strongest built-in player. It values each move in points, and takes the best.

``moves`` weighs the moves, ``prospects`` the hand that each leaves, and ``danger`` the tile that it
lets go. They rest on ``stakes``, what a win pays, and ``race``, how likely one is to come in time.
"""

from mjfast.bots.expert.moves import expert_player

__all__ = ["expert_player"]
