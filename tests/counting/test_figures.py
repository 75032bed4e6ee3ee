"""Every known answer in figures.json, from mjfast."""

from fractions import Fraction
from functools import partial
from math import comb

import pytest

from mjfast import HandError, Tile, kinds
from tests.figures import check_hand, each_figure
from tests.routes import SINGLE_CALLS, ask, rules_of


def wins(game, figure):
    count = rules_of(game).count_wins()
    assert (count.hands, count.patterns) == (figure["hands"], figure["patterns"])
    assert count.total == comb(*figure["of"])
    assert count.probability == Fraction(figure["hands"], comb(*figure["of"]))


def shapes(game, figure):
    assert rules_of(game).count_wins().by_shape[figure["shape"]] == figure["hands"]


def overlaps(game, figure):
    count = rules_of(game).count_wins()
    assert sum(count.by_shape.values()) - count.hands == figure["hands_of_two_shapes"]


def four_flies(game, figure):
    rules = rules_of(game)
    count, odds, deals = rules.count_wins(holding="1111j"), rules.opening_odds(), rules.count_wins()
    assert (count.hands, count.total) == (figure["complete"], comb(*figure["deals"]))
    assert odds["four_flies"] * deals.total == comb(*figure["deals"])
    assert odds["instant_win"] * deals.total == figure["instant_wins"]


def suit_patterns(game, figure):
    for suit in "mps":
        terms = rules_of(game).count_suit(suit)
        assert [terms[sets, figure["pairs"]].patterns for sets in range(6)] == figure["by_sets"]


def shanten(game, figure):
    distribution = rules_of(game).shanten_distribution(size=figure["size"])
    assert {key: distribution[int(key)] for key in figure["hands"]} == figure["hands"]


def mean_outs(game, figure):
    law = rules_of(game).distribution("shanten", "outs")
    means = [law.where(lambda shanten, _, n=n: shanten == n).of("outs").mean for n in range(7)]
    assert list(map(float, means)) == pytest.approx(figure["by_shanten"], rel=1e-5)
    assert round(float(law.of("outs").mean), 4) == figure["overall"]


def waits(game, figure):
    found = rules_of(game).wait_distribution()
    assert {name: found[Tile(name)] for name in figure["hands"]} == figure["hands"]


def numbers_of_waits(game, figure):
    ready = rules_of(game).distribution("shanten", "useful").where(lambda shanten, _: shanten == 0)
    assert ready.of("useful") == dict(enumerate(figure["from_one"], 1))


def other_walls(game, figure):
    rules = rules_of(game).replace(tiles=figure["tiles"])
    assert rules.count_wins().hands == rules.shanten_distribution()[-1] == figure["wins"]
    if "ready" in figure:
        assert rules.shanten_distribution(13)[0] == figure["ready"]


def many_kinds(game, figure):
    law = rules_of(game).distribution(kinds(figure["of"]))
    chance = law.probability(lambda held: held >= figure["at_least"])
    assert round(float(1 / chance), 1) == figure["one_in"]


def wins_among(game, figure):
    law = rules_of(game).distribution("shanten", size=figure["size"])
    assert round(100 * law[-1] / law.total, 2) == figure["percent"]


def hands(game, figure):
    check_hand(figure, partial(ask, game))


def refused(game, figure):
    for call in (*SINGLE_CALLS, "validate"):
        with pytest.raises(HandError, match=figure["tile"]) as caught:
            getattr(rules_of(game), call)(figure["hand"])
        assert caught.value.tile == Tile(figure["tile"])


@each_figure()
def test_figure(section, game, figure):
    globals()[section](game, figure)
