"""The ways on when a seat does not simply open: a claim, another name, or another address."""

from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from gamenight.clients.launch import Launch
from gamenight.clients.links import is_for_this_machine_only
from gamenight.clients.problems import Problem
from gamenight.clients.seats import Seat
from gamenight.clients.words import Words
from gamenight.schemas.errors import ErrorCode, Refusal

_FAILED_CLAIM = (ErrorCode.CLAIM_REFUSED, ErrorCode.CLAIM_OPEN)
_OPEN_TO_OTHERS = (ErrorCode.NAME_TAKEN, ErrorCode.NAME_REMOVED, ErrorCode.NAME_WAS_HERE)


class WaysIn(NamedTuple):
    """The choices after `refusal` of `seat`. `name` is the player who can be claimed."""

    seat: Seat
    refusal: Refusal
    name: str

    @property
    def open_to_others(self) -> bool:
        """Whether "I am someone else" can work. Whoever was removed is not invited to try."""
        return self.refusal.code in _OPEN_TO_OTHERS or self.refusal.details.get("why") == "replaced"

    @property
    def needs_another_name(self) -> bool:
        """The name of a player who has left is free for a newcomer."""
        return self.refusal.code != ErrorCode.NAME_WAS_HERE

    @property
    def typed_name(self) -> str:
        """It may differ from `name` by accents."""
        return self.seat.saved.name

    def claim(self) -> Seat:
        saved = self.seat.saved
        return self.seat.store.new(saved.url, self.name, room=saved.room, claim=True)

    def as_someone_else(self, name: str) -> Seat:
        """One who left, and whose name has been taken since, still keeps their totals."""
        saved = self.seat.saved
        if self.seat.retake(name):
            return self.seat
        seat = self.seat.store.new(saved.url, name, room=saved.room)
        seat.is_namesake = not self.needs_another_name
        return seat


def ways_in(seat: Seat, refusal: Refusal) -> WaysIn | None:
    """None if no claim would help, or none is needed."""
    if refusal.code in _FAILED_CLAIM and not seat.was_stale(refusal):
        return WaysIn(seat, refusal, seat.saved.name)
    if "claim" in refusal.details and refusal.details.get("why") != "left":
        return WaysIn(seat, refusal, str(refusal.details["claim"]))
    return None


def without_asking(seat: Seat, refusal: Refusal, launch: Launch) -> Seat | None:
    """The seat to try next, where the command line has already said what is wanted."""
    if seat.entered or not launch.room:
        return None
    if refusal.details.get("why") == "left" and seat.retake(seat.saved.name):
        return seat
    ways = ways_in(seat, refusal)
    if not (ways and launch.claim):
        return None
    if refusal.code == ErrorCode.NOBODY_TO_CLAIM and ways.name != ways.typed_name:
        # The room spells the name otherwise, and this device may have a seat under that spelling.
        meant = replace(launch, url=seat.saved.url, name=ways.name)
        return seat.store.find(meant) or ways.claim()
    return None if seat.saved.claim else ways.claim()


def wants_a_server(url: str, refusal: Refusal) -> bool:
    """Whether nothing answers at an address where this machine could start a server."""
    parts = urlsplit(url)
    is_down = refusal.code == Problem.UNREACHABLE and refusal.details.get("cause") == "refused"
    return is_down and is_for_this_machine_only(url) and parts.scheme == "http" and not parts.path


def question_of_move(seat: Seat, url: str, words: Words) -> str:
    """What to ask before a seat's token is sent to an address that it was not saved for."""
    saved = seat.saved
    return words("client.server-moved", name=saved.name, room=saved.room, old=saved.url, new=url)


def farewell(no_seat: Refusal, words: Words) -> str:
    """For a player who gave up the seat, by leaving or by moving it to another device."""
    return (
        words("client.left")
        if no_seat.details.get("why", "left") == "left"
        else words.error(no_seat)
    )
