"""How a round ends, what it scores, and what is then revealed."""

import pytest

from gamenight.schemas import kenneth as wire
from gamenight.schemas.errors import ErrorCode
from gamenight.schemas.kenneth import Accuse, Ask, Guess, KennethError, KennethTotal, Vote
from gamenight.schemas.room import CallOff
from gamenight.schemas.shut_the_box import Roll
from gamenight.server.core.game import Context
from gamenight.server.games.kenneth import rules
from tests.server.games.kenneth.rounds import agree, dealt, place_of_location, points, start
from tests.support.table import ANN, BOB, CAT, DAN, KENNETH, SPECTATOR, Table, refusal_of


def run_out_the_clock(table):
    table.wait(8 * 60)
    return {}


def indict_cat(table):
    table.act(BOB, Accuse(CAT))
    agree(table, DAN, ANN)
    return {"accuser": BOB, "suspect": CAT}


def indict_dan(table):
    table.act(BOB, Accuse(DAN))
    agree(table, CAT, ANN)
    return {"accuser": BOB, "suspect": DAN}


def guess_right(table, off_by=0):
    locations = table.view(DAN).setup.locations
    place = (place_of_location(table, ANN) + off_by) % len(locations)
    table.act(DAN, Guess(place))
    return {"guess": locations[place]}


def guess_wrong(table):
    return guess_right(table, off_by=1)


def call_off(table):
    table.act(ANN, CallOff())
    return {}


ENDINGS = pytest.mark.parametrize(
    ("end", "outcome", "ending", "scores"),
    [
        (run_out_the_clock, "clock", "clock", [0, 0, 0, 2]),
        (indict_cat, "framed", "indicted", [0, 0, 0, 4]),
        (guess_right, "guessed-right", "guessed", [0, 0, 0, 4]),
        (guess_wrong, "guessed-wrong", "guessed", [1, 1, 1, 0]),
        (indict_dan, "caught", "indicted", [1, 2, 1, 0]),
        (call_off, "called-off", "called-off", [0, 0, 0, 0]),
    ],
)


@ENDINGS
def test_each_ending_scores_by_the_table_and_shows_everyone_all(end, outcome, ending, scores):
    table = dealt(kenneth=DAN)
    cards = {player: table.view(player).hand for player in (ANN, BOB, CAT)}
    location, roles = cards[ANN].location, {player: card.role for player, card in cards.items()}
    how = end(table)

    reveal = wire.KennethOver(outcome, DAN, location, roles, dict(enumerate(scores, ANN)), **how)
    assert all(table.view(viewer).table == reveal for viewer in (ANN, DAN, SPECTATOR))
    assert table.notices[-1] == wire.KennethResult(
        outcome, "Kenneth", DAN, location, how.get("suspect"), how.get("guess")
    )
    assert table.view(ANN).setup.settings == wire.KennethSettings()


@ENDINGS
def test_the_summary_tells_the_ending_with_players_by_name(end, outcome, ending, scores):
    table = dealt(kenneth=DAN)
    how = end(table)
    names, reveal = {ANN: "Ann", BOB: "Bob", CAT: "Cat", DAN: "Dan"}, table.shown
    assert table.replay(1).summary == wire.KennethSummary(
        kenneth="Dan",
        location=reveal.location.text,
        roles={names[player]: role.name.text for player, role in reveal.roles.items()},
        points=dict(zip(names.values(), scores, strict=True)),
        ending=ending,
        accuser=names.get(how.get("accuser")),
        suspect=names.get(how.get("suspect")),
        guess=how["guess"].text if "guess" in how else None,
        kenneths=("Dan",),
    )


def test_the_extra_point_is_for_the_vote_that_carried():
    table = dealt(kenneth=DAN)
    table.act(ANN, Accuse(DAN))
    table.act(BOB, Vote(False))
    indict_dan(table)
    assert points(table) == [1, 2, 1, 0]


def test_kenneth_can_win_by_accusing_someone_else():
    table = dealt(kenneth=DAN)
    table.act(DAN, Accuse(BOB))
    agree(table, ANN, CAT)
    assert points(table) == [0, 0, 0, 4]


def test_a_guess_during_a_vote_ends_the_round_and_the_vote():
    table = dealt(kenneth=DAN)
    seen = table.step
    table.act(ANN, Accuse(DAN))
    agree(table, BOB)
    table.act(DAN, Guess(place_of_location(table, ANN)), seen)
    assert table.shown.outcome == "guessed-right"
    assert table.refusal(CAT, Vote(True)) == ErrorCode.NO_ROUND


def test_only_kenneth_guesses_and_only_from_the_list():
    table = dealt(kenneth=DAN)
    assert table.refusal(ANN, Guess(0)) == KennethError.NOT_KENNETH
    assert table.refusal(DAN, Guess(-1)) == KennethError.NO_SUCH_LOCATION
    assert table.refusal(DAN, Guess(40)) == KennethError.NO_SUCH_LOCATION
    assert table.decide(DAN, Guess(0))
    assert table.decide(DAN, Guess(39))


def test_points_add_up_over_the_rounds():
    table = dealt(kenneth=DAN)
    indict_dan(table)
    start(table, kenneth=BOB)
    run_out_the_clock(table)
    assert table.lobby.totals == tuple(map(KennethTotal, (ANN, BOB, CAT, DAN), (1, 4, 1, 0)))


def test_with_no_round_there_is_no_deadline_and_no_move():
    table = Table(KENNETH)
    context = Context(ANN, True, (), table.now, table.random)
    assert rules.deadline(table.room.state) is None
    assert refusal_of(rules.decide, table.room.state, Ask(BOB), context).code == ErrorCode.NO_ROUND


def test_another_games_move_is_refused():
    assert dealt().refusal(ANN, Roll(2)) == ErrorCode.NOT_OFFERED
