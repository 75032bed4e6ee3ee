import pytest

import mjfast
from mjfast import MALAYSIA_3P, RULESETS, TAIWAN, Tile
from mjfast._distribution import SuitHoldings, Summaries
from mjfast._util.limits import MOST_OWN_ITEMS
from mjfast.analysis.readings import reader_for
from mjfast.games.items import offered_items
from mjfast.scoring.circumstances import VALUES, Situation, pack, unpack
from mjfast.scoring.distribution import count_ways
from mjfast.scoring.items.definition import item
from mjfast.scoring.scorer import Scorer, scorer_for
from mjfast.tiles import ANIMALS, FACES, FLOWERS, SEASONS


def test_every_circumstance_keeps_its_own_place_in_one_word():
    assert (*VALUES, "bonus") == Situation._fields
    for name, values in VALUES.items():
        for value in values:
            situation = Situation(bonus=(Tile("4g"),))._replace(**{name: value})
            word = pack(situation)
            assert word < 2**64
            assert all(unpack(word, other) == getattr(situation, other) for other in VALUES)


def with_only(test):
    """A scorer on a small wall, whose first item has this test and whose others are never met."""
    rules = MALAYSIA_3P.replace(flies=0, north=False)
    scorer = Scorer(rules, reader_for(rules))
    tests = [test, *[lambda hand, win: 0] * (len(scorer.items) - 1)]
    scorer.items[:] = map(item("", ""), tests)
    return scorer


def test_a_test_is_called_once_for_each_value_of_what_it_reads():
    seen = []

    def test(hand, win):
        seen.append(hand.chows)
        return hand.chows

    by_fan, _ = count_ways(with_only(test), Situation(), 0, 1, None)
    assert sorted(seen) == list(by_fan) == [0, 1, 2, 3, 4]


def test_whole_fours_follow_from_any_bonus_tiles():
    fours = (FLOWERS, SEASONS, ANIMALS, FACES)
    scorer = with_only(lambda hand, win: sum(win.whole(f) << at for at, f in enumerate(fours)))
    for bits in range(1 << 16):
        assert scorer.times(0, 0, bits) == sum((bits >> 4 * at & 15 == 15) << at for at in range(4))


@pytest.mark.filterwarnings("ignore:fan gives")
@pytest.mark.parametrize("rules", RULESETS[:3], ids=repr)
def test_there_is_room_for_every_item_and_the_most_own_ones(rules):
    own = [mjfast.item(f"own{n}", fan=1)(lambda win: 1000) for n in range(MOST_OWN_ITEMS)]
    fan = dict.fromkeys(offered_items(rules._game), 1)
    crowded = rules.replace(own_items=own, fan=fan, limit=1000, declare_ready=True)
    hand = "123456789p11122z" + "333p" * (rules is TAIWAN) + "1f"
    assert crowded.score(hand, win="2z").uncapped_fan > 1000 * MOST_OWN_ITEMS


def test_an_error_in_a_test_reaches_the_caller():
    with pytest.raises(RuntimeError, match="reads_wait"):
        count_ways(with_only(lambda hand, win: hand.waits), Situation(), 0, 1, None)


def test_a_test_that_is_no_pure_function_is_caught():
    names = iter(["chows", "pungs"])
    scorer = with_only(lambda hand, win: getattr(hand, next(names)))
    with pytest.raises(RuntimeError, match="different fields"):
        count_ways(scorer, Situation(), 0, 1, None)


def test_the_kernels_refuse_what_is_out_of_range():
    scorer = scorer_for(TAIWAN)
    with pytest.raises(ValueError, match="no suit"):
        SuitHoldings(scorer, 4, True)
    with pytest.raises(ValueError, match="no part"):
        SuitHoldings(scorer, 3, True).summarise(Summaries(scorer), 2, 2)
    for flies, fly_wins in [(0, True), (1, False)]:
        with pytest.raises(ValueError, match="no case"):
            Summaries(scorer).narrow(0, flies, fly_wins)
    with pytest.raises(ValueError, match="an item"):
        scorer.times(len(scorer.keys), 0, 0)
