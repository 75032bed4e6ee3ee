import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, HandError, Liability, ScoreError

DRAGONS = "[555z][666z][777z]123m99p"
PLAIN = "123m456s[777z]11199p"  # one fan


@pytest.mark.parametrize(
    ("shown", "tile", "reason"),
    [
        ("[555z][666z]", "7z", "third_dragon"),
        ("[555z][666z][777z]", "7z", "third_dragon"),
        ("[5555z][6666z][7777z]", "7z", "third_dragon"),
        ("[5555z](6666z)", "7z", None),
        ("(5555z) 123a", "7z", None),
        ("[555z]666z", "7z", None),
        ("[555z][666z]", "3z", None),
        ("[111z][222z][333z]", "4z", "fourth_wind"),
        ("[222z][333z]", "4z", None),
        ("[555z] 123a", "7z", "shown_limit"),
        ("[555z] 12a", "7z", None),
        ("555z 123a", "7z", None),
        ("[555z] 123a", "3z", None),
        ("[555z] 123a", "1p", None),
        ("[555z] 12a", "1z", "shown_limit"),
        ("1234a", "7z", None),  # already at the limit
    ],
)
def test_which_pungs_bind_their_feeder(shown, tile, reason):
    assert MALAYSIA_4P.feeding_liability(shown, tile, seat="E") == reason


def test_the_shown_limit_follows_the_winds_and_the_limit():
    assert MALAYSIA_4P.feeding_liability("[555z] 12a", "1z", seat="E", round="S") is None
    assert MALAYSIA_4P.replace(limit=2).feeding_liability("1a", "2z", seat="S") == "shown_limit"


@pytest.mark.parametrize(
    ("hand", "win", "reason"),
    [
        ("[555z][666z]777z123m99p", "7z", "third_dragon"),
        ("[555z][666z]777z123m99p", "9p", None),
        ("[555z][666z]77z123m999p", "7z", None),
        ("[555z]666777z123m99p", "7z", None),
        ("[111z][222z][333z]444z99p", "4z", "fourth_wind"),
        ("[555z]777z123456m99p 123a", "7z", "shown_limit"),
        ("[123s][456s][999s]23477s", "2s", "full_flush"),
        ("[123s][456s]99923477s", "2s", None),
        ("[123s][456s][999s]234s77z", "2s", None),
        ("[111s][999s][111p]99911m", "9m", "all_terminals"),
        ("[111s][999s]111p99911m", "9m", None),
        ("[111s][999s][111p]999m11z", "9m", None),
    ],
)
def test_the_winning_tile_may_bind_the_shooter(hand, win, reason):
    score = MALAYSIA_4P.score(hand, win=win)
    usual = MALAYSIA_4P.replace(bao=False).settle(score, shooter="W")
    assert usual["W"] == 2 * usual["S"] == 2 * usual["N"] < 0
    alone = {"E": usual["E"], "S": 0, "W": -usual["E"], "N": 0}
    assert MALAYSIA_4P.liability(score, shooter="W") == (reason and Liability("W", reason))
    assert MALAYSIA_4P.settle(score, shooter="W") == (alone if reason else usual)


def test_a_second_pung_of_a_shown_dragon_binds_nobody():
    rules = MALAYSIA_4P.replace(flies=4)
    score = rules.score("[555z][666z][77z1j]77z1j99p", win="7z")
    assert rules.liability(score, shooter="W") is None


def test_a_self_drawn_flush_binds_nobody():
    score = MALAYSIA_4P.score("[123s][456s][999s]23477s", win="2s", self_draw=True)
    assert MALAYSIA_4P.liability(score) is None


@pytest.mark.parametrize(
    ("shooter", "fed_by", "gains"),
    [
        (None, (), (96, -32, -32, -32)),
        (None, "W", (96, 0, -96, 0)),
        (None, "west", (96, 0, -96, 0)),
        ("W", "W", (64, 0, -64, 0)),
        ("S", "W", (64, -32, -16, -16)),
        (None, ["W", "N"], (96, 0, 0, -96)),
        ("W", ["W", "N"], (64, 0, -64, 0)),
    ],
)
def test_a_feeder_pays_for_a_self_draw_or_their_own_discard(shooter, fed_by, gains):
    score = MALAYSIA_4P.score(DRAGONS, win="9p", self_draw=shooter is None)
    assert tuple(MALAYSIA_4P.settle(score, shooter=shooter, fed_by=fed_by).values()) == gains


def test_the_whole_take_includes_the_dealers_double():
    rules = MALAYSIA_4P.replace(dealer_double=True)
    score = rules.score(DRAGONS, win="9p", seat="S", self_draw=True)
    assert rules.settle(score, fed_by="N") == {"E": 0, "S": 128, "W": 0, "N": -128}


@pytest.mark.parametrize(
    ("fresh_tile", "draws_left", "liable"),
    [(True, 0, True), (True, 4, True), (True, 5, False), (False, 4, False)],
)
def test_a_fresh_tile_binds_only_in_the_last_four_draws(fresh_tile, draws_left, liable):
    score = MALAYSIA_4P.score(PLAIN, win="9p")
    payments = MALAYSIA_4P.settle(score, shooter="S", fresh_tile=fresh_tile, draws_left=draws_left)
    assert tuple(payments.values()) == ((4, -4, 0, 0) if liable else (4, -2, -1, -1))


def test_a_fresh_tile_pays_all_three_shares_of_thirteen_wonders():
    score = MALAYSIA_4P.score("19m19p19s12345677z", win="1m")
    assert MALAYSIA_4P.settle(score, shooter="N", fresh_tile=True, draws_left=1)["N"] == -96


