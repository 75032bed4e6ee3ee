"""A ruleset's scoring, prices and play, under its house rules."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from mjfast.errors import RulesError
from mjfast.games.items import find_key, items_in_force
from mjfast.games.registry import GAMES

if TYPE_CHECKING:
    from mjfast.games.definition import Game, Play, Scoring
    from mjfast.games.prices import Prices
    from mjfast.games.rules import Rules


def _games_with(part: str) -> str:
    return ", ".join(name for name, game in GAMES.items() if getattr(game, part))


def scoring_of(game: Game) -> Scoring:
    if game.scoring is None:
        scored = _games_with("scoring")
        raise RulesError(f"{game.name} is not scored; the scored games are {scored}")
    return game.scoring


def item_key(rules: Rules, name: str) -> str:
    """The key of the item that a key or a Chinese name means in this game, in force or not."""
    scoring_of(rules._game)
    return find_key(rules._game, name, rules.options["own_items"])


@lru_cache(maxsize=64)
def prices_of(rules: Rules) -> Prices:
    if rules._game.prices is None:
        raise RulesError(f"{rules.name} has no payments; {_games_with('prices')} have")
    options = rules.options
    prices = rules._game.prices(options)._replace(payouts=options["payouts"], **options["prices"])
    if prices.false_win is None and prices.false_win_pays_limit:
        return prices._replace(false_win=prices.owed(options["limit"]).self_draw // prices.unit)
    return prices


@lru_cache(maxsize=64)
def play_of(rules: Rules) -> Play:
    play, options = rules._game.play, rules.options
    if play is None:
        played = _games_with("play")
        raise RulesError(f"{rules.name} has no rules of play; the table plays {played}")
    chosen = {field: options[field] for field in play._fields if field in options}
    if all(item.key != "robbed_flower" for item in items_in_force(rules._game, options)):
        chosen["robbed_flower"] = "never"
    return play._replace(**chosen)
