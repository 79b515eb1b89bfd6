"""Six players, of whom Cat and Eve are Kenneth."""

from collections import Counter

import pytest
from msgspec.structs import replace

from gamenight.schemas.base import Term
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import Accuse, Ask, Card, Guess, Pass, Role, Vote, VoteFailed
from gamenight.schemas.room import AddBot, CallOff, Leave, Reorder, Start
from tests.server.games.kenneth.rounds import agree, dealt, place_of_location, points
from tests.support.commands import every_command
from tests.support.table import ANN, BOB, CAT, DAN, EVE, FAY, KENNETH, SPECTATOR, Table


def pair(players=6, **settings):
    return dealt((CAT, EVE), players, kenneths=2, **settings)


def indict(table, accuser, suspect):
    table.act(accuser, Accuse(suspect))
    agree(table, *table.shown.ballot.waiting)


def test_neither_is_told_the_location_nor_who_the_other_is():
    table = pair()
    assert table.view(CAT).hand == table.view(EVE).hand == Card()
    assert all(table.view(player).hand.location for player in (ANN, BOB, DAN, FAY))


def test_every_pair_is_as_likely():
    table = Table(KENNETH, 6, kenneths=2)
    pairs = Counter(table.decide(ANN, Start())[-1].kenneths for _ in range(1500))
    assert len(pairs) == 15
    assert 65 < min(pairs.values()) <= max(pairs.values()) < 135


def test_it_takes_six_to_start_and_the_lobby_offers_the_way_out():
    table = Table(KENNETH, 5, kenneths=2)
    assert (table.room_view.needs, table.refusal(ANN, Start())) == (1, "too-few-players")
    assert Start() not in table.controls(ANN)
    (advice,) = table.room_view.advice
    assert (advice.topic, advice.count, advice.settings.kenneths) == ("kenneth.one", 6, 1)


@pytest.mark.parametrize(
    ("people", "bots", "settings", "suggested"),
    [
        (8, 0, {}, []),
        (9, 0, {}, [("kenneth.two", 2)]),
        (8, 1, {"cue_cards": True}, [("kenneth.two", 2)]),
        (8, 1, {}, [("kenneth.bots-sit-out", 1)]),
        (6, 0, {"kenneths": 2}, []),
    ],
)
def test_above_eight_players_the_lobby_suggests_two(people, bots, settings, suggested):
    table = Table(KENNETH, people, **settings)
    for _ in range(bots):
        table.act(ANN, AddBot("casual"))
    assert [(each.topic, each.settings.kenneths) for each in table.room_view.advice] == suggested


def test_the_first_of_the_two_is_the_one_in_the_earlier_seat():
    table = Table(KENNETH, 6, kenneths=2)
    table.act(ANN, Reorder((FAY, EVE, DAN, CAT, BOB, ANN)))
    deals = [table.decide(ANN, Start())[-1] for _ in range(10)]
    assert all(deal.kenneth > deal.second for deal in deals)


def test_a_vote_survives_one_no_even_the_last():
    table = pair()
    table.act(ANN, Accuse(CAT))
    agree(table, BOB, DAN, EVE)
    table.act(FAY, Vote(False))
    assert table.shown.outcome == "caught"


def test_a_vote_ends_at_the_second_no_and_silence_is_one():
    table = pair()
    table.act(ANN, Accuse(CAT))
    table.wait(60)
    assert (table.shown.ballot.refused, table.shown.ballot.waiting) == ((BOB,), (DAN, EVE, FAY))
    table.act(DAN, Vote(False))
    assert (table.shown.ballot, table.notices[-1]) == (None, VoteFailed(CAT))


def wrong_place(table):
    return 0 if place_of_location(table, ANN) else 1


