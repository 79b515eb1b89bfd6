"""An evening played in memory by the real rules, which notes every screen on its way.

Whatever can be long is as long as the rules allow, and the player who looks is the one with the
most on their screen.
"""

from itertools import cycle, islice

from msgspec.structs import replace

from gamenight.clients.languages import languages
from gamenight.clients.words import terms
from gamenight.schemas import kenneth, room
from gamenight.schemas.decks import MAX_DECK_NAME, Location
from gamenight.schemas.evening import Goal
from gamenight.schemas.protocol import Error, View
from gamenight.schemas.shut_the_box import Close, Roll
from gamenight.server.core import arrivals, claims, projection
from gamenight.server.games.kenneth.cues.cards import CUE_CARDS
from tests.clients.browser.layout.screen import Screen
from tests.clients.browser.programme import LONG_PLACE, NOW, SPEECH
from tests.support.table import BOX, KENNETH, SPECTATOR, Table

TABLES = (1, 4, 10, 20)
NAMES = (
    "Maximiliana Featherstone",
    "Christopher",
    "Wolfeschlegelsteinhausen",
    "W" * room.MAX_NAME,
    "Bjarne Featherstonehaugh",
    "نور",
    "Bob 🐺",
    "李",
    "Anne-Charlotte Lindqvist",
    "Žofie",
    *(f"Christopher Alexander {number}" for number in range(11, 21)),
)
HOST = 1
TITLE = "The Thursday Society for Games and Cakes"
ALIAS = "The Mysterious Stranger!"
LONG_ROLE = "Deputy superintendent of lost property and damp towels no. {}"
assert len(LONG_PLACE.format(1)) == len(LONG_ROLE.format(1)) == MAX_DECK_NAME

LONG_REFUSAL = Error("newer-release")

BOX_TURN = (".headline h2", ".lever", ".tray", ".moves button")
PROMPT = ".prompt :is(h2, p, button, select):not(:empty)"
CUE_PROMPT = (".cue-prompt :is(h2, select, .posed)", ".options button")
LAST_QUESTION = ".floor .question:not(:has(~ .question))"
WAYS_ON = (".stage > a", ".start-bar button")
IN_THE_DOCK = (".dock :is(p, button)",)


def wordiest(*texts):
    """How many letters these built-in texts have in the language where they have most."""
    return max(
        sum(len(terms(language).get(text, text)) for text in texts) for language in languages()
    )


