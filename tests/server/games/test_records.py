"""What each game counts of a round, and the words for what it shows."""

from collections import defaultdict

import pytest

from gamenight.clients.words import Words
from gamenight.schemas.history import Stat
from gamenight.schemas.kenneth import Accuse, Vote, VoteOpened
from gamenight.schemas.room import CallOff, Start
from gamenight.server.core.exported_history import history_of
from gamenight.server.core.game import Merit, finish
from tests.server.games.kenneth.rounds import agree, dealt
from tests.server.games.shut_the_box.table import Table as BoxTable
from tests.support.table import ANN, BOB, BOX, CAT, DAN, GAMES, KENNETH, Table


def history(table):
    replays = [table.replay(number + 1) for number in range(table.room.finished_rounds)]
    standings, [(_, evening)] = history_of(replays, GAMES, table.now)
    stats = {player.name: {s.name: s for s in player.stats} for player in standings.players}
    return stats, {award.kind: award for award in evening.awards}


def play_box(table, rounds):
    for _ in range(rounds):
        table.act(ANN, Start())
        while table.room.in_play:
            player = table.shown.player
            table.act(player, table.random.choice(table.actions(player)))


@pytest.mark.parametrize("scoring", ["sum", "digits"])
def test_the_figures_of_shut_the_box_are_the_averages_of_the_reviews(scoring):
    table = Table(BOX, players=2, scoring=scoring)
    play_box(table, 6)
    stats, _ = history(table)
    turns = [turn for number in range(1, 7) for turn in table.replay(number).summary.turns]
    for name in ("Ann", "Bob"):
        own = [turn for turn in turns if turn.player == name]
        expected = {
            "box.shut": sum(turn.ending == "shut" for turn in own),
            f"box.{scoring}.average": sum(turn.score for turn in own) / len(own),
            f"box.{scoring}.luck": sum(turn.review.luck for turn in own) / len(own),
            f"box.{scoring}.skill": sum(turn.review.skill for turn in own) / len(own),
        }
        assert {key: stat.value for key, stat in stats[name].items()} == pytest.approx(expected)


def test_a_shut_box_is_counted_with_the_choices_that_the_review_shows():
    table, notices = BoxTable().start(), []
    moves = [((6, 6), (3, 9)), ((6, 6), (4, 8)), ((6, 6), (5, 7)), ((3, 3), (6,)), ((2,), (2,))]
    for dice, levers in (*moves, ((1,), (1,))):
        for move, numbers in ((table.roll, dice), (table.close, levers)):
            move(*numbers)
            notices += table.notices
    records, decisions = GAMES[BOX].records, table.summary().turns[0].review.decisions
    counts = finish(records.count(GAMES[BOX].views.setup(table.state), table.view, notices))[ANN]

    perfect = sum(not decision.cost for decision in decisions)
    assert (counts["choices"], counts["perfect"]) == (len(decisions), perfect)
    shut, *others = records.stats(defaultdict(float, counts))
    assert (shut, [stat.signed for stat in others]) == (Stat("box.shut", 1), [False, True, True])


def test_nobody_wins_a_round_of_shut_the_box_that_was_called_off():
    table = BoxTable().start()
    table.send(ANN, CallOff())
    assert GAMES[BOX].winners(table.view) is None


def test_a_turn_that_ran_out_of_time_is_a_round_but_no_score():
    table = Table(BOX, players=2, move_seconds=5)
    table.act(ANN, Start())
    table.wait(10)
    assert [row.rounds for row in table.room_view.evening.standings] == [1, 1]
    assert history(table) == ({"Ann": {}, "Bob": {}}, {})


@pytest.mark.parametrize("hints", [False, True])
def test_following_the_hints_is_not_the_best_play(hints):
    table, shown = Table(BOX, players=1, hints=hints), Table(BOX, players=1, hints=True)
    for _ in range(4):
        for each in (table, shown):
            each.act(ANN, Start())
        while shown.room.in_play:
            best = next((hint.move for hint in shown.shown.hints if hint.best), None)
            move = best or shown.actions(ANN)[0]
            for each in (table, shown):
                each.act(ANN, move)
    award = history(table)[1].get("box.best-play")
    assert award is None if hints else award.value == award.of >= 5


def test_kenneth_counts_each_side_and_the_accusations_of_the_innocent():
    table = dealt(kenneth=DAN)
    table.act(BOB, Accuse(CAT))
    table.act(DAN, Vote(False))
    table.act(DAN, Accuse(ANN))
    table.act(BOB, Vote(False))
    table.act(ANN, Accuse(DAN))
    agree(table, BOB, CAT)
    stats, awards = history(table)
    assert stats["Dan"] == {"kenneth.as": Stat("kenneth.as", 0, of=1)}
    assert stats["Bob"] == {"kenneth.against": Stat("kenneth.against", 1, of=1)}
    assert [(a.kind, a.names, a.value, a.of) for a in awards.values()] == [
        ("kenneth.sharpest", ("Ann",), 1, 1)
    ]


def test_kenneth_counts_every_accusation_and_no_round_that_was_called_off():
    table = dealt(kenneth=DAN)
    table.act(ANN, CallOff())
    records = GAMES[KENNETH].records
    assert GAMES[KENNETH].winners(table.shown) is None
    accusations = [VoteOpened(ANN, suspect) for suspect in (BOB, CAT, DAN)]
    counts = finish(records.count(None, table.shown, accusations))[ANN]
    assert (counts["right"], counts["wrong"]) == (1, 2)


@pytest.mark.parametrize(
    ("game", "counts", "merits"),
    [
        (
            KENNETH,
            {"as rounds": 3, "as wins": 2, "as points": 6},
            [Merit("kenneth.best-bluff", (2, 6, -3), 2, of=3)],
        ),
        (KENNETH, {"right": 3, "wrong": 1}, [Merit("kenneth.sharpest", (2, 3), 3, of=4)]),
        (KENNETH, {"right": 1, "wrong": 1}, [Merit("kenneth.sharpest", (0, 1), 1, of=2)]),
        (KENNETH, {"right": 1, "wrong": 2}, []),
        (BOX, {"sum luck": 1}, [Merit("box.luckiest", (1,), 1)]),
        (BOX, {"choices": 8, "perfect": 6}, [Merit("box.best-play", (0.75, 8), 6, of=8)]),
        (BOX, {"choices": 5, "perfect": 5}, [Merit("box.best-play", (1, 5), 5, of=5)]),
        (BOX, {"shut": 2}, [Merit("box.most-shut", (2,), 2)]),
    ],
)
def test_what_merits_an_award_and_how_merits_rank(game, counts, merits):
    assert list(GAMES[game].records.merits(defaultdict(float, counts))) == merits


def test_a_kenneth_who_gets_away_has_the_best_bluff():
    table = dealt(kenneth=CAT)
    table.wait(8 * 60)
    assert [(a.kind, a.names) for a in history(table)[1].values()] == [
        ("kenneth.best-bluff", ("Cat",))
    ]


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.records])
def test_every_stat_and_award_has_words(game):
    plenty, words = defaultdict(lambda: 9), Words()
    keys = [f"stat.{stat.name}" for stat in game.records.stats(plenty)]
    keys += [f"award.{m.award}{why}" for m in game.records.merits(plenty) for why in ("", ".why")]
    assert len(keys) > 4
    assert [key for key in keys if key not in words] == []
