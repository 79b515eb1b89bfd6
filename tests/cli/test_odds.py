import json

import pytest
from click.testing import CliRunner

from gamenight.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["odds", *arguments])


def figures(line):
    result = run(*line.split(), "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_full_box_has_the_published_chance():
    answer = figures("--levers 9")
    assert answer.keys() == {"shut_chance", "expected_score"}
    assert answer["shut_chance"] == 956177159 / 9795520512


def test_bigger_boxes_are_harder():
    nine, ten, twelve = (figures(f"--levers {size}") for size in (9, 10, 12))
    assert nine["shut_chance"] > ten["shut_chance"] > twelve["shut_chance"] > 0
    assert nine["expected_score"] < ten["expected_score"] < twelve["expected_score"]


@pytest.mark.parametrize(("target", "chance"), [(0, 0), (4, 1 / 6), (5, 1)])
def test_beating_a_score_means_strictly_below_it(target, chance):
    assert figures(f"--open 4 --beat {target}")["beat_chance"] == chance


def test_a_roll_lists_its_moves_and_is_worth_the_best_of_them_for_each_aim():
    answer = figures("--open 6,5,2,1 --roll 7 --beat 6")
    best, other = answer["moves"]
    assert [(move["close"], move["best"]) for move in (best, other)] == [
        ([1, 6], True),
        ([2, 5], False),
    ]
    assert answer["beat_chance"] == best["beat_chance"] > other["beat_chance"]
    assert answer["expected_score"] == other["expected_score"] < best["expected_score"]
    assert figures("--open 2,5 --beat 6").items() <= best.items()


@pytest.mark.parametrize(("scoring", "score"), [("sum", 12), ("digits", 129)])
def test_a_roll_that_cannot_be_played_has_no_moves_and_a_final_score(scoring, score):
    answer = figures(f"--open 1,2,9 --roll 7 --scoring {scoring}")
    assert answer == {"shut_chance": 0, "expected_score": score, "moves": []}
    assert "No open levers add up to 7" in run("--open", "1,2,9", "--roll", "7").stdout


def test_a_one_can_be_rolled_once_the_high_levers_are_closed():
    assert figures("--open 1,2 --roll 1")["moves"][0]["close"] == [1]


def test_a_box_with_no_open_levers_is_shut():
    assert figures("--open=") == {"shut_chance": 1, "expected_score": 0}


def test_the_table_has_straight_columns_and_marks_the_best_move():
    assert run("--open", "1,2,3", "--roll", "3", "--beat", "3").stdout.splitlines() == [
        "Open levers: 1, 2, 3",
        "",
        "            Chance to shut  Expected score  Chance to beat 3",
        "Rolled 3          22.2222%          1.9167          50.0000%",
        "Close 3           22.2222%          1.9167          50.0000%  best",
        "Close 1, 2        16.6667%          2.5000          16.6667%",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--levers 11", "9, 10 or 12 levers, not 11"),
        ("--open 1,10", "no lever 10"),
        ("--open 0", "no lever 0"),
        ("--open 2,2", "Lever 2 is listed twice"),
        ("--open 1,two", "lever numbers"),
        ("--roll 13", "from 1 to 12, not 13"),
        ("--roll 0", "from 1 to 12, not 0"),
        ("--open 1,7 --roll 1", "takes one die"),
        ("--open= --roll 5", "already shut"),
        ("--beat -1", "negative"),
    ],
)
def test_an_impossible_position_gets_one_sentence_that_names_the_cause(line, cause):
    result = run(*line.split())
    assert (result.exit_code, result.stdout) == (1, "")
    (sentence,) = result.stderr.splitlines()
    assert cause in sentence
