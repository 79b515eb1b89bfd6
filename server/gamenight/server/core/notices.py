"""What everyone is told about the room's own events. Like a view, it lists what to include."""

from gamenight.schemas import room as wire
from gamenight.schemas.base import Notice
from gamenight.server.core import events
from gamenight.server.core.room import Room


def room_notice(before: Room, event: events.RoomEvent) -> Notice | None:
    if isinstance(event, events.SeatEvent):
        return _seat_notice(before, event)
    if isinstance(event, events.ClaimEvent):
        return _claim_notice(before, event)
    if isinstance(event, events.EveningEvent):
        return _evening_notice(event)
    match event:
        case events.HostSet(player):
            return wire.HostChanged(before.seats[player].name)
        case events.LockSet(locked):
            return wire.LockChanged(locked)
        case events.GameChosen(game):
            return wire.GameChanged(game)
        case events.RoundStarted(number):
            return wire.RoundBegan(number, before.game.id)
        case events.TimeRenewed(player):
            return wire.TimeGivenAfresh(before.seats[player].name)
        case events.Said(player, text):
            return wire.ChatSaid(player, before.seats[player].name, text)
        case events.ChatSet(on):
            return wire.ChatChanged(on)
        case events.Hidden(label=label):
            return wire.PlayerHidden(label)
        case events.LookingEnded():
            return wire.AllHaveLooked()
        case (
            events.ClockSetBack()
            | events.ClockSetForward()
            | events.LookingBegan()
            | events.Looked()
        ):
            return None


def _seat_notice(before: Room, event: events.SeatEvent) -> Notice | None:
    match event:
        case events.Joined(name=name) | events.BotSeated(name=name) | events.Returned(name=name):
            return wire.PlayerJoined(name)
        case events.SeatClaimed(player):
            return wire.ClaimChanged(before.seats[player].name, "granted")
        case events.Left(player, removed):
            return wire.PlayerLeft(before.seats[player].name, removed)
        case events.SeatGiven(player, newcomer):
            return wire.SeatChangedHands(before.seats[player].name, before.seats[newcomer].name)
        case events.Renamed(player, name):
            return wire.PlayerRenamed(before.seats[player].name, name)
        case events.Reordered(order):
            return wire.SeatsChanged(order)
        case events.SatOut(player, out):
            return wire.PlayerSatOut(before.seats[player].name, out)
        case events.DeviceShared():
            return None


def _claim_notice(before: Room, event: events.ClaimEvent) -> Notice | None:
    match event:
        case events.ClaimOpened(name=name):
            return wire.ClaimChanged(name, "opened")
        case events.ClaimBacked(number):
            return wire.ClaimChanged(before.claims[number].player.name, "backed")
        case events.ClaimDropped(number, why):
            return wire.ClaimChanged(before.claims[number].player.name, why)
        case events.ClaimUnanswered():
            return None


def _evening_notice(event: events.EveningEvent) -> Notice | None:
    match event:
        case events.Titled(text=text):
            return wire.TitleChanged(text, has_title=bool(text))
        case events.GoalSet(goal):
            return wire.GoalChanged(goal.kind, goal.count) if goal else wire.GoalChanged("none")
        case events.EveningClosed():
            return None  # It is told in the same way as a goal that is reached.
