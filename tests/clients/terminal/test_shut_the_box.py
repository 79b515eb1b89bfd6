"""Shut the Box: the keys of a turn, the hints, and the review."""

import re
from dataclasses import replace
from unittest.mock import Mock

import pytest
from msgspec import structs
from textual.geometry import Size

from gamenight.clients.languages import languages
from gamenight.clients.terminal.games import Scene
from gamenight.clients.terminal.games.shut_the_box import View
from gamenight.clients.terminal.games.shut_the_box.plot import bar_chart
from gamenight.clients.terminal.games.shut_the_box.review import ReviewPage
from gamenight.clients.terminal.keys import key, reaction_to
from gamenight.clients.words import Words
from gamenight.schemas import shut_the_box as box
from gamenight.schemas.room import Player
from gamenight.schemas.shut_the_box import Close, Roll
from tests.support.replays import LONG_NAME, box_round, misjudged
from tests.support.terminal import seated

TWELVE = [Close((12,)), Close((1, 11)), Close((2, 10)), Close((1, 2, 9))]


def scene_of(table, offered=()):
    setup = box.BoxSetup(box.BoxSettings(levers=12), (1, 2))
    players = (Player(1, "Tess"), Player(2, "Bo"))
    words = Words().at_table({1: "Tess", 2: "Bo"}, setup.settings)
    return Scene(words, players, setup, table, 0, you=1, offered=offered)


def sent_after(keys, offered):
    sent, view = [], View(Mock())
    visit = Mock(key=lambda names, command: key(names, "", lambda: sent.append(command)))
    scene = scene_of(box.BoxPlaying(1, tuple(range(1, 13))), offered)
    view.follow(scene, visit)
    for name in keys.split():
        if reaction := reaction_to(name, view.keys(scene, visit)):
            reaction()
    return sent


@pytest.mark.parametrize(
    ("keys", "offered", "sent"),
    [
        ("b enter", TWELVE, [Close((12,))]),
        ("a 1 space", TWELVE, [Close((1, 11))]),
        ("2 0 enter", TWELVE, [Close((2, 10))]),
        ("1 2 b enter", TWELVE, [Close((12,))]),
        ("1 2 2 a enter", TWELVE, [Close((1, 11))]),
        ("down down enter", TWELVE, [Close((1, 11))]),
        ("up enter", TWELVE, [Close((1, 2, 9))]),
        ("space 1 2 enter", TWELVE, []),
        ("b escape enter", TWELVE, []),
        ("space", [Close((1, 2))], [Close((1, 2))]),
        ("1 2 enter", [Close((1, 2))], [Close((1, 2))]),
        ("1", [Roll(1), Roll(2)], [Roll(1)]),
        ("space", [Roll(1), Roll(2)], [Roll(2)]),
        ("1", [Roll(2)], []),
    ],
)
def test_a_move_takes_a_few_keys_and_only_an_offered_one_is_sent(keys, offered, sent):
    assert sent_after(keys, offered) == sent


def test_the_roll_that_ended_a_turn_stays_on_screen_and_the_next_player_sees_a_fresh_box():
    last = box.LastTurn(2, (1, 12), (5, 6), "stuck")
    table = box.BoxPlaying(1, tuple(range(1, 13)), scores={2: 13}, to_beat=13, last=last)
    drawn = "\n".join(line.plain for line in View(Mock()).draw(scene_of(table), Size(78, 20)))
    assert drawn.count("●") == 11
    assert re.search(r"^ +1 +12 ", drawn, re.MULTILINE)
    assert "Bo scores 13" in drawn

    own = "\n".join(
        line.plain for line in View(Mock()).draw(scene_of(table, [Roll(2)]), Size(78, 20))
    )
    assert re.search(" +".join(map(str, range(1, 13))), own)
    assert own.count("●") == 11
    assert "Bo scores 13" in own


def test_a_bar_is_as_tall_as_its_value():
    chart = bar_chart([1, 0.5, 0.001, 0], str, Size(10, 3), marked=2)
    assert [line.plain.rstrip() for line in chart] == ["1┤█", "0┤█ █ ▁", "  0 1 2!3"]


