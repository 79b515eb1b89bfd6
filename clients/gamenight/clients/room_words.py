"""What both terminal clients say about a room, whatever its game."""

from gamenight.clients.turns import current_turn, round_in_play
from gamenight.clients.words import Words
from gamenight.schemas.base import Command, PlayerId, Settings
from gamenight.schemas.info import ChoiceField, SwitchField, setting_fields
from gamenight.schemas.protocol import View
from gamenight.schemas.room import Remove, SeatView, SitOut

_MOST_NAMED = 4
"""A longer list of those away would push the seats, which mark them all, off the screen."""


def seat_marks(view: View, seat: SeatView, words: Words) -> str:
    marks = {
        "seat.you": seat.id == view.you,
        "seat.host": seat.id == view.room.host,
        "seat.bot": seat.bot is not None,
        "seat.away": seat.away,
        "seat.sitting-out": seat.sitting_out,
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
        is_over = room.evening and room.evening.over
        waiting = "room.new-evening" if is_over else "room.waiting-for-host"
        lines.append(words(waiting, player=room.host))
    if away := [seat.id for seat in room.seats if seat.away and not seat.sitting_out]:
        more = len(away) - _MOST_NAMED
        cut_short = words.show([*map(words.name, away[:_MOST_NAMED]), f"+{more}"])
        lines.append(words("room.some-away", players=cut_short if more > 0 else away))
    if _sits_out(view):
        lines.append(words("room.sitting-out"))
    if room.crowded and room.host == view.you:
        lines.append(words("room.crowded"))
    return lines


def why_only_watching(view: View, words: Words) -> str | None:
    """For someone with a seat and no part in the round. One who left it does not get back in."""
    round = round_in_play(view)
    if round is None or view.you is None:
        return None
    if view.you not in round.left and any(player.id == view.you for player in round.players):
        return None
    return words("room.sitting-out" if _sits_out(view) else "room.next-round")


def hold_up(view: View, words: Words) -> str | None:
    """What keeps the round from going on, other than a player who is thinking."""
    if (round := round_in_play(view)) and round.looking:
        return words("room.looking", players=round.looking.players)
    turn = current_turn(view)
    seat = next((seat for seat in view.room.seats if turn and seat.id == turn.player), None)
    if seat and seat.id != view.you and (seat.away or seat.sitting_out):
        return words("room.waiting-for-absent", player=seat.id, away=seat.away)
    return None


def name_in_totals(view: View, player: PlayerId, words: Words) -> str:
    is_seated = any(seat.id == player for seat in view.room.seats)
    return words.name(player) if is_seated else f"{words.name(player)} ({words('seat.left')})"


def control_label(view: View, control: Command, words: Words) -> str:
    if isinstance(control, SitOut) and control.player == view.you:
        return words("command.sit-out-self", out=control.out)
    return words.command(control)


def offer_of_lock(view: View, command: Command, words: Words) -> str | None:
    """What to ask once the command is stored, if it removes a person from an open room."""
    if not isinstance(command, Remove) or view.room.locked:
        return None
    removed = (seat for seat in view.room.seats if seat.id == command.player and not seat.bot)
    return next((words("room.offer-lock", name=seat.name) for seat in removed), None)


def setting_in_words(game: str, settings: Settings, name: str, words: Words) -> tuple[str, str]:
    """Its label and its value."""
    key, value = f"setting.{game}.{name}", getattr(settings, name)
    shown = words(f"{key}.{value}") if f"{key}.{value}" in words else words.show(value)
    return words(key) if key in words else name, shown


def rules(game: str, settings: Settings, words: Words) -> list[str]:
    """The game's rules, and any that a chosen value or a switch that is on adds."""
    keys = [f"rules.{game}"]
    for field in setting_fields(game):
        value = getattr(settings, field.name)
        if isinstance(field, ChoiceField):
            keys.append(f"rules.{game}.{value}")
        elif isinstance(field, SwitchField) and value:
            keys.append(f"rules.{game}.{field.name}")
    return [rule for key in keys if key in words for rule in words(key).splitlines()]


def _sits_out(view: View) -> bool:
    return any(seat.sitting_out for seat in view.room.seats if seat.id == view.you)
