"""The stages of a claim, to the millisecond. The runtime's tests follow claims over sockets."""

import pytest

from gamenight.schemas.kenneth import Accuse
from gamenight.schemas.protocol import Claiming
from gamenight.schemas.room import (
    AddBot,
    ApproveClaim,
    CallOff,
    ClaimChanged,
    ClaimView,
    Hide,
    Leave,
    Lock,
    Player,
    RefuseClaim,
    Rename,
    ShareDevice,
    Skip,
    Start,
    TimeGivenAfresh,
)
from gamenight.server.core import claims, projection
from gamenight.server.core.arrivals import STRANGER, Absentee, Recollection
from gamenight.server.core.attendance import Attendance, attendance_at, claimant_of
from gamenight.server.core.events import (
    ClaimBacked,
    ClaimDropped,
    ClaimOpened,
    ClaimUnanswered,
    Returned,
    SeatClaimed,
    TimeRenewed,
)
from gamenight.server.core.fold_seats import ENDED_CLAIMS
from tests.support.table import (
    ANN,
    BOB,
    BOX,
    CAT,
    DAN,
    GAMES,
    KENNETH,
    NOW,
    Table,
    refusal_of,
    token_of,
)

CLAIMANT = claimant_of(1)
GRANTED, LAPSED = [SeatClaimed(BOB, "phone")], [ClaimDropped(1, "lapsed")]
TOTALS = {KENNETH: {"player": BOB, "points": 4}}


def claim(table, name="Bob", token="phone", known=STRANGER, away=()):
    events = claims.open_claim(table.room, name, token, known, Attendance(frozenset(away)))
    table.store(*events)
    return events


def next_step(table, ms, absent=(), absent_ms=60_000):
    """What claim 1 comes to after so long, if `absent` have been gone for `absent_ms`."""
    now, here = table.now + ms, frozenset({CLAIMANT, *table.room.seats} - {*absent})
    attendance = attendance_at(now, dict.fromkeys(absent, now - absent_ms), here)
    return list(claims.next_step(table.room, table.room.claims[1], attendance, now))


def answers(table, player):
    return [c for c in table.controls(player) if isinstance(c, ApproveClaim | RefuseClaim)]


def departed(name="Bob"):
    return Recollection(by_name=[Absentee(Player(BOB, name), "left", TOTALS)])


def test_the_seats_own_device_is_asked_for_15_seconds_unless_it_is_away():
    table = Table(BOX)
    assert claim(table, " bob") == [ClaimOpened(1, BOB, "Bob", "phone")]
    assert table.notices == (ClaimChanged("Bob", "opened"),)
    assert table.room_view.claims == (ClaimView(1, BOB, "Bob", "asking", until=NOW + 15_000),)
    assert (table.room.claim_by("phone").number, table.room.claim_by("other")) == (1, None)
    assert (table.room.has_timers, Table(BOX).room.has_timers) == (True, False)
    assert (answers(table, BOB), answers(table, ANN)) == ([ApproveClaim(1), RefuseClaim(1)], [])
    assert table.refusal(ANN, ApproveClaim(1)) == "not-offered"
    assert table.refusal(BOB, ApproveClaim(2)) == "no-such-claim"
    assert next_step(table, 14_999) == []
    assert next_step(table, 15_000) == next_step(table, 0, [BOB]) == [ClaimUnanswered(1)]


def test_then_the_host_is_asked_or_else_every_other_person_who_is_here():
    table = Table(BOX)
    table.act(ANN, AddBot("casual"))
    table.act(ANN, Lock(True))
    claim(table, away=[BOB])
    assert (answers(table, ANN), answers(table, CAT)) == ([ApproveClaim(1), RefuseClaim(1)], [])
    table.drop(ANN)
    table.wait(2)
    view = ClaimView(1, BOB, "Bob", "waiting", approvers=(CAT, DAN))
    told = projection.claiming(table.room, table.room.claims[1], table.attendance, table.now)
    assert told == Claiming(table.now, view, ("Cat", "Dan"), True)


def test_a_granted_claim_gives_the_seat_to_its_token_alone_on_a_device_of_its_own():
    table = Table(BOX, players=3)
    for player in (BOB, CAT):
        table.act(player, ShareDevice(True))
    claim(table)
    claim(table, "Cat", "tablet")
    assert table.act(BOB, ApproveClaim(1)) == GRANTED
    assert table.notices == (ClaimChanged("Bob", "granted"),)
    assert table.room.tokens == {token_of("Ann"): ANN, "phone": BOB, token_of("Cat"): CAT}
    assert [seat.shared for seat in table.room_view.seats] == [False, False, True]
    assert (list(table.room.claims), table.room.ended_claims) == ([2], {})


