"""Whole hands in the kernel are those of a Table, to the last point."""

import pytest

from mjfast import MALAYSIA_4P, TAIWAN
from mjfast.table import RandomPlayer, Table, play_hand, simple_player
from mjfast.table.runs import Outcome, can_price, play_hands
from mjfast.table.seeds import derive
from tests.table.house_rules import NAMES, variants

ODD_AND_HONOURS = "13579m13579p13579s1234567z"


def outcome_of(table):
    result, index = table.result, table.rules.seats.index
    return Outcome(
        payments=tuple(result.payments.values()),
        winners=tuple(index(win.seat) for win in result.wins),
        fan=tuple(win.score.fan for win in result.wins),
        self_draw=bool(result.wins) and result.score.self_draw,
        shooter=result.shooter and index(result.shooter),
        table=table,
    )


@pytest.mark.parametrize("seed", [0, 7, 10**400])
@pytest.mark.parametrize("name", NAMES)
def test_a_run_has_the_walls_and_players_of_its_seed(name, seed):
    rules = variants(name)[0]
    players = ["random", "simple", "random", "simple"][: len(rules.seats)]
    numbers = [0, 1, 9, 10, 10**12]
    for number, outcome in zip(
        numbers, play_hands(rules, seed, numbers, players, record=True), strict=True
    ):
        own = derive(seed, f"hand {number}")
        table = Table(rules, seed=own, ask_everyone=False)
        seated = {
            seat: simple_player if who == "simple" else RandomPlayer(derive(own, seat))
            for seat, who in zip(rules.seats, players, strict=True)
        }
        play_hand(table, seated)
        assert outcome.table.to_json() == table.to_json()
        assert outcome[:-1] == outcome_of(table)[:-1]


def check_prices(rulesets, hands, only=lambda outcome: True):
    """Returns the reasons for payments that came up."""
    reasons = set()
    for seed, rules in enumerate(rulesets):
        played = enumerate(play_hands(rules, seed, range(hands), ["simple"] * 4))
        numbers = [number for number, outcome in played if only(outcome)]
        for outcome in play_hands(rules, seed, numbers, ["simple"] * 4, record=True):
            assert outcome == outcome_of(outcome.table), outcome.table.to_json()
            result = outcome.table.result
            reasons |= {win.liability.reason for win in result.wins if win.liability}
            reasons |= {entry.key for entry in result.ledger}
    return reasons


@pytest.mark.parametrize("name", NAMES)
def test_the_kernel_pays_what_python_does(name):
    assert check_prices(variants(name), hands=25) >= {"win", "kong", "added_kong", "bonus_set"}


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_kernel_pays_what_python_does_over_many_hands(name):
    assert "win" in check_prices(variants(name, 400), hands=100)


@pytest.mark.slow
def test_the_kernel_finds_each_reason_to_pay_for_all():
    def is_big_and_shot(outcome):
        return outcome.shooter is not None and outcome.fan[0] >= 4

    small = [
        MALAYSIA_4P.replace(tiles=tiles, flies=flies, minimum=0, bonus_tiles=bonus)
        for tiles in ("123456789p1234567z19m", "123456789p123456789s", "159m159p159s37m1234567z")
        for flies, bonus in ((4, "1234a"), (8, ""))
    ]
    larger = [
        MALAYSIA_4P.replace(tiles=tiles, flies=flies, minimum=3, bonus_tiles="")
        for tiles in ("159m123456789p19s1234567z", "147m123456789p123456789s", ODD_AND_HONOURS)
        for flies in (2, 8)
    ]
    assert check_prices(small, 2500) | check_prices(larger, 20_000, only=is_big_and_shot) >= {
        *("third_dragon", "fourth_wind", "shown_limit", "full_flush", "all_terminals"),
        *("fresh_tile", "fed"),
    }


def test_the_price_of_a_win_grows_evenly_with_the_streak():
    """The kernel keeps only the price with no streak, and what each hand of one adds."""
    for rules in TAIWAN, MALAYSIA_4P.replace(dealer_double=True):
        paid = [rules.settle_fan(3, seat="E", streak=streak)["W"] for streak in (0, 1, 1000)]
        assert paid[2] - paid[0] == 1000 * (paid[1] - paid[0])


def test_stakes_past_64_bits_are_left_to_python():
    assert can_price(TAIWAN.replace(base=10**16))
    for rules in TAIWAN.replace(base=10**18, per_tai=10**18), MALAYSIA_4P.replace(limit=100):
        assert not can_price(rules)
        with pytest.raises(OverflowError, match="64 bits"):
            play_hands(rules, 1, [0], ["simple"] * 4)
        assert sum(play_hand(Table(rules, seed=1), simple_player).payments.values()) == 0
