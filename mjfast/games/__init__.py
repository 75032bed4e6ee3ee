"""The games, as data. No other package knows one game from another.

prices        the types that say what a game pays
house_rules   the kinds of house rule, and the values that each takes
definition    the types that say what a game is
shared        the house rules and items that several games offer
taiwan, malaysia4, malaysia3, riichi
              one whole game each
registry      the games, by name
options       checking the house rules that a table chooses
walls         the tiles and shapes that these put in play
rules         a game with its house rules
items         the scoring items that they put in force
needs         the values that no win can earn under them
lookup        the prices and the rules of play under them
own_items     scoring items that a user writes
chinese       the names of items in either script
settings      house rules as a command line spells them
files         house rules as a TOML file holds them
"""

# Nothing here is public, so there is no __all__.
from mjfast.games.definition import Game as Game
from mjfast.games.definition import Play as Play
from mjfast.games.lookup import item_key as item_key
from mjfast.games.lookup import play_of as play_of
from mjfast.games.lookup import prices_of as prices_of
from mjfast.games.prices import Prices as Prices
from mjfast.games.registry import GAMES as GAMES
from mjfast.games.registry import find_game as find_game
