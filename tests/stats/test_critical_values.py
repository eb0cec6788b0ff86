import pytest
from scipy import stats

from helpers import t_value, z_value


@pytest.mark.parametrize("confidence", [0.2, 0.5, 0.68, 0.95, 0.9999])
def test_agrees_with_scipy(confidence):
    assert z_value(confidence) == pytest.approx(stats.norm.interval(confidence)[1])
    assert z_value(confidence, side="lower") == pytest.approx(stats.norm.ppf(confidence))
    for df in (1, 2.5, 9, 120):
        assert t_value(confidence, df) == pytest.approx(stats.t.interval(confidence, df)[1])
        one_sided = t_value(confidence, df, side="upper")
        assert one_sided == pytest.approx(stats.t.ppf(confidence, df), abs=1e-9)


def test_infinite_degrees_of_freedom_give_z():
    assert t_value(0.95, float("inf")) == z_value(0.95)


def test_bad_input():
    with pytest.raises(ValueError, match=r"For 95%, write 0\.95"):
        z_value(95)
    with pytest.raises(ValueError, match="k - 1"):
        t_value(0.95, 0)
