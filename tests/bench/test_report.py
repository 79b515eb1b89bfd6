import pytest

from bench.harness.profiler import summarise
from bench.harness.report import Figure, Row, Target, times


def test_a_figure_is_a_median_with_its_quartiles():
    assert str(Figure("", [1, 2, 3, 4, 5000], "ms")) == "3 ms (2-4)"
    assert str(Figure("", [12345.6], "B")) == "12,346 B"


@pytest.mark.parametrize(
    ("ours", "target", "result"),
    [
        (50, Target("at most", 0.5), "met"),
        (50.1, Target("at most", 0.5), "**missed**"),
        (30, Target("at least", 0.3), "met"),
        (29.9, Target("at least", 0.3), "**missed**"),
        (99.9, Target("below", 1), "met"),
        (100, Target("below", 1), "**missed**"),
    ],
)
def test_a_target_is_judged_before_rounding(ours, target, result):
    row = Row("CPU", Figure("ours", [ours], "µs"), Figure("theirs", [100], "µs"), target)
    assert row.cells()[-1] == result


@pytest.mark.parametrize(
    ("ratio", "shown"), [(22.184, "22.18x"), (0.1, "0.10x"), (0.00234, "0.0023x"), (0, "0.00x")]
)
def test_a_small_ratio_keeps_two_digits(ratio, shown):
    assert times(ratio) == shown


def test_a_profile_counts_a_recursive_function_once_a_sample():
    assert summarise("main;fold;fold 3\nmain 1\n").splitlines()[2:] == [
        "| 75.0% | 75.0% | `fold` |",
        "| 25.0% | 100.0% | `main` |",
    ]