def test_a_claimant_is_told_why_their_claim_ended_for_as_long_as_the_room_remembers():
    table = Table(BOX)
    for number in range(1, ENDED_CLAIMS + 2):
        claim(table, token=f"phone {number}")
        table.act(BOB, RefuseClaim(number))
    assert table.notices == (ClaimChanged("Bob", "refused"),)
    told = [claims.refusal(table.room, f"phone {number}").as_error() for number in (1, 2)]
    assert [(error.code, error.details) for error in told] == [
        ("claim-refused", {"why": "lapsed"}),
        ("claim-refused", {"why": "refused"}),
    ]
    claim(table)
    table.act(BOB, Leave())
    assert (table.room.claims, table.room.ended_claims["phone"]) == ({}, "lapsed")


def test_a_claim_lapses_when_its_seat_goes_to_another_device():
    table = Table(BOX)
    claim(table)
    table.store(SeatClaimed(BOB, "tablet"))
    assert (table.room.claims, table.room.ended_claims) == ({}, {"phone": "lapsed"})


def test_a_countdown_of_20_seconds_needs_its_claimant_and_starts_again_after_an_outage():
    table = Table(KENNETH)
    table.act(ANN, Start())
    claim(table, away=[BOB])
    table.wait(1)
    assert table.decide(BOB, ApproveClaim(1)) == GRANTED
    assert table.act(ANN, ApproveClaim(1)) == [ClaimBacked(1, ANN)]
    assert table.notices == (ClaimChanged("Bob", "backed"),)
    assert table.room_view.claims[0].until == table.now + 20_000
    assert answers(table, CAT) == [RefuseClaim(1)]
    assert next_step(table, 19_999) == next_step(table, 20_000, [CLAIMANT], 1) == []
    assert next_step(table, 20_000) == next_step(table, 25_000) == GRANTED
    assert next_step(table, 25_001) == [ClaimBacked(1, None)]


def test_with_no_secrets_only_the_hosts_seat_needs_a_countdown():
    table = Table(BOX)
    table.act(ANN, Start())
    claim(table, away=[BOB])
    claim(table, "Ann", "tablet", away=[ANN])
    assert table.act(ANN, ApproveClaim(1)) == GRANTED
    assert table.act(CAT, ApproveClaim(2)) == [ClaimBacked(2, CAT)]


def test_a_claim_lapses_after_five_minutes_or_when_its_claimant_goes():
    table = Table(BOX)
    claim(table, away=[BOB])
    assert next_step(table, 300_000) == next_step(table, 0, [CLAIMANT], 9_999) == []
    assert next_step(table, 300_001) == next_step(table, 0, [CLAIMANT], 10_000) == LAPSED
    gone = Attendance(frozenset({CLAIMANT}))
    assert claims.answer(table.room, ANN, ApproveClaim(1), gone) == LAPSED


def test_a_claim_that_nobody_is_there_to_answer_is_granted_after_a_minute_in_an_open_room():
    table = Table(BOX, players=3)
    claim(table, away=[BOB])
    assert next_step(table, 60_000, [ANN, CAT]) == GRANTED
    assert next_step(table, 59_999, [ANN, CAT]) == next_step(table, 60_000, [ANN, BOB]) == []
    table.act(ANN, Lock(True))
    assert next_step(table, 60_000, [ANN, CAT]) == []


def test_a_claim_needs_a_person_of_that_name_and_no_rival_who_is_still_there():
    table = Table(BOX)
    table.act(ANN, AddBot("casual"))
    claim(table)
    for name, code in (
        ("Zed", "nobody-to-claim"),
        ("Cog", "nobody-to-claim"),
        ("Bob", "claim-open"),
    ):
        error = refusal_of(claim, table, name)
        assert (error.code, error.details) == (code, {"name": name})


def test_a_claim_that_misspells_a_name_is_told_the_spelling():
    error = refusal_of(claim, Table(BOX), "bób")
    assert (error.code, error.details) == ("nobody-to-claim", {"name": "bób", "claim": "Bob"})


def test_a_granted_claim_that_is_sent_again_does_not_undo_a_removal():
    removed = Recollection(by_token=Absentee(Player(BOB, "Bob"), "removed"))
    error = refusal_of(claim, Table(BOX), "Bob", "phone", removed)
    assert error.code == "no-seat"
    assert error.details == {"room": "BCDFG", "why": "removed", "claim": "Bob"}


def test_a_room_has_only_so_many_claims_not_counting_a_rival_who_has_gone(monkeypatch):
    monkeypatch.setattr(claims, "MOST_OPEN", 2)
    table = Table(BOX)
    claim(table)
    claim(table, "Cat", "tablet")
    assert refusal_of(claim, table, "Dan").code == "too-many-claims"
    again = claim(table, token="new phone", away=[CLAIMANT])
    assert again == [*LAPSED, ClaimOpened(3, BOB, "Bob", "new phone")]