def test_a_robbed_tile_is_no_fresh_discard():
    kong = MALAYSIA_4P.score("19m19p19s12345677z", win="1m", robbed_kong=True)
    flower = MALAYSIA_4P.score_instant("1234567f", robbed_flower=True)
    for score in (kong, flower):
        assert MALAYSIA_4P.liability(score, shooter="N", fresh_tile=True, draws_left=1) is None


@pytest.mark.parametrize("rules", [MALAYSIA_4P.replace(bao=False), MALAYSIA_3P])
def test_without_the_rule_nobody_pays_for_all(rules):
    score = rules.score("[555z][666z][777z]12399p", win="9p", self_draw=True)
    assert rules.feeding_liability("[555z][666z]", "7z", seat="E") is None
    assert rules.settle(score, fed_by="W") == rules.settle(score)


@pytest.mark.parametrize(
    ("history", "error", "message"),
    [
        ({"fed_by": "E"}, ScoreError, "fed_by must be another player"),
        ({"fed_by": "X"}, ScoreError, "fed_by must be one of"),
        ({"fed_by": ["S", "W"]}, ScoreError, "it names 2, and the winner has 1"),
        ({"fed_by": 1}, TypeError, "fed_by is a seat or a list of seats"),
        ({"fresh_tile": True}, ScoreError, "fresh_tile needs draws_left"),
        ({"fresh_tile": "no", "draws_left": 1}, TypeError, "fresh_tile is True or False"),
        ({"draws_left": -1}, ScoreError, "draws_left must be from 0"),
        ({"draws_left": 1.5}, TypeError, "draws_left is a whole number"),
    ],
)
def test_an_impossible_history_is_refused(history, error, message):
    with pytest.raises(error, match=message):
        MALAYSIA_4P.settle(MALAYSIA_4P.score(PLAIN, win="9p"), shooter="S", **history)


def test_none_says_that_nobody_fed():
    score = MALAYSIA_4P.score(DRAGONS, win="9p", self_draw=True)
    assert MALAYSIA_4P.liability(score, fed_by=None) is None


@pytest.mark.parametrize("tile", ["1f", "1j", "1m"])
def test_only_a_playing_tile_of_the_game_can_be_fed(tile):
    with pytest.raises(HandError, match=f"no pung of {tile}"):
        MALAYSIA_3P.feeding_liability("[555z]", tile, seat="E")


def test_a_second_pung_of_one_dragon_binds_nobody():
    rules = MALAYSIA_4P.replace(flies=4)
    assert rules.feeding_liability("[555z][666z][77z1j]", "7z", seat="E") == "third_dragon"
    assert rules.feeding_liability("[555z][666z][77z1j][77z1j]", "7z", seat="E") is None


@pytest.mark.parametrize(("kong", "reason"), [("[9999p]", "full_flush"), ("(9999p)", None)])
def test_a_concealed_kong_is_not_one_of_three_shown_sets(kong, reason):
    score = MALAYSIA_4P.score(f"[123p][456p]{kong}23477p", win="2p", seat="S")
    liability = MALAYSIA_4P.liability(score, shooter="W")
    assert (liability and liability.reason) == reason


@pytest.mark.parametrize("shooter", [None, "S", "W"])
@pytest.mark.parametrize("fed_by", [None, "W", ["W", "N"]])
@pytest.mark.parametrize("draws_left", [None, 4, 5])
@pytest.mark.parametrize("bao", [False, True])
def test_a_bare_fan_is_paid_for_all_as_its_hand_is(shooter, fed_by, draws_left, bao):
    rules = MALAYSIA_4P.replace(bao=bao)
    won = rules.score("[555z][666z]123m456s99p", win="9p", self_draw=shooter is None)
    play = {"fed_by": fed_by, "fresh_tile": draws_left is not None, "draws_left": draws_left}
    paid = rules.settle_fan(won.fan, seat="E", shooter=shooter, **play)
    assert paid == rules.settle(won, shooter=shooter, **play)


def test_a_bare_fan_checks_who_fed():
    assert MALAYSIA_4P.settle_fan(5, seat="E", fed_by="W") == {"E": 96, "S": 0, "W": -96, "N": 0}
    with pytest.raises(ScoreError, match="another player"):
        MALAYSIA_4P.settle_fan(5, seat="E", fed_by="E")
    with pytest.raises(ScoreError, match="needs draws_left"):
        MALAYSIA_4P.settle_fan(5, seat="E", shooter="S", fresh_tile=True)


def test_thirteen_wonders_may_be_paid_like_any_limit_hand():
    rules = MALAYSIA_4P.replace(unit=20, bao=False, payouts={5: [48, 0, 16]})
    wonders = rules.score("19m19p19s12345677z", win="7z", seat="S")
    assert rules.settle(wonders, shooter="W") == {"E": -320, "S": 960, "W": -320, "N": -320}
    by_shooter = rules.replace(wonders_paid_by_all=False).settle(wonders, shooter="W")
    assert by_shooter == {"E": 0, "S": 960, "W": -960, "N": 0}


@pytest.mark.parametrize("false_win", ["limit", "flat"])
def test_a_false_win_may_have_its_own_price(false_win):
    rules = MALAYSIA_4P.replace(false_win=false_win, prices={"false_win": 192})
    assert rules.settle_false_win("N") == {"E": 192, "S": 192, "W": 192, "N": -576}
