import io
import sys
from fractions import Fraction

import pytest

from mjfast._util.percent import percent
from mjfast.cli.figures import bar, one_in
from mjfast.cli.output import print_table


@pytest.mark.parametrize(
    ("chance", "as_percent", "as_odds"),
    [
        (Fraction(0), "0%", "never"),
        (Fraction(1), "100%", "always"),
        (Fraction(2, 3), "66.67%", "1 in 1.5"),
        (Fraction(1, 1_187_130), "0.000084%", "1 in 1,187,130"),
        (Fraction(999_999, 10**6), "99.99990%", "1 in 1"),
    ],
)
def test_a_chance_is_never_rounded_to_nothing_or_to_certainty(chance, as_percent, as_odds):
    assert (percent(chance), one_in(chance)) == (as_percent, as_odds)


def test_columns_line_up_around_wide_characters(capsys):
    print_table(["item", "fan"], [["自摸", 1], ["chows", 1000]])
    assert capsys.readouterr().out == "item     fan\n自摸       1\nchows  1,000\n"


def test_a_console_without_blocks_gets_plain_bars(monkeypatch):
    assert bar(Fraction(1, 16)) == "█▌"
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert bar(Fraction(1, 8)) == "###"
