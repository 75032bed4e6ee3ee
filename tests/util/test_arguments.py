import numpy as np
import pytest

from mjfast import ScoreError
from mjfast._util.arguments import whole_number


@pytest.mark.parametrize("value", [1, 6, np.uint8(3)])
def test_a_number_in_its_range_is_a_plain_int(value):
    number = whole_number("a die", value, 1, 6)
    assert (type(number), number) == (int, value)


@pytest.mark.parametrize("value", [0, 7])
def test_a_number_outside_it_raises_the_callers_error(value):
    with pytest.raises(ScoreError, match=f"a die must be from 1 to 6, not {value}"):
        whole_number("a die", value, 1, 6, ScoreError)


@pytest.mark.parametrize("value", [True, np.True_, 1.0, "1", None, np.ma.masked])
def test_nothing_else_passes_for_a_number(value):
    with pytest.raises(TypeError, match="threads is a whole number"):
        whole_number("threads", value, 1)
