"""A room in sentences."""

from gamenight.clients import advice
from gamenight.clients.invitation import Invitation, fetch_invitation
from gamenight.clients.links import is_for_this_machine_only
from gamenight.clients.plain.scene import Scene
from gamenight.clients.room_words import (
    before_next_round,
    hold_up,
    seat_marks,
    setting_in_words,
    why_only_watching,
)
from gamenight.clients.turns import current_turn, time_is_held
from gamenight.clients.typed_settings import values_of
from gamenight.clients.words import Words
from gamenight.schemas.base import Settings, Timestamp
from gamenight.schemas.info import SettingField, setting_fields
from gamenight.schemas.room import SeatView


def heading(scene: Scene) -> list[str]:
    room, you = scene.view.room, scene.view.you
    key = "plain.heading.player" if you else "plain.heading.spectator"
    title = [scene.words("plain.title", title=room.title)] if room.title else []
    return [scene.words(key, code=room.code, game=room.game, player=you), *title]


def invitation(scene: Scene) -> list[str]:
    link = scene.session.invite_link(scene.api.url)
    warning = [scene.words("network.local-link")] if is_for_this_machine_only(link) else []
    return [scene.words("plain.invite", link=link), *warning]


async def whole_invitation(scene: Scene) -> list[str]:
    sections = (await _fetched(scene)).sections(scene.words)
    ways = (line for label, commands in sections for line in (label, *(f"  {c}" for c in commands)))
    return [*invitation(scene), *ways]


async def ssh_invitation(scene: Scene) -> list[str]:
    command = (await _fetched(scene)).ssh
    return [scene.words("client.ssh.from-terminal", command=command)] if command else []


async def _fetched(scene: Scene) -> Invitation:
    link = scene.session.invite_link(scene.api.url)
    return await fetch_invitation(scene.api, link, scene.view.room.code)


def seats(scene: Scene) -> list[str]:
    room, words = scene.view.room, scene.words
    listed = [f"{number} {_seat(seat, scene)}" for number, seat in enumerate(room.seats, 1)]
    locked = [words("notice.locked", locked=True)] if room.locked else []
    return [words("plain.seats", seats="; ".join(listed)), *locked]


def _seat(seat: SeatView, scene: Scene) -> str:
    name, marks = scene.words.name(seat.id), seat_marks(scene.view, seat, scene.words)
    return f"{name} ({marks})" if marks else name


def waiting_for(scene: Scene) -> list[str]:
    """Between rounds, what the next one needs. During one, what the viewer is waiting for."""
    if not scene.playing:
        warned = advice.warnings(scene.view, scene.words)
        return [*before_next_round(scene.view, scene.words), *advice_lines(scene), *warned]
    lines = (why_only_watching(scene.view, scene.words), hold_up(scene.view, scene.words))
    return [line for line in lines if line]


def advice_lines(scene: Scene) -> list[str]:
    offered = advice_to_accept(scene).items()
    how = [scene.words("plain.accept", offer=each.label, line=line) for line, each in offered]
    return [*advice.advice_in_words(scene.view, scene.words), *how]


def advice_to_accept(scene: Scene) -> dict[str, advice.Offer]:
    """What the host is offered, by the line that accepts it."""
    offers = advice.offers(scene.view, scene.words)
    if len(offers) == 1:
        return {"accept": offers[0]}
    return {f"accept {number}": offer for number, offer in enumerate(offers, 1)}


def time_waits(scene: Scene) -> str:
    turn = current_turn(scene.view)
    assert turn is not None
    return scene.words("claim.time-waits", name=scene.words.name(turn.player))


def time_left(scene: Scene, deadline: Timestamp) -> str:
    if time_is_held(scene.view):
        return time_waits(scene)
    return scene.words("plain.time-left", time=scene.time_until(deadline))


def settings_in_brief(game: str, settings: Settings, words: Words) -> str:
    pairs = (_setting(game, settings, field, words) for field in setting_fields(game))
    return words("plain.settings", settings="; ".join(pairs))


def settings_to_change(game: str, settings: Settings, words: Words) -> list[str]:
    return [
        words(
            "plain.setting-to-change",
            setting=_setting(game, settings, field, words),
            name=field.name,
            values=values_of(field),
        )
        for field in setting_fields(game)
    ]


def changed_settings(game: str, before: Settings, after: Settings, words: Words) -> list[str]:
    return [
        f"{_setting(game, after, field, words)}."
        for field in setting_fields(game)
        if getattr(before, field.name, None) != getattr(after, field.name)
    ]


def _setting(game: str, settings: Settings, field: SettingField, words: Words) -> str:
    return ": ".join(setting_in_words(game, settings, field.name, words))
