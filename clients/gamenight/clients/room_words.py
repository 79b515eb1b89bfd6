"""What both terminal clients say about a room, whatever its game."""

from gamenight.clients.words import Words
from gamenight.schemas.base import Settings
from gamenight.schemas.info import ChoiceField, setting_fields
from gamenight.schemas.protocol import View
from gamenight.schemas.room import SeatView


def seat_marks(view: View, seat: SeatView, words: Words) -> str:
    marks = {
        "seat.you": seat.id == view.you,
        "seat.host": seat.id == view.room.host,
        "seat.bot": seat.bot is not None,
        "seat.away": seat.away,
    }
    return ", ".join(words(key, level=seat.bot) for key, applies in marks.items() if applies)


def before_next_round(view: View, words: Words) -> list[str]:
    """What stands between the table and its next round."""
    room, lines = view.room, []
    if room.host is None:
        lines.append(words("room.no-host"))
    elif room.needs:
        lines.append(words("room.needs", count=room.needs))
    elif room.host != view.you:
        lines.append(words("room.waiting-for-host", player=room.host))
    return [*lines, words("room.crowded")] if room.crowded else lines


def setting_in_words(game: str, settings: Settings, name: str, words: Words) -> tuple[str, str]:
    """Its label and its value."""
    key, value = f"setting.{game}.{name}", getattr(settings, name)
    shown = words(f"{key}.{value}") if f"{key}.{value}" in words else words.show(value)
    return words(key) if key in words else name, shown


def rules(game: str, settings: Settings, words: Words) -> list[str]:
    """The game's rules, and any that a chosen setting adds."""
    chosen = (field.name for field in setting_fields(game) if isinstance(field, ChoiceField))
    keys = [f"rules.{game}", *(f"rules.{game}.{getattr(settings, name)}" for name in chosen)]
    return [rule for key in keys if key in words for rule in words(key).splitlines()]