def test_a_departed_player_comes_back_with_their_totals_if_their_name_is_still_free():
    table = Table(KENNETH, minutes=3)
    table.act(BOB, Leave())
    table.act(ANN, Start())
    opened = ClaimOpened(1, BOB, "Bob", "phone", TOTALS)
    assert claim(table, known=departed()) == [opened, ClaimUnanswered(1)]
    assert table.room_view.claims[0].name == "Bob"
    assert table.decide(ANN, ApproveClaim(1)) == [Returned(BOB, "Bob", "phone", TOTALS)]
    namesake = table.join("Bob")
    assert next_step(table, 60_000, [ANN, CAT, DAN, namesake]) == LAPSED
    assert refusal_of(claim, table, "Rob", "tablet", departed("Ann")).code == "name-taken"


def test_a_claim_follows_the_seats_new_name():
    table = Table(BOX)
    claim(table)
    table.act(BOB, Rename("Rob"))
    assert table.room_view.claims[0].name == "Rob"


def test_one_hand_at_the_table_is_enough_for_a_countdown(monkeypatch):
    monkeypatch.setattr(GAMES[BOX].views, "hand", lambda state, player: player == CAT or None)
    table = Table(BOX)
    table.act(ANN, Start())
    claim(table, away=[BOB])
    assert table.decide(ANN, ApproveClaim(1)) == [ClaimBacked(1, ANN)]


def test_a_claim_shows_a_hidden_players_label_whichever_came_first():
    table = Table(BOX)
    claim(table, "Cat", "tablet")
    table.act(BOB, Leave())
    table.act(ANN, Hide(BOB))
    table.act(ANN, Hide(CAT))
    claim(table, known=departed())
    assert table.decide(ANN, ApproveClaim(2)) == [Returned(BOB, "Anon 1", "phone", TOTALS)]
    assert [each.name for each in table.room_view.claims] == ["Anon 2", "Anon 1"]
    table.act(CAT, RefuseClaim(1))
    assert table.notices == (ClaimChanged("Anon 2", "refused"),)


def test_a_hidden_player_who_has_left_needs_only_their_label_to_be_free():
    table = Table(BOX)
    table.act(BOB, Leave())
    table.act(ANN, Hide(BOB))
    assert claim(table, known=departed("Anon 1"))[0] == ClaimOpened(
        1, BOB, "Anon 1", "phone", TOTALS
    )


@pytest.mark.parametrize("answer", [ApproveClaim(1), RefuseClaim(1)])
def test_a_time_limit_waits_for_a_claim_once_a_round_and_then_starts_afresh(answer):
    table = Table(KENNETH)
    table.act(ANN, Start())
    table.act(ANN, Accuse(DAN))
    table.drop(BOB)
    claim(table)
    claim(table, "Cat", "tablet")
    table.wait(10)
    assert [each.holds_time for each in table.room_view.claims] == [True, False]
    refused = refusal_of(table.decide, ANN, Skip(BOB))
    assert (refused.code, refused.details) == ("claim-open", {"name": "Bob"})
    assert table.act(CAT, RefuseClaim(2)) == [ClaimDropped(2, "refused")]
    assert Skip(BOB) not in table.controls(ANN)

    table.act(BOB, answer)

    assert table.notices[-1] == TimeGivenAfresh("Bob")
    assert table.shown.ballot.deadline == table.now + 60_000
    claim(table, token="new phone")
    assert Skip(BOB) in table.controls(ANN)
    assert table.act(BOB, RefuseClaim(3)) == [ClaimDropped(3, "refused")]


def test_a_time_limit_also_starts_afresh_when_the_claim_lapses():
    table, gone = Table(BOX, move_seconds=30), Attendance(frozenset({CLAIMANT}))
    table.act(ANN, Start())
    claim(table, "Ann")
    lapsed = [*LAPSED, TimeRenewed(ANN)]
    assert next_step(table, 0, [CLAIMANT]) == lapsed
    assert claims.answer(table.room, ANN, ApproveClaim(1), gone) == lapsed
    assert claim(table, "Ann", "tablet", away=[CLAIMANT])[:2] == lapsed


def test_a_claim_outlasts_the_round_but_holds_no_time_after_it():
    table = Table(KENNETH)
    table.act(ANN, Start())
    claim(table)
    table.act(ANN, CallOff())
    claim(table, "Cat", "tablet")
    assert [each.holds_time for each in table.room_view.claims] == [False, False]
    assert table.room.round.waited_for == (BOB,)
    table.act(ANN, Start())
    assert not claims.holds_time_of(table.room, BOB)
