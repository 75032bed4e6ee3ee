"""A value that no win can earn is pointed out, and no other is."""

import pickle
import warnings
from pathlib import Path

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, load_rules

pytestmark = pytest.mark.filterwarnings("error")

ALL_BONUS = "12345678f1234a1234g"


@pytest.mark.parametrize(
    ("game", "key", "need"),
    [
        (TAIWAN, "seven_pairs", "a shape"),
        (TAIWAN, "thirteen_wonders", "a shape"),
        (TAIWAN, "laid_fly", "fly_as_bonus"),
        (MALAYSIA_4P, "eight_pairs", "a shape"),
        (MALAYSIA_4P, "five_concealed_pungs", "five sets"),
        (MALAYSIA_3P, "sixteen_unrelated", "a shape"),
        (MALAYSIA_3P, "all_green", "bamboo"),
        (MALAYSIA_3P, "all_terminals", "suit"),
    ],
)
def test_an_item_that_the_game_cannot_make(game, key, need):
    with pytest.warns(UserWarning, match=f"{key}.*{need}") as caught:
        rules = game.replace(fan={key: 2})
    assert [warning.filename for warning in caught] == [__file__]
    assert pickle.loads(pickle.dumps(rules)).replace(minimum=2).options["fan"] == {key: 2}
    game.replace(fan={key: 0})


@pytest.mark.parametrize(
    ("game", "key", "lacking", "enough"),
    [
        (TAIWAN, "animal", {}, {"bonus_tiles": "1a"}),
        (TAIWAN, "all_animals", {"bonus_tiles": "123a"}, {"bonus_tiles": "1234a"}),
        (TAIWAN, "four_flies", {"flies": 3}, {"flies": 4}),
        (TAIWAN, "bonus_set", {"bonus_tiles": "123567f"}, {"bonus_tiles": "1234g"}),
        (MALAYSIA_4P, "face", {}, {"bonus_tiles": ALL_BONUS}),
        (MALAYSIA_4P, "sixteen_bonus", {}, {"bonus_tiles": ALL_BONUS}),
        (MALAYSIA_4P, "fourth_flower", {"bonus_tiles": ""}, {}),
        (MALAYSIA_3P, "flower_set", {"bonus_tiles": "1234a"}, {"bonus_tiles": "5678f"}),
        (MALAYSIA_3P, "robbed_flower", {"bonus_tiles": "1234f"}, {}),
    ],
)
def test_an_item_whose_tiles_are_not_in_the_wall(game, key, lacking, enough):
    with pytest.warns(UserWarning, match=key):
        game.replace(fan={key: 2}, **lacking)
    game.replace(fan={key: 2}, **enough)


def test_nine_gates_can_be_borrowed_for_seventeen_tiles():
    score = TAIWAN.replace(fan={"nine_gates": 16}).score("11122334455678999m", win="5m")
    assert "nine_gates" in [item.key for item in score.breakdown]


def test_a_payout_above_the_limit():
    with pytest.warns(UserWarning, match="6 fan, but the limit is 5"):
        MALAYSIA_4P.replace(payouts={6: [9, 5, 9]})
    MALAYSIA_4P.replace(payouts={6: [9, 5, 9]}, limit=6)
    TAIWAN.replace(payouts={600: [9, 5, 9]})


@pytest.mark.parametrize(
    ("house_rule", "key", "need"),
    [("", "seven_pairs", "seven_pairs on"), ("any_wind = true", "round_wind", "any_wind off")],
)
def test_an_item_that_is_switched_off(tmp_path, house_rule, key, need):
    path = tmp_path / "rules.toml"
    path.write_text(f'game = "malaysia4"\n{house_rule}\n[fan]\n{key} = 3')
    with pytest.warns(UserWarning, match=need) as from_file:
        rules = load_rules(path)
    with pytest.warns(UserWarning, match=need) as from_code:
        assert MALAYSIA_4P.replace(any_wind=bool(house_rule), fan={key: 3}) == rules
    assert str(from_file[0].message) == str(from_code[0].message)


def test_a_shape_that_the_wall_cannot_make():
    with pytest.warns(UserWarning, match="thirteen_wonders.*tiles that can make"):
        MALAYSIA_3P.replace(north=False, fan={"thirteen_wonders": 3})


def test_the_examples_give_no_warning():
    paths = list((Path(__file__).parents[2] / "examples" / "rules").glob("*.toml"))
    with warnings.catch_warnings(record=True) as caught:
        assert all(map(load_rules, paths))
    assert not caught
