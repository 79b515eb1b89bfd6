"""What is said about a claim to a seat: to its claimant, and to those in the room."""

from gamenight.clients.session import Session
from gamenight.clients.turns import current_turn, time_is_held
from gamenight.clients.words import Words
from gamenight.schemas.base import Command, Notice
from gamenight.schemas.protocol import Claiming, View
from gamenight.schemas.room import ApproveClaim, ClaimChanged, ClaimView, Leave, RefuseClaim


def progress(claiming: Claiming, session: Session, words: Words) -> str:
    """How the claim stands, for its claimant."""
    claim = claiming.claim
    if claim.stage != "waiting":
        return _timed(claim, session, words)
    if claiming.approvers:
        return words("claim.waiting", approvers=claiming.approvers, name=claim.name)
    return words("claim.unattended", locked=claiming.locked)


def answers_to(claim: ClaimView, view: View) -> list[Command]:
    """Those that are open to the viewer."""
    answers = (ApproveClaim(claim.number), RefuseClaim(claim.number))
    return [answer for answer in answers if answer in view.controls]


def put_to_viewer(claim: ClaimView, view: View, session: Session, words: Words) -> str:
    """The question for someone who can approve the claim, and for anyone else how it stands."""
    parts = [_timed(claim, session, words)] if claim.stage == "countdown" else []
    if ApproveClaim(claim.number) in view.controls:
        key = "claim.ask-holder" if claim.player == view.you else "claim.ask-table"
        parts.insert(0, words(key, name=claim.name))
    elif not parts:
        parts.append(words("notice.claim", outcome="opened", name=claim.name))
    if (turn := current_turn(view)) and turn.player == claim.player and time_is_held(view):
        parts.append(words("claim.time-waits", name=claim.name))
    return " ".join(parts)


def tells_of_open_claim(notice: Notice) -> bool:
    """Such a notice adds nothing to `put_to_viewer`."""
    return isinstance(notice, ClaimChanged) and notice.outcome in ("opened", "backed")


def gives_up_seat(command: Command, view: View) -> bool:
    """Whether this device is to lose its seat by the player's own wish."""
    own = [ApproveClaim(claim.number) for claim in view.room.claims if claim.player == view.you]
    return isinstance(command, Leave) or command in own


def _timed(claim: ClaimView, session: Session, words: Words) -> str:
    seconds = session.seconds_until(claim.until or 0)
    return words(f"claim.{claim.stage}", name=claim.name, seconds=seconds)
