"""The compiled referee beside the one in plain Python, move by move."""

import random
from dataclasses import replace

import pytest

from mjfast._table_views import pack_view
from mjfast.table import Action, IllegalActionError, Table, simple_player
from mjfast.table.compiled import compile_rules
from mjfast.table.numbering import every_action
from mjfast.table.referee import dealt
from mjfast.table.wall import all_tiles, deal_order
from mjfast.tiles import FLY
from tests.table.house_rules import NAMES, choose, variants
from tests.table.slow_referee import players
from tests.table.slow_referee.dealing import deal
from tests.table.slow_referee.guesses import lay_out
from tests.table.slow_referee.table import SlowTable

STRAYS = [Action.parse(text) for text in ("win", "pass", "lay_fly", "kong 1j", "ready 5p")]


def stacked_wall(rules, chance):
    """One seat is dealt most of the flowers or of the Fly, which end hands at once."""
    wall = chance.sample(all_tiles(rules), len(all_tiles(rules)))
    wanted = chance.choice([range(35, 43), range(35, 51), [FLY], range(27, 34)])
    seat = chance.randrange(len(rules.seats))
    order = deal_order(len(rules.seats), rules.hand_size)
    places = [place for place, taker in enumerate(order) if taker == seat]
    sources = [place for place, tile in enumerate(wall) if tile in wanted]
    for place, source in zip(places, sources[chance.randrange(3) :], strict=False):
        wall[place], wall[source] = wall[source], wall[place]
    return wall


def any_table(rules, chance):
    options = {
        "round": chance.choice(rules.seats),
        "streak": chance.choice([0, 0, 3]),
        "ask_everyone": chance.random() < 0.3,
    }
    if chance.random() < 0.25:
        table = Table(rules, wall=stacked_wall(rules, chance), **options)
    else:
        table = Table(rules, seed=chance.getrandbits(40), **options)
    return dealt(replace(table._start, rulings=1)) if chance.random() < 0.1 else table


def refusal(table, action, seat):
    with pytest.raises(IllegalActionError) as caught:
        table.apply(action, seat=seat)
    return caught.value.rule, str(caught.value)


def assert_same_position(table, slow, chance):
    rules = table.rules
    assert (table.pending, table.wall, table.result) == (slow.pending, slow.wall, slow.result)
    for seat in rules.seats:
        assert table.legal_actions(seat) == slow.legal_actions(seat)
    seat = chance.choice([*rules.seats, None])
    view = table.view(seat)
    assert view == slow.view(seat)
    packed = table._position.referee.view(seat and rules.seats.index(seat))
    assert pack_view(compile_rules(rules, view.rulings), view) == packed
    denied = [*slow.position.denied_claims]
    denied += [(slow.position.turn, action) for action in slow.position.denied_in_turn]
    tried = [(rules.seats[index], action) for index, action in denied]
    tried = chance.sample(tried, min(len(tried), 2))
    tried.append((chance.choice(rules.seats), chance.choice(STRAYS)))
    tried.append((chance.choice(rules.seats), chance.choice(every_action(rules))))
    for seat, action in tried:
        if action not in slow.legal_actions(seat):
            assert refusal(table, action, seat) == refusal(slow, action, seat)


def play_both(table, slow, chance, guess_at=None):
    care = chance.choice([0.3, 0.9, 0.97, 1])
    assert_same_position(table, slow, chance)
    while not table.finished:
        seat = chance.choice(table.pending)
        view, actions = table.view(seat), table.legal_actions(seat)
        assert set(actions) <= set(every_action(table.rules))
        assert simple_player(view, actions) is players.simple_player(view, actions)
        action = choose(table, seat, chance, care)
        table.apply(action, seat=seat)
        slow.apply(action, seat=seat)
        assert_same_position(table, slow, chance)
        if chance.random() < 0.05:
            assert table.history == slow.history
        if len(slow.position.moves) == guess_at:
            guess = Table.from_view(table.view(chance.choice([*table.rules.seats, None])), seed=1)
            play_both(guess, SlowTable(lay_out(guess._position.guess)), chance)
    assert (table.history, table.moves) == (slow.history, slow.moves)


def compare_hands(name, seeds, variety):
    for seed in seeds:
        chance = random.Random(seed)
        table = any_table(chance.choice(variants(name, variety)), chance)
        play_both(table, SlowTable(deal(table._start)), chance, guess_at=chance.randrange(200))


@pytest.mark.parametrize("name", NAMES)
def test_both_referees_agree_at_every_move(name):
    compare_hands(name, range(60), variety=36)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_both_referees_agree_over_many_hands(name):
    compare_hands(name, range(60, 4000), variety=400)
