"""What each game counts of a round, and the words for what it shows."""

from collections import defaultdict

import pytest

from gamenight.clients.words import Words
from gamenight.schemas.history import Stat
from gamenight.schemas.kenneth import Accuse, Vote
from gamenight.schemas.room import Start
from gamenight.server.core.exported_history import history_of
from tests.server.games.kenneth.rounds import agree, dealt
from tests.support.table import ANN, BOB, BOX, CAT, DAN, GAMES, Table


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
