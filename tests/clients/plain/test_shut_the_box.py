import re

from babel.lists import format_list

from gamenight.clients.api import Api
from gamenight.clients.exports import read_export
from gamenight.clients.plain import client
from gamenight.clients.plain.games.box_review import review_of
from gamenight.clients.words import Words
from gamenight.schemas.shut_the_box import (
    BoxSummary,
    Close,
    Decision,
    Odds,
    Option,
    Review,
    TurnSummary,
)
from tests.support.paths import FIXTURES
from tests.support.plain import box_move, finish_box_round
from tests.support.replays import box_round, misjudged


async def test_a_round_is_told_with_whole_names_in_any_script(people):
    names = ["Žofie", "李", "نور", "Bob 🐺"]
    table = await people.round_of("shut-the-box", *names, settings=["stake 5"])
    await finish_box_round(table)
    (replay,) = await Api(people.url).replays(table[0].room)
    shown = {name: name for name in names} | {"نور": "نور\N{LEFT-TO-RIGHT MARK}"}
    scores = ", ".join(f"{shown[turn.player]} {turn.score}" for turn in replay.summary.turns)
    for person in table:
        assert f"Scores: {scores}." in person.lines
        for name, chips in replay.summary.chips.items():
            assert person.find(f"^  {shown[name]}: won \\d, shut \\d, chips {chips}\\.$")
    last = replay.summary.turns[-1]
    late = await people.watch(table[0].room)
    last_roll = f"rolled {', '.join(map(str, last.moves[-1].dice))}."
    ending = "shut the box!" if last.ending == "shut" else last_roll
    assert f"{shown[last.player]} {ending}" in late.lines
    winners = format_list([shown[name] for name in replay.summary.winners], locale="en")
    assert late.find(f"^{winners} (wins|share)")
    assert "Review of Žofie’s turn" in await table[1].types("replay")


async def test_start_and_roll_typed_twice_deal_and_roll_once(people):
    (ann,) = await people.table("shut-the-box", "Ann")
    said = await ann.types("start", "start", "roll", "roll")
    assert (said.count("Round 1"), said.count("Ann rolled")) == (1, 1)
    assert said.count("is not something that you can type now") == 2


async def test_levers_can_be_typed_bare_and_in_any_order(people):
    (ann,) = await people.round_of("shut-the-box", "Ann")
    await ann.types("r")
    assert "Those levers make 17" in await ann.types("close 9 8")
    assert "Which one?" in await ann.types("close lots")
    levers = ann.choices[-2].split()[1:]
    said = await ann.types("+".join(reversed(levers)))
    assert f"Ann closed {', '.join(sorted(levers))}." in said


async def test_a_move_typed_out_of_turn_is_dropped_and_not_kept_for_later(people):
    ann, bob = await people.round_of("shut-the-box", "Ann", "Bob")
    assert "not something that you can type now" in await bob.types("roll")
    while box_move(ann):
        await ann.types(box_move(ann))
    await bob.hears("Your roll|Ann shut the box")
    assert "Bob rolled" not in await bob.types("look")


async def test_hints_name_the_best_move_and_the_odds_of_each(people):
    (ann,) = await people.round_of("shut-the-box", "Ann", settings=["hints on"])
    while "rolled 1, 1." in await ann.types("roll"):  # The one roll that leaves no choice.
        await ann.types("call-off", "ok", "start")
    best = ann.find(r"^Best move: (Close .*)\.$")[1]
    hints = (await ann.types("hint")).splitlines()
    assert len(hints) == sum(choice.startswith("close") for choice in ann.choices)
    assert re.fullmatch(f"{best} \\(best\\). Expected score: .*, Chance to shut: .*%.", hints[0])


async def test_a_time_limit_is_told_on_request_and_called_out(people, monkeypatch):
    monkeypatch.setattr(client, "WARNING_SECONDS", (3597,))
    (ann,) = await people.round_of("shut-the-box", "Ann", settings=["move_seconds 3600"])
    await ann.hears(r"^Time left: 59 minutes 5\d seconds")
    assert (await ann.types("clock")).startswith("Time left: 59 minutes")


def test_the_costliest_move_is_the_worst_mistake_and_never_a_sound_gamble():
    odds = Odds(0.1, 10)

    def decision(move, cost, *, mistake):
        chosen = Option(Close((3, 4)), Odds(0.1, 10 + cost), False)
        best = Option(Close((7,)), odds, True)
        return Decision(move, (3, 4, 7), (2, 5), chosen, best, cost, None, mistake)

    decisions = [decision(1, 1, mistake=True), decision(2, 4, mistake=True)]
    review = Review(11, 4, -14, None, (*decisions, decision(3, 9, mistake=False)), (odds,))
    turn = TurnSummary("Ann", 21, "stuck", (), review)
    lines = review_of(BoxSummary(9, "sum", "lowest", ("Ann",), {}, (turn,)), Words())
    assert lines[0] == "Moves with no choice are not listed."
    assert lines[1].startswith("Luck is the points that the dice saved")
    assert lines[2].endswith("Luck +4.00, skill -14.00.")
    assert lines[-1] == (
        "  Costliest move: Roll 2 was 2, 5, with 3, 4, 7 open: Close 3, 4."
        " A mistake. Best was: Close 7. Cost in expected score: 4.00."
    )


def test_a_cost_is_measured_against_the_move_beside_it_and_an_old_excuse_is_dropped():
    *_, first, second, third, _ = review_of(misjudged().summary, Words())
    assert first.endswith("score: 1.50. Cost in chance to beat the score: 25.0%.")
    assert second.endswith("Close 3, 4. Best for a low score.")
    assert third.endswith("A mistake. Best was: Close 7. Cost in expected score: 3.00.")


def test_a_turn_that_ran_out_of_time_says_so_and_its_odds_end_at_its_score():
    lines = review_of(box_round(scoring="digits").summary, Words())
    start = lines.index("Review of Bob’s turn: perfect play expects 14,761.")
    assert lines[start + 1 : start + 3] == [
        "  Time ran out, so the open levers scored 123456789."
        " Luck: 0.00. Skill: 0.00. Stopping early: -123.4 million.",
        "  Expected score, move by move: 14,761; 123.5 million.",
    ]
    assert lines[start + 3].startswith("Review of Cat’s turn")


def test_a_released_export_blames_no_skill_for_a_turn_that_ran_out_of_time():
    summary = read_export(FIXTURES / "v1" / "export.jsonl")[0].summary
    assert review_of(summary, Words())[2:5] == [
        "Review of Ann’s turn: perfect play expects 11.01.",
        "  Time ran out, so the open levers scored 45.",
        "  Expected score, move by move: 11.0; 45.0.",
    ]