def test_the_costliest_move_is_a_mistake_and_never_a_right_try_for_the_score_to_beat():
    odds = box.Odds(0.1, 10, 0.5)

    def decision(move, levers, cost, mistake):
        played = box.Option(Close(levers), box.Odds(0.1, 10 + cost, 0.5), False)
        best = box.Option(Close((7,)), odds, True)
        return box.Decision(move, (1, 7), (3, 4), played, best, cost, 0.02 * mistake, mistake)

    decisions = (decision(1, (1, 6), 9.0, False), decision(2, (3, 4), 2.5, True))
    review = box.Review(11.2, 1.7, -2.5, 9, decisions, (odds,) * 3)
    turn = box.TurnSummary("Tess", 12, "stuck", (), review)
    summary = box.BoxSummary(9, "sum", "lowest", (), {}, (turn,))
    page = ReviewPage(Mock(words=Words()), structs.replace(misjudged(), summary=summary), None)
    drawn = " ".join(" ".join(line.plain for line in page.draw(Size(78, 20))).split())
    assert "Costliest move: 3+4 on roll 2. Best was 7. It cost 2.50 points" in drawn
    assert re.search(r"Luck \+1\.7 .* Skill -2\.5", drawn)
    assert "Moves with no choice are not listed. ! marks a mistake." in drawn


def review_of(replay, player, language="en"):
    page = ReviewPage(Mock(words=Words(language)), replay, player)
    return "\n".join(line.plain for line in page.draw(Size(78, 20)))


def test_a_cost_is_measured_against_the_move_beside_it_and_an_old_excuse_is_dropped():
    drawn = " ".join(review_of(misjudged(), "Ann").split())
    assert "It cost 1.50 points" in drawn
    assert "Points lost Chance lost 1! 3 4 7 2 5 3+4 7 1.50 25.0% 2 3 4 7" in drawn
    assert "3! 3 4 7 2 5 3+4 7 3.00" in drawn
    assert "Roll 2: Best for a low score." in drawn


def test_a_turn_that_ran_out_of_time_says_so_and_its_plot_has_an_end():
    drawn = review_of(box_round(), "Bob")
    assert "Time ran out, so the open levers scored 45." in drawn
    assert "No mistakes" not in drawn
    assert re.search(r"Skill +0\.0 .*\nStopping early +-34\.0 .*\n +0 +End", drawn)


@pytest.mark.parametrize("language", languages())
def test_no_figure_of_a_review_is_cut_by_scores_of_fifteen_figures(language):
    replay = box_round(levers=12, scoring="digits")
    for turn in replay.summary.turns:
        drawn = review_of(replay, turn.player, language)
        assert str(turn.score) in drawn
        assert "…" not in drawn
        assert max(map(len, drawn.splitlines())) <= 78


def test_a_long_name_gives_way_to_a_long_score():
    table = box.BoxOver("lowest", (2,), {1: 123456789101112, 2: 3}, {1: -500, 2: 500})
    scene = replace(scene_of(table), players=(Player(1, LONG_NAME), Player(2, "Bo")))
    drawn = "\n".join(line.plain for line in View(Mock()).draw(scene, Size(78, 20)))
    assert re.search(r"Wilhelm.* \(-500\) 123456789101112", drawn)


def test_hints_keep_the_order_that_the_server_gave_them():
    odds = [box.Odds(0, score, chance) for score, chance in [(30, 0.6), (25, 0.5), (20, 0.4)]]
    hints = tuple(map(box.Option, TWELVE, odds, (True, False, False)))
    table = box.BoxPlaying(1, tuple(range(1, 13)), (6, 6), to_beat=28, hints=hints)
    drawn = "\n".join(line.plain for line in View(Mock()).draw(scene_of(table), Size(78, 20)))
    assert re.findall(r"\d0\.0%", drawn) == ["60.0%", "50.0%", "40.0%"]


def test_the_totals_show_every_chip_that_no_row_holds():
    lobby = box.BoxLobby(box.BoxSettings(), (box.BoxTotal(1, 1, 0, 4),), pot=1, unlisted_chips=-5)
    assert View(Mock()).totals(lobby, Words()).remark == "Pot: 1 chip · Earlier players’ chips: -5"


async def test_a_turn_can_be_played_by_mouse_on_hints_and_then_reviewed(shared_server):
    async with seated(shared_server.url, game="shut-the-box") as user:
        user.press("o", "5", "escape")
        await user.sees("Hints: On")
        await user.click("Start the round")
        await user.sees("Your turn")
        assert "★ Best" not in user.screen  # There is only one way to roll.
        while "e Review" not in (before := user.screen):
            await user.click("★ Best" if "★ Best" in before else "╭───────╮")
            await user.sees_that(lambda screen: screen != before)
        user.press("e")
        await user.sees("Review · Tess", "Luck", "Chance to shut, roll by roll", "No mistakes.")
        user.press("p")
        await user.sees("Expected score, roll by roll")
        user.press("escape", "t")
        await user.sees_that(lambda screen: re.search(r"Tess +1 +[01] +0", screen))


async def test_a_bot_is_seated_in_two_keys_and_marked(shared_server):
    async with seated(shared_server.url, game="shut-the-box") as user:
        user.press("+", "2")
        await user.sees("2 players", "expert bot")