@pytest.mark.parametrize(
    ("ending", "concerned", "scored"),
    [
        (lambda t: t.wait(8 * 60), CAT, [0, 0, 2, 0, 2, 0]),
        (lambda t: indict(t, ANN, BOB), CAT, [0, 0, 4, 0, 4, 0]),
        (lambda t: t.act(EVE, Guess(place_of_location(t, ANN))), EVE, [0, 0, 2, 0, 4, 0]),
        (lambda t: t.act(EVE, Guess(wrong_place(t))), EVE, [1, 1, 0, 1, 0, 1]),
        (lambda t: indict(t, BOB, EVE), EVE, [1, 2, 1, 1, 0, 1]),
        (lambda t: indict(t, EVE, CAT), CAT, [1, 1, 0, 1, 2, 1]),
        (lambda t: t.act(ANN, CallOff()), CAT, [0] * 6),
    ],
)
def test_each_ending_scores_by_the_table_and_names_the_one_concerned(ending, concerned, scored):
    table = pair()
    ending(table)
    assert points(table) == scored
    assert (table.shown.kenneth, table.shown.kenneths) == (concerned, (CAT, EVE))
    assert {table.notices[-1].kenneth, table.notices[-1].other} == {CAT, EVE}
    assert table.notices[-1].pair
    summary = table.replay(1).summary
    assert (summary.kenneth, summary.kenneths) == (table.room.seats[concerned].name, ("Cat", "Eve"))


@pytest.mark.parametrize("leavers", [[CAT], [EVE], [BOB, DAN]])
def test_the_round_is_called_off_if_either_leaves_or_fewer_than_five_remain(leavers):
    table = pair()
    for leaver in leavers:
        assert table.room.in_play
        table.act(leaver, Leave())
    assert table.shown.outcome == "called-off"


def test_under_classic_rules_the_extra_point_goes_to_who_first_accused_the_one_indicted():
    table = pair(rules="classic")
    for accuser, suspect in ((ANN, CAT), (BOB, EVE)):
        table.act(accuser, Accuse(suspect))
        table.wait(120)
    indict(table, DAN, EVE)
    assert (points(table), table.shown.first_accuser) == ([1, 2, 1, 1, 0, 1], BOB)
    table.act(ANN, Start())
    assert table.shown.turn == EVE


def test_a_last_vote_that_fails_says_that_time_is_up():
    table = pair(rules="classic")
    table.wait(8 * 60)
    table.act(ANN, Pass())
    table.act(BOB, Accuse(ANN))
    table.act(CAT, Vote(False))
    table.act(DAN, Vote(False))
    assert VoteFailed(ANN, time_is_up=True) in table.notices


def overhear(second, settings):
    """All that each viewer sees or is refused in a round in which Cat and `second` are Kenneth."""
    table = Table(KENNETH, 7, kenneths=2, **settings)
    started, *listings, deal = table.decide(ANN, Start())
    roles = {p: Role(Term("Guest")) for p in deal.players if p not in (CAT, second)}
    table.store(started, *listings, replace(deal, kenneth=CAT, second=second, roles=roles))
    heard = {viewer: [] for viewer in (SPECTATOR, *deal.players)}
    for player, command in [
        (ANN, Ask(CAT, "Cold?" if settings.get("questions") else "")),
        (BOB, Accuse(EVE)),
        *[(CAT, Vote(False)), (DAN, Vote(True)), (FAY, Vote(False))],
        (CAT, Accuse(FAY)),
        (BOB, Leave()),
    ]:
        table.act(player, command)
        for viewer, messages in heard.items():
            messages += [table.room_view, table.view(viewer), table.notices]
            for attempt in every_command(deal.players) if viewer in table.room.seats else ():
                try:
                    messages.append(bool(table.decide(viewer, attempt)))
                except Refusal as refusal:
                    messages.append(refusal.as_error())
    return heard


@pytest.mark.parametrize(
    "settings", [{}, {"questions": "typed"}, {"cue_cards": True}, {"rules": "classic"}]
)
def test_who_the_second_kenneth_is_reaches_nobody_else_not_even_the_first(settings):
    one, other = overhear(EVE, settings), overhear(FAY, settings)
    assert {viewer for viewer in one if one[viewer] != other[viewer]} == {EVE, FAY}


def test_an_ending_names_the_one_concerned_only_when_there_are_two():
    assert dealt(DAN).act(DAN, Guess(0))[-1].concerned is None