class Recording:
    """`screens` are in the order in which they came up, and `table.log` has the room's history."""

    def __init__(self, players):
        self.code = f"WMWM{'BCDFGHJKLMNPQRSTVWXZ'[players - 1]}"
        self.table = Table(BOX, players, names=NAMES, code=self.code, now=NOW)
        self.screens = []
        self._players = players
        self._lobby()
        self._shut_the_box()
        self._hints()
        if players > 1:
            self._act(HOST, room.ChooseGame(KENNETH))
            self._spoken_questions()
            self._last_call()
            self._typed_questions()
            self._cue_cards()
            self._shared_phone()
            self._absences()
        self._evening()

    def _lobby(self):
        table = self.table
        self._visit("home", ".games", address="")
        self._visit("join", ".door form", in_view=(".door form :is(input, button)",))
        self._visit("no-room", ".door [role=alert]", address="WWWWW")
        self._visit("file", "input[type=file]", address="#file")
        self._note("lobby", ".circle", HOST, in_view=(".start-bar button", ".invitation .code"))
        self._note("watching-lobby", ".circle", SPECTATOR)
        self._act(HOST, room.SetTitle(TITLE))
        self._act(HOST, room.SetGoal(Goal("wins", 30)))
        self._note("guest-lobby", ".circle", self._players)
        if self._players < room.MAX_SEATS:
            self._act(HOST, room.AddBot("expert"))
            self._note("bot-lobby", ".circle", HOST)
            self._act(HOST, room.Remove(self._players + 1))
        for name, shows, *steps in [
            ("invitation", ".qr", "header .brand"),
            ("rules", ".rules li", "@room.rules"),
            ("menu", "select", "@browser.menu"),
            ("rename", "[name=name]", "@browser.menu", "@command.rename"),
            ("leave", ".verdict", "@browser.menu", "@command.leave"),
            ("add-player", "[name=name]", "@browser.add-player"),
            ("seat", ".stack button", ".circle li:last-child .seat"),
            ("box-settings", ".choices", "@command.configure"),
            ("title", "input", "@command.set-title"),
            ("goal", "select", "@command.set-goal"),
        ]:
            self._note(name, f"dialog {shows}", HOST, steps=steps)
        for player in islice(cycle(table.room.seats), 3):
            self._act(player, room.Say(SPEECH))
        self._note("chat", "dialog .talk", HOST, steps=[".bubble"], in_view=(".composer > *",))

    def _shut_the_box(self):
        table = self.table
        table.configure(stake=1_000_000, move_seconds=3600)
        self._act(HOST, room.Start())
        self._play_box_until(lambda: len(table.shown.scores) == self._players - 1)
        self._note("box-turn", ".moves", table.shown.player, in_view=BOX_TURN)
        if self._players > 1:
            self._note("box-waiting", ".moves", HOST, in_view=BOX_TURN[:-1])
            self._note("watching-box", ".box", SPECTATOR)
        player = table.shown.player
        self._act(player, Roll(2))
        steps = [".lever[aria-disabled=false]"]
        self._note("box-picking", "[aria-pressed=true]", player, steps=steps, in_view=BOX_TURN)
        for name, trouble in [("reconnecting", "hang-up"), ("refused", LONG_REFUSAL)]:
            self._note(name, ".moves", player, trouble=trouble, in_view=(".headline h2",))
            in_dialog = {"steps": ["@room.rules"], "in_view": (".heading > *",)}
            self._note(f"{name}-in-dialog", ".rules", player, trouble=trouble, **in_dialog)
        self._play_box_until(lambda: not table.room.in_play)
        self._note("box-result", ".scores", HOST, in_view=(".headline h2", *WAYS_ON))

    def _hints(self):
        """Twelve levers and digit scores, in a round where someone may choose to roll one die."""
        table = self.table
        table.configure(levers=12, scoring="digits", hints=True)
        self._act(HOST, room.Start())
        self._play_box_until(lambda: len(table.shown.scores) == self._players - 1, badly=True)
        player = table.shown.player
        self._note("twelve-turn", ".moves", player, in_view=BOX_TURN)
        self._act(player, Roll(2))
        self._note("hints", ".hints", player, in_view=BOX_TURN)
        last_hint = ".hints tbody tr:last-child button"
        in_view = (last_hint, ".lever", ".moves button")
        steps = [last_hint]
        self._note("last-hint", ".hints", player, steps=steps, scroll_to=last_hint, in_view=in_view)
        self._play_box_until(lambda: not table.room.in_play, badly=True)
        self._note("digits-result", ".scores", HOST)
        self._replay("digits-replay", ".review", player)

        table.configure(levers=9)
        while not self._may_roll_one_die():
            self._act(HOST, room.Start())
            self._play_box_until(lambda: not table.room.in_play or self._may_roll_one_die())
        self._note("one-die", ".moves :nth-child(2)", table.shown.player, in_view=BOX_TURN)
        self._act(HOST, room.CallOff())

    def _spoken_questions(self):
        table = self.table
        table.configure(suggestions=True, vote_seconds=3600)
        self._note("kenneth-lobby", ".settings", HOST)
        self._note("kenneth-settings", "dialog .choices", HOST, steps=["@command.configure"])
        deck = ".settings + button"
        self._note("deck", "dialog .footer", HOST, steps=[deck], in_view=(".footer button",))
        self._act(HOST, room.Start())
        asker = table.shown.turn
        asking = (PROMPT, ".suspects li:has(button):not(li:has(button) ~ li)")
        self._note("asking", ".suspects button", asker, in_view=asking)
        self._act(asker, kenneth.Suggest())
        self._note("idea", ".prompt q", asker, in_view=(PROMPT,))
        self._card("card", max(self._innocents(), key=self._card_length))
        self._card("kenneths-card", self._kenneth())
        self._note("accusing", "dialog .stack", HOST, steps=["@browser.kenneth.accuse"])
        guess = ["@command.kenneth.guess"]
        self._note("guessing", "dialog .locations", HOST, steps=guess)
        steps = [*guess, "dialog .locations button"]
        self._note("sure", ".verdict", HOST, steps=steps, in_view=(".verdict button",))
        self._act(HOST, kenneth.Pause())
        self._note("paused", ".clock .badge", HOST)
        self._act(HOST, kenneth.Unpause())
        self._note("watching-kenneth", ".suspects", SPECTATOR)
        self._vote_out(self._kenneth(), "vote")
        self._note("reveal", ".reveal", HOST, in_view=(".desk h2", ".start-bar button"))

    def _last_call(self):
        table = self.table
        self._use_deck("Municipal swimming baths {:03}")
        table.configure(rules="classic", alias=ALIAS)
        self._act(HOST, room.Start())
        self._card("long-role", self._innocents()[0])
        table.wait(60 * table.lobby.settings.minutes)
        self._note("last-call", ".prompt button", table.shown.last_call.player, in_view=(PROMPT,))
        self._note("last-call-waiting", ".prompt", self._players, in_view=(PROMPT,))
        self._act(HOST, room.CallOff())

    def _typed_questions(self):
        table = self.table
        self._use_deck(LONG_PLACE)
        table.configure(rules="standard", questions="typed")
        self._act(HOST, room.Start())
        asker = table.shown.turn
        form = ".floor form > *"
        asked = 1 + (asker == HOST) * 2
        steps = [f".suspects li:nth-child({asked}) button"]
        self._note("typing", ".floor form", asker, steps=steps, in_view=(PROMPT, form))
        self._card("long-card", self._innocents()[0])
        self._act(asker, kenneth.Ask(asked, SPEECH))
        self._note("answering", ".floor form", asked, in_view=(LAST_QUESTION, form))
        self._note("listening", ".floor .question", asker, in_view=(PROMPT, form))
        self._act(asked, kenneth.Answer(SPEECH))
        self._note("typed-talk", ".floor .answer", asker)
        self._vote_out(self._innocents()[0], "typed-vote")
        self._note("long-reveal", ".reveal", HOST)
        self._replay("typed-replay", ".suspects", HOST)
        self._act(HOST, kenneth.UseDeck())

    def _cue_cards(self):
        table = self.table
        table.configure(cue_cards=True, alias="Kenneth", kenneths=1 + (self._players >= 6))
        self._act(HOST, room.Start())
        asking, answering = [], []
        for _ in range(40):
            asker, offer = table.shown.turn, table.shown.offer
            questions = wordiest(*(CUE_CARDS[card].question.text for card in offer))
            asking.append((questions, self._view(asker)))
            card = max(offer, key=_cue_length)
            asked = asker % self._players + 1
            self._act(asker, kenneth.AskCue(asked, card))
            answering.append((_cue_length(card), self._view(asked)))
            self._act(asked, kenneth.AnswerCue(0))
        for name, views in [("cue-asking", asking), ("cue-answering", answering)]:
            _, view = max(views, key=lambda each: each[0])
            self.screens.append(Screen(name, ".options", self.code, (view,), in_view=CUE_PROMPT))
        self._note("cue-following", ".options li", table.shown.turn % self._players + 1)
        self._card("cue-card", max(self._innocents(), key=self._card_length))
        self._vote_out(self._kenneth(), "cue-vote")
        self._note("cue-reveal", ".dossiers", HOST, in_view=(".desk h2", *WAYS_ON))
        self._replay("cue-replay", ".review", HOST)
        if self._players < room.MAX_SEATS:
            self._bots_and_own_deck()
        table.configure(cue_cards=False, questions="spoken")

    def _bots_and_own_deck(self):
        self._use_deck(LONG_PLACE)
        self._act(HOST, room.AddBot("casual"))
        self._note("deck-warning", ".start-bar .call", HOST, in_view=(".start-bar :is(p, button)",))
        self._act(HOST, room.Remove(max(self.table.room.seats)))
        self._act(HOST, kenneth.UseDeck())

    def _shared_phone(self):
        sharers = (1, 3, 4)
        for player in sharers:
            self._act(player, room.ShareDevice(shared=True))
        self._note("shared-menu", "dialog h3", *sharers, steps=["@browser.menu"])
        self._note("shared-chat", ".composer select", *sharers, steps=[".bubble"])
        self._act(HOST, room.Start())
        self._note("passing", ".passing", *sharers, in_view=(".passing > *",))
        self._note("waiting-for-cards", ".prompt.looking", 2)
        for player in sharers:
            self._act(player, room.HaveLooked())
        self._note("whose-card", "dialog bdi", *sharers, steps=["button.card"])
        steps = ["button.card", "dialog .stack button"]
        self._note("shared-card", "dialog .seal", *sharers, steps=steps)
        self._act(self._players, kenneth.Accuse(2))
        self._note("shared-vote", ".voting", *sharers, in_view=(PROMPT,))
        self._act(HOST, room.CallOff())
        for player in sharers:
            self._act(player, room.ShareDevice(shared=False))

    def _absences(self):
        table = self.table
        for player in (2, 3, 4):
            table.drop(player)
        table.wait(5)
        self._note("some-away", ".start-bar .call", HOST, in_view=(".start-bar button",))
        claim = self._claim(NAMES[2])
        in_view = (*IN_THE_DOCK, ".start-bar button")
        self._note("claim-between-rounds", ".dock .buttons", HOST, in_view=in_view)
        self._act(HOST, room.RefuseClaim(claim.number))
        self._act(HOST, room.Start())
        self._act(HOST, kenneth.Accuse(2))
        self._note("skip", ".dock", HOST, in_view=IN_THE_DOCK)
        claim = self._claim(NAMES[2])
        self._note("claim", ".dock .buttons", HOST, in_view=IN_THE_DOCK)
        waiting = projection.claiming(table.room, claim, table.attendance, table.now)
        self.screens.append(Screen("claimant", ".claimant button", self.code, (waiting,)))
        self._act(HOST, room.RefuseClaim(claim.number))
        table.absent_since.clear()
        table.drop(HOST)
        table.wait(61)
        self._note("take-over", ".dock", 2, in_view=IN_THE_DOCK)
        table.absent_since.clear()
        self._act(HOST, room.CallOff())
        self._act(2, room.SitOut(2, out=True))
        self._note("sitting-out", ".stage .call", 2)

    def _evening(self):
        self._act(HOST, room.EndEvening())
        self.table.wait(60)
        self._note("podium", ".awards", HOST, in_view=(".podium h2",))
        self._note("guest-podium", ".awards", self._players, in_view=(".start-bar > *",))
        self._visit("history", ".evening", address=f"{self.code}#history")
        self._visit("evening", ".history .game", address=f"{self.code}#evening-1")
        self._visit("rounds", ".rounds .game", address=f"{self.code}#rounds")
        self._visit("home-again", ".known", address="")

    def _act(self, player, command):
        self.table.wait(1)
        self.table.act(player, command)

    def _claim(self, name):
        table = self.table
        stranger = arrivals.STRANGER
        table.store(*claims.open_claim(table.room, name, "hash", stranger, table.attendance))
        [claim] = table.room.claims.values()
        return claim

    def _use_deck(self, place):
        roles = tuple(LONG_ROLE.format(number) for number in range(3))
        deck = tuple(Location(place.format(number), roles) for number in range(6))
        self._act(HOST, kenneth.UseDeck(deck))

    def _play_box_until(self, is_done, *, badly=False):
        table = self.table
        while not is_done():
            moves = table.actions(table.shown.player)
            closes = sorted((move for move in moves if isinstance(move, Close)), key=_highest)
            self._act(table.shown.player, closes[0 if badly else -1] if closes else moves[0])

    def _may_roll_one_die(self):
        return self.table.room.in_play and Roll(1) in self.table.actions(self.table.shown.player)

    def _vote_out(self, suspect, name):
        table = self.table
        self._act(suspect % self._players + 1, kenneth.Accuse(suspect))
        while table.room.in_play:
            voter, *later = table.shown.ballot.waiting
            if len(later) == 1:
                self._note(name, ".voting button", voter, in_view=(PROMPT,))
                self._note(f"{name}-suspect", ".voting", suspect, in_view=(".prompt h2",))
            self._act(voter, kenneth.Vote(agree=True))

    def _innocents(self):
        return [seat for seat in self.table.room.seats if self.table.view(seat).hand.location]

    def _kenneth(self):
        return min(self.table.room.seats.keys() - self._innocents())

    def _card_length(self, player):
        role = self.table.view(player).hand.role
        return wordiest(role.name.text) if role else 0

    def _card(self, name, player):
        self._note(name, ".face-up", player, steps=["button.card"], in_view=(".face-up",))

    def _replay(self, name, shows, player):
        """The round that has just ended, near its start and at its end."""
        page = f"#round-{self.table.room.finished_rounds}"
        on = ".transport .primary + button"
        self._note(name, shows, player, page=page, steps=[on, on])
        end = ".transport input = 9999"
        self._note(f"{name}-end", f"{on}[aria-disabled=true]", player, page=page, steps=[end])

    def _view(self, viewer):
        table = self.table
        controls = tuple(table.controls(viewer)) if viewer else ()
        view = View(table.step, table.now, table.room_view, viewer, controls, table.view(viewer))
        return replace(view, notices=table.notices, talk=table.room.talk)

    def _note(self, name, shows, *viewers, page="", steps=(), **checks):
        address = self.code + ("#watch" if viewers == (SPECTATOR,) else page)
        views = tuple(map(self._view, viewers))
        self.screens.append(Screen(name, shows, address, views, tuple(steps), **checks))

    def _visit(self, name, shows, address=None, **checks):
        self.screens.append(
            Screen(name, shows, self.code if address is None else address, **checks)
        )


def _highest(close):
    return max(close.levers)


def _cue_length(number):
    card = CUE_CARDS[number]
    return wordiest(card.question.text, *(answer.text for answer in card.answers))
