from msgspec.structs import replace

from gamenight.clients.alerts import BELL, Alerts
from gamenight.clients.words import Words
from gamenight.schemas.kenneth import Ballot, Card, Clock, Guess, KennethPlaying
from gamenight.schemas.protocol import Looking
from gamenight.schemas.room import ClaimView, RefuseClaim
from tests.support.views import box_view

ASKING = KennethPlaying(Clock(left_ms=1000), turn=2)


def kenneth_view(table=ASKING, **round):
    view = box_view(("Ann", "Bob", "Cy"))
    round = replace(view.round, **{"table": table, "actions": ()} | round)
    return replace(view, room=replace(view.room, game="kenneth"), round=round)


def voting(*waiting):
    return replace(ASKING, ballot=Ballot(2, 4, (), waiting, deadline=9))


def signals_for(views, on=None):
    """What is written for each view."""
    written = []
    alerts = Alerts(lambda codes: written[-1].append(codes), on)
    for view in views:
        written.append([])
        alerts.follow(view, Words())
    return ["".join(codes) for codes in written]


def test_a_start_a_vote_your_turn_and_the_end_each_ring_once():
    moments = [
        (box_view(round=None), False, "Room BCDFG"),
        (kenneth_view(), True, "Round 1"),
        (kenneth_view(replace(ASKING, turn=3)), False, ""),
        (kenneth_view(voting(3, 1)), True, "A vote is running"),
        (kenneth_view(voting(1)), True, "Your vote"),
        (kenneth_view(replace(ASKING, turn=1, answering=True)), True, "Your turn"),
        (kenneth_view(replace(ASKING, turn=1)), False, ""),
        (kenneth_view(over=True), True, "Round 1 is over"),
    ]
    for codes, (_, rings, title) in zip(signals_for(m[0] for m in moments), moments, strict=True):
        assert (BELL in codes) == rings
        assert f"]0;{title}" in codes if title else not codes


def test_alerts_are_the_same_whatever_the_card():
    def evening(**secret):
        tables = (ASKING, voting(3, 1), voting(1), replace(ASKING, turn=1))
        return signals_for(kenneth_view(table, **secret) for table in tables)

    assert evening(hand=Card(), actions=(Guess(0),)) == evening(hand=Card(location="Attic"))


def test_a_turn_does_not_come_until_the_cards_have_been_seen():
    mine = replace(ASKING, turn=1)
    waiting, begun = signals_for([kenneth_view(mine, looking=Looking((2,), 9)), kenneth_view(mine)])
    assert "Your turn" not in waiting
    assert BELL in begun


def test_a_claim_rings_only_for_those_who_can_answer():
    view = kenneth_view()
    claimed = replace(view, room=replace(view.room, claims=(ClaimView(1, 2, "Bob", "countdown"),)))
    _, bystander, asked = signals_for([view, claimed, replace(claimed, controls=(RefuseClaim(1),))])
    assert (BELL in bystander, BELL in asked) == (False, True)


def test_nothing_from_the_server_can_end_the_title_early():
    view = box_view()
    [codes] = signals_for([replace(view, room=replace(view.room, code="\a\x1b\\\x9c"))])
    assert "Room ��\\� - gamenight" in codes


def test_turning_them_off_is_remembered_and_a_flag_overrides_that():
    views = [box_view(round=None), box_view()]
    Alerts(print).switch(on=False)
    assert signals_for(views) == ["", ""]
    assert BELL in signals_for(views, on=True)[1]
