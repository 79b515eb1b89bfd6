"""A room in sentences."""

from gamenight.clients.links import invite_link
from gamenight.clients.plain.scene import Scene
from gamenight.clients.typed_settings import values_of
from gamenight.clients.words import Words
from gamenight.schemas.base import Settings
from gamenight.schemas.info import SettingField, setting_fields
from gamenight.schemas.room import SeatView


def heading(scene: Scene) -> str:
    room, you = scene.view.room, scene.view.you
    key = "plain.heading.player" if you else "plain.heading.spectator"
    return scene.words(key, code=room.code, game=room.game, player=you)


def invitation(scene: Scene) -> str:
    welcome = scene.session.welcome
    url = (welcome and welcome.public_url) or scene.api.url
    return scene.words("plain.invite", link=invite_link(url, scene.view.room.code))


def seats(scene: Scene) -> list[str]:
    room, words = scene.view.room, scene.words
    listed = [f"{number} {_seat(seat, scene)}" for number, seat in enumerate(room.seats, 1)]
    locked = [words("notice.locked", locked=True)] if room.locked else []
    return [words("plain.seats", seats="; ".join(listed)), *locked]


def _seat(seat: SeatView, scene: Scene) -> str:
    marks = {
        "seat.you": seat.id == scene.view.you,
        "seat.host": seat.id == scene.view.room.host,
        "seat.away": seat.away,
        "seat.bot": seat.bot is not None,
    }
    shown = [scene.words(key, level=seat.bot) for key, applies in marks.items() if applies]
    name = scene.words.name(seat.id)
    return f"{name} ({', '.join(shown)})" if shown else name


def waiting_for(scene: Scene) -> list[str]:
    """Between rounds, what the next one needs. During one, whether the viewer sits it out."""
    room, you, words = scene.view.room, scene.view.you, scene.words
    if scene.playing:
        dealt_in = any(player.id == you for player in scene.playing.players)
        return [words("room.next-round")] if you and not dealt_in else []
    lines = [words("room.crowded")] if room.crowded else []
    if room.host is None:
        lines.append(words("room.no-host"))
    elif room.needs:
        lines.append(words("room.needs", count=room.needs))
    elif room.host != you:
        lines.append(words("room.waiting-for-host", player=room.host))
    return lines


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
    key, value = f"setting.{game}.{field.name}", getattr(settings, field.name)
    label = words(key) if key in words else field.name
    shown = words(f"{key}.{value}") if f"{key}.{value}" in words else words.show(value)
    return f"{label}: {shown}"


def rules(scene: Scene) -> list[str]:
    """The game's rules, and any that a setting's value adds."""
    room, words = scene.view.room, scene.words
    values = (getattr(room.lobby.settings, field.name) for field in setting_fields(room.game))
    keys = [f"rules.{room.game}", *(f"rules.{room.game}.{value}" for value in values)]
    return [line for key in dict.fromkeys(keys) if key in words for line in words(key).split("\n")]
