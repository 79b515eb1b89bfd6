"""What `--claim` tries next without asking."""

from gamenight.clients.launch import Launch
from gamenight.clients.seats import SeatStore
from gamenight.clients.ways_in import without_asking
from gamenight.schemas.errors import ErrorCode, Refusal

URL, ROOM = "http://club.test", "BCDFG"


def after_claiming(name, **details):
    refusal = Refusal(ErrorCode.NOBODY_TO_CLAIM, name=name, **details)
    seat = SeatStore().new(URL, name, room=ROOM, claim=True)
    seat.release(refusal)
    return without_asking(seat, refusal, Launch(url=URL, room=ROOM, name=name, claim=True))


def test_a_claim_is_made_again_under_the_spelling_that_the_room_gives():
    with after_claiming("jose", claim="José") as seat:
        assert (seat.saved.name, seat.saved.claim, seat.found) == ("José", True, False)


def test_a_seat_saved_under_that_spelling_needs_no_claim():
    with SeatStore().new(URL, "José", room=ROOM) as saved:
        saved.save(welcomed=True)
    with after_claiming("jose", claim="José") as seat:
        assert seat.saved.token == saved.saved.token


def test_a_claim_is_not_repeated_without_another_spelling():
    assert after_claiming("jose") is None
    assert after_claiming("José", claim="José") is None
