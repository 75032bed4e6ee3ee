"""Random house rules, and play that reaches their corners."""

import random
import warnings
from functools import cache

import mjfast
from mjfast import RulesError, ruleset
from mjfast.games import GAMES
from mjfast.games.house_rules import Choice, Switch
from mjfast.table import Table, simple_player
from mjfast.tiles import TILES

NAMES = ("taiwan", "malaysia4", "malaysia3")
BORROWED = ("no_flower", "no_flower_no_honour", "all_green", "self_draw", "single_wait", "animal")
PRICED = ("kong", "added_kong", "bite", "bonus_set", "bonus_set_dealt")


@mjfast.item("finished_a_chow", fan=2)
def finished_a_chow(hand):
    return hand.group.kind == "chow"


def any_rules(name, chance):
    chosen = {"flies": chance.choice([0, 0, 1, 2, 4, 4, 8]), "minimum": chance.choice([0, 0, 1, 3])}
    if chance.random() < 0.5:
        bonus = chance.sample(TILES[35:], chance.choice([16, chance.randrange(17)]))
        chosen["bonus_tiles"] = "".join(map(str, bonus))
        chosen["prices"] = {key: chance.randrange(9) for key in chance.sample(PRICED, 3)}
        chosen["payouts"] = {chance.randint(1, 5): [chance.randrange(9) for _ in range(3)]}
        chosen["fan"] = {key: chance.randint(1, 3) for key in chance.sample(BORROWED, 2)}
        chosen["limit"] = chance.choice([3, 5, 12])
    if chance.random() < 0.4:  # Few kinds make many kongs, flushes and wins.
        kinds = [*TILES[9:18], *TILES[27:34], *chance.sample([*TILES[:9], *TILES[18:27]], 8)]
        chosen["tiles"] = "".join(map(str, chance.sample(kinds, chance.randint(14, 24))))
    if chance.random() < 0.15:
        chosen["own_items"] = [finished_a_chow]
    for option, rule in GAMES[name].house_rules.items():
        if isinstance(rule, (Switch, Choice)):
            chosen[option] = chance.choice(getattr(rule, "choices", (False, True)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ruleset(name, **chosen)


@cache
def variants(name, count=36):
    """The game as it comes, and under mixtures of every house rule that it has."""
    chance = random.Random(name)
    found = [ruleset(name)] * 6
    while len(found) < count:
        try:
            rules = any_rules(name, chance)
            Table(rules)
        except RulesError:  # Too few tiles to deal.
            continue
        found.append(rules)
    return found


def choose(table, seat, chance, care):
    """The simple player's move with probability `care`, and otherwise any legal one.

    Either would seldom declare a ready hand, so half of those chances are taken first.
    """
    actions = table.legal_actions(seat)
    declarations = [action for action in actions if action.kind == "ready"]
    if declarations and chance.random() < 0.5:
        return chance.choice(declarations)
    if chance.random() < care:
        return simple_player(table.view(seat), actions)
    return chance.choice(actions)
