"""What a game has to say of its next round, and the changes that it offers the host."""

from typing import NamedTuple

from gamenight.clients.words import Words
from gamenight.schemas.base import Command
from gamenight.schemas.protocol import View
from gamenight.schemas.room import AddBot, Advice, Configure


class Offer(NamedTuple):
    reason: str
    label: str
    command: Configure


def advice_in_words(view: View, words: Words) -> list[str]:
    """The reasons for the offers. Others than the host get them if the round cannot start."""
    return [
        _reason(advice, words)
        for advice in _worded(view, words)
        if advice.settings and (_can_configure(view) or view.room.needs)
    ]


def warnings(view: View, words: Words) -> list[str]:
    """Advice with no change to offer, which the host should not start without seeing."""
    if not _can_configure(view):
        return []
    return [_reason(advice, words) for advice in _worded(view, words) if not advice.settings]


def offers(view: View, words: Words) -> list[Offer]:
    """Empty unless the viewer may change the settings now."""
    if not _can_configure(view):
        return []
    return [
        Offer(_reason(each, words), words(f"advice.{each.topic}.accept"), Configure(each.settings))
        for each in _worded(view, words)
        if each.settings
    ]


def offer_after(stored: Command, view: View, words: Words) -> Offer | None:
    """What to put to a host who has just seated a bot that cannot play."""
    is_idle = any(seat.bot and seat.sitting_out for seat in view.room.seats)
    return next(iter(offers(view, words)), None) if isinstance(stored, AddBot) and is_idle else None


def _can_configure(view: View) -> bool:
    return any(isinstance(control, Configure) for control in view.controls)


def _worded(view: View, words: Words) -> list[Advice]:
    """A newer server may have topics that this client has no words for."""
    return [advice for advice in view.room.advice if f"advice.{advice.topic}" in words]


def _reason(advice: Advice, words: Words) -> str:
    return words(f"advice.{advice.topic}", count=advice.count)
