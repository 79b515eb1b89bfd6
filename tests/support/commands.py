"""Every kind of command that a client can send, with sense and with nonsense in its fields."""

from gamenight.schemas import kenneth, room, shut_the_box
from gamenight.schemas.decks import Location
from gamenight.schemas.evening import Goal


def every_command(players):
    """Those that name a player come once for each of `players`, and once for nobody."""
    named = [*players, 99]
    return [
        *(room.Start(), room.CallOff(), room.TakeOver(), room.Leave()),
        *(room.Lock(True), room.Lock(False), room.AddBot("casual")),
        *map(room.ChooseGame, ["kenneth", "shut-the-box", "chess"]),
        *map(room.Configure, [kenneth.KennethSettings(alias=""), shut_the_box.BoxSettings()]),
        *map(room.Reorder, [(), tuple(reversed(players))]),
        *map(room.Remove, named),
        *map(room.HandOver, named),
        *(room.GiveSeat(player, max(players, default=99)) for player in named),
        *(room.StartWithoutAway(), room.HaveLooked(), room.SetChat(False), room.ShareDevice(True)),
        *(room.Rename(""), room.Rename("Zed"), room.Say(""), room.Say("Hello")),
        *(room.ApproveClaim(1), room.RefuseClaim(1)),
        *(room.SitOut(player, out) for player in named for out in (True, False)),
        *(room.EndEvening(), room.SetTitle(""), room.SetTitle("Fridays"), room.SetTitle("\a")),
        *map(room.SetGoal, [None, Goal("wins", 1), Goal("rounds", 3)]),
        *map(room.Skip, named),
        *map(room.Hide, named),
        *(kenneth.UseDeck(), kenneth.UseDeck((Location("Alone"),))),
        *(kenneth.Ask(player, text) for player in named for text in ("", "Cold?")),
        *map(kenneth.Answer, ["", "Yes"]),
        *(kenneth.AskCue(player, card) for player in named for card in (-1, 0, 7, 99)),
        *map(kenneth.AnswerCue, [-1, 0, 2, 3]),
        *map(kenneth.Accuse, named),
        *map(kenneth.Vote, [True, False]),
        *map(kenneth.Guess, [-1, 0, 1, 2, 500]),
        *(kenneth.Suggest(), kenneth.SkipTurn(), kenneth.Pass()),
        *(kenneth.Pause(), kenneth.Unpause()),
        *map(shut_the_box.Roll, [1, 2]),
        *map(shut_the_box.Close, [(), (7,), (3, 4), (3, 3), (-1, 99)]),
    ]
