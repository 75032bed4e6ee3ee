"""Between a column of text and an array of counts."""

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, RIICHI, Hand, HandError, Hands, format_batch, parse_batch
from tests.hands import CHOSEN_GAMES, awkward_rows, label, sizes
from tests.reference.games import Held
from tests.routes import assert_same, rules_of


def counts(*texts, width=34):
    return np.array([Held.read(text).counts[:width] for text in texts], np.uint8)


@pytest.mark.parametrize("game", CHOSEN_GAMES, ids=label)
def test_there_and_back(game):
    rows = awkward_rows(game, 500, tuple(sizes(game)))[:, : game.width]
    texts = [str(Held(tuple(row))) for row in rows.tolist()]
    assert list(format_batch(rows)) == texts
    assert_same(parse_batch(texts), rows)
    assert_same(rules_of(game).parse_batch(texts), rows)


@pytest.mark.parametrize("column", [list, tuple, iter, np.array, lambda t: np.array(t, object)])
def test_every_kind_of_column(column):
    assert_same(parse_batch(column(["11m", "123p77z"])), counts("11m", "123p77z"))


def test_any_spelling_reads_as_a_hand_does():
    texts = [
        "1m2m3m 東東",
        "m123p406",
        "一二三万,中中",
        "\ufeff１１ｍ",
        "12p*",
        "🀇🀇",
        "",
    ]
    assert parse_batch(texts).tolist() == [list(Hand.parse(text).counts) for text in texts]


@pytest.mark.parametrize("parse", [parse_batch, MALAYSIA_3P.parse_batch])
@pytest.mark.parametrize("column", [list, Hands, lambda texts: list(map(Hand, texts))])
@pytest.mark.parametrize("text", ["123456789p234p11z 1f", "11z[123p]", "11z(2222z)"])
def test_sets_and_bonus_tiles_are_never_dropped(parse, column, text):
    with pytest.raises(HandError, match=r"row 1: .*Hands\(texts\)"):
        parse(column(["11p", text, text]))
    masked = parse(column(["11p", text]), errors="mask")
    assert format_batch(masked, errors="mask") == ["11p", None]
    assert not masked.data[1].any()


def test_the_width_follows_the_fly_unless_it_is_given():
    assert_same(parse_batch(["11m", "1m1j"]), counts("11m", "1m1j", width=35))
    assert_same(parse_batch(["11m"], width=35), counts("11m", width=35))
    assert_same(MALAYSIA_3P.parse_batch(["11p"]), counts("11p", width=35))
    assert parse_batch([]).shape == RIICHI.parse_batch([]).shape == (0, 34)
    with pytest.raises(HandError) as caught:
        parse_batch(["11m", "1m1j"], width=34)
    assert caught.value.row == 1
    with pytest.raises(ValueError, match="34"):
        parse_batch(["11m"], width=36)


@pytest.mark.parametrize("parse", [parse_batch, RIICHI.parse_batch])
@pytest.mark.parametrize(
    "text", ["123m45x", "11111m", "1111m1m", "8z", "0z", "2j", "123", "m", "1m\0", "1m" * 999]
)
def test_a_bad_text_gets_the_error_of_a_hand_and_its_row(parse, text):
    with pytest.raises(HandError) as alone:
        Hand.parse(text)
    with pytest.raises(HandError, match="row 200") as caught:
        parse(["11m"] * 200 + [text, "x"])
    assert str(alone.value) in str(caught.value)
    place = (caught.value.row, caught.value.position, caught.value.tile)
    assert place == (200, alone.value.position, alone.value.tile)


@pytest.mark.parametrize(
    "text", ["11m", "123p", "", "11p[123s]", "11p[111z][222z][333z][444z][555z]"]
)
def test_a_ruleset_refuses_what_it_cannot_deal_before_any_later_fault(text):
    with pytest.raises(HandError) as caught:
        MALAYSIA_3P.parse_batch(["11p", text, "x"])
    assert caught.value.row == 1


@pytest.mark.parametrize(
    "strings", ["123m", b"123m", None, ["11m", None], ["11m", float("nan")], [11]]
)
def test_parsing_what_is_not_a_column_of_text(strings):
    with pytest.raises(TypeError):
        parse_batch(strings)


@pytest.mark.parametrize(
    "form", [np.asfortranarray, np.ndarray.tolist, lambda a: a.astype(">i8"), lambda a: a[:, :34]]
)
def test_formatting_any_array_of_any_tiles(form):
    texts = ["", "1m", "123m", "111122223333444455556666777788889999s1234567z"]
    assert list(format_batch(form(counts(*texts, width=35)))) == texts


@pytest.mark.parametrize("value", [5, -1, 257])
def test_formatting_a_bad_count(value):
    rows = counts("11m", "11m", "11m").astype(np.int64)
    rows[1:, 20] = value
    with pytest.raises(HandError, match="3s") as caught:
        format_batch(rows)
    assert caught.value.row == 1


@pytest.mark.parametrize(
    ("rows", "error"), [(np.zeros((2, 34)), TypeError), ([[1] * 33], HandError)]
)
def test_formatting_what_is_not_counts(rows, error):
    with pytest.raises(error):
        format_batch(rows)
