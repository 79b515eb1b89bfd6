"""Moments to put on a television, as the views that a server would send.

Real play would take a long time to roll a 12 with hints on, or to tie nine players. These views are
built from the wire's own schemas, so they cannot drift from it.
"""

from itertools import combinations, cycle, islice

from msgspec.structs import replace

from gamenight.schemas import kenneth
from gamenight.schemas import shut_the_box as box
from gamenight.schemas.base import Term
from gamenight.schemas.evening import Award, Evening, Goal, Standing
from gamenight.schemas.protocol import Looking, RoundView, View
from gamenight.schemas.room import Advice, ClaimView, Player, PlayerJoined, RoomView, SeatView
from gamenight.schemas.talk import MAX_CHAT, TalkLine
from gamenight.server.games.kenneth.cues.cards import CUE_CARDS
from gamenight.server.games.kenneth.decks.builtin import STANDARD_DECK

NOW = 1_800_000_000_000
MINUTE = 60_000
SHORT_NAMES = [
    "Ann",
    "Žofie",
    "Bob 🐺",
    "نور",
    "Maximilian",
    "李",
    "Tess",
    "Oskar",
    "Inés",
    "Uncle Jo",
]
LONG_NAMES = [
    "W" * 24,
    "Wolfeschlegelsteinhausen",
    *(f"{first} Featherstonehaugh" for first in ("Amanda", "Bjarne", "Carmen", "Dagmar")),
    *(f"Maximiliana von Hohen {number}" for number in range(10, 24)),
]
SPEECH = ("Would you say that the people here are usually glad to have come? " * 5)[:MAX_CHAT]
PLACES = tuple(Term(place.name, builtin=True) for place in STANDARD_DECK.locations)
LONG_PLACE = "The waiting room of the municipal swimming baths, stairs {:03}"
AWARDS = (
    "box.luckiest",
    "box.best-play",
    "box.most-shut",
    "kenneth.best-bluff",
    "kenneth.sharpest",
)


class Programme:
    """One room's moments. With `extreme`, all but the players is as large as the rules allow."""

    def __init__(self, code, names, *, extreme=False):
        self.code = code
        self.extreme = extreme
        self.players = tuple(Player(id_, name) for id_, name in enumerate(names, 1))
        self.ids = tuple(player.id for player in self.players)

    def moments(self):
        """Each by name, with a selector of something that the moment before does not have."""
        yield "lobby", ".seating", self.lobby()
        yield "box", ".box-scores", self.box_turn()
        yield "box-hints", ".box-hints", self.box_turn(hints=True)
        yield "box-shut", ".shut", self.box_result()
        yield "box-tables", ".totals", self.box_result(ago=MINUTE)
        if len(self.ids) >= 3:
            yield "kenneth", ".places", self.questions()
            yield "kenneth-typed", ".kenneth-side .conversation", self.questions(typed=True)
            yield "kenneth-looking", ".baize .badge", self.looking()
            yield "vote", ".charge", self.vote()
            yield "reveal", ".cast", self.reveal()
            yield "kenneth-tables", ".totals", self.reveal(ago=MINUTE)
            yield "cue-cards", ".posed", self.cue_cards()
            yield "cue-vote", ".charge", self.cue_vote()
            yield "cue-reveal", ".cast", self.cue_reveal()
            yield "cue-tables", ".totals", self.cue_reveal(ago=MINUTE)
        yield "podium", ".awards", self.closing()

    def lobby(self):
        room = self._room("kenneth", self._kenneth_lobby(), finished_rounds=0, evening=None)
        if len(self.ids) > 8:
            topics = ("kenneth.bots-sit-out", "kenneth.one")
            advice = tuple(Advice(topic, 6, room.lobby.settings) for topic in topics)
            room = replace(room, advice=advice, needs=1)
        return self._view(room, notices=(PlayerJoined(self.players[-1].name),))

    def box_turn(self, *, hints=False):
        """With hints, a 12 on a full box of twelve, which can be played in the most ways."""
        lobby = self._box_lobby(hints=hints)
        *played, player = self.ids
        scores = self._scores(played)
        table = box.BoxPlaying(
            player,
            open=tuple(range(1, 13)) if hints else (1, 2, 4, 7, 8),
            dice=(6, 6) if hints else (5, 3),
            scores=scores,
            to_beat=min(scores.values(), default=None),
            deadline=NOW + MINUTE,
            hints=self._hints(has_rival=bool(played)) if hints else (),
        )
        setup = box.BoxSetup(lobby.settings, self.ids)
        return self._view(self._room("shut-the-box", lobby), self._round(setup, table))

    def box_result(self, ago=0):
        lobby = self._box_lobby()
        *losers, winner = self.ids
        stake = lobby.settings.stake
        table = box.BoxOver(
            "shut",
            (winner,),
            scores=self._scores(losers) | {winner: 0},
            chips=dict.fromkeys(losers, -2 * stake) | {winner: 2 * stake * len(losers)},
            last=box.LastTurn(winner, (), (4, 1), "shut"),
        )
        room = self._room("shut-the-box", lobby, evening=self.evening(ago))
        return self._view(room, self._round(box.BoxSetup(lobby.settings, self.ids), table, True))

    def questions(self, *, typed=False, places=PLACES):
        clock = kenneth.Clock(ends_at=NOW + 12 * MINUTE)
        table = kenneth.KennethPlaying(clock, self.ids[1], have_accused=self.ids[2::2])
        view = self._kenneth(table, typed=typed, places=places)
        if not typed:
            return view
        asker, asked = self.players[:2]
        question, answer = (SPEECH, SPEECH) if self.extreme else ("Is it cold?", "Only in winter.")
        exchange = (
            TalkLine(90, NOW, asker.id, asker.name, question, "question", to=asked.id),
            TalkLine(91, NOW, asked.id, asked.name, answer, "answer"),
        )
        return replace(view, talk=view.talk + exchange)

    def looking(self):
        view = self._kenneth(kenneth.KennethPlaying(kenneth.Clock(left_ms=8 * MINUTE), 1))
        return replace(view, round=replace(view.round, looking=Looking(self.ids, NOW + MINUTE)))

    def vote(self):
        suspect, accuser, *voters = self.ids
        half = len(voters) // 2
        agreed, waiting = tuple(voters[:half]), tuple(voters[half:])
        ballot = kenneth.Ballot(accuser, suspect, agreed, waiting, NOW + MINUTE)
        view = self._kenneth(
            kenneth.KennethPlaying(kenneth.Clock(left_ms=MINUTE), 1, ballot=ballot)
        )
        claims = tuple(
            ClaimView(id_, id_, self.players[id_ - 1].name, "countdown", NOW + 20_000, (), True)
            for id_ in (waiting if self.extreme else ())
        )
        return replace(view, room=replace(view.room, claims=claims))

    def reveal(self, ago=0):
        unmasked, *others = self.ids
        long_place = Term(LONG_PLACE.format(1))
        roles = cycle(STANDARD_DECK.locations[0].roles)
        table = kenneth.KennethOver(
            "guessed-wrong",
            unmasked,
            location=long_place if self.extreme else PLACES[0],
            guess=long_place if self.extreme else PLACES[1],
            roles={id_: kenneth.Role(Term(next(roles), builtin=True)) for id_ in others},
            points=dict.fromkeys(others, 1),
        )
        return self._kenneth(table, over=True, evening=self.evening(ago))

    def cue_cards(self):
        cues = self._cues()
        clock = kenneth.Clock(ends_at=NOW + 12 * MINUTE)
        table = kenneth.KennethPlaying(clock, cues[-1].player, have_accused=self.ids[2::2])
        return self._with_cues(self._kenneth(table))

    def cue_vote(self):
        """Where there are players enough for two Kenneths, the vote has had its one no."""
        view = self.vote()
        ballot = view.round.table.ballot
        if self._kenneths:
            ballot = replace(ballot, agreed=ballot.agreed[1:], refused=ballot.agreed[:1])
        return self._with_cues(view, ballot=ballot)

    def cue_reveal(self, ago=0):
        first, *_, accuser = self.ids
        caught = {"outcome": "caught", "suspect": first, "guess": None, "first_accuser": accuser}
        return self._with_cues(self.reveal(ago), kenneths=self._kenneths, **caught)

    def closing(self):
        room = self._room("kenneth", self._kenneth_lobby(), evening=self.evening(MINUTE, over=True))
        return self._view(room)

    def evening(self, ago=0, *, over=False):
        """At the extreme, nine players share second place."""
        best = [3, *[2] * 9, 1, 1] if self.extreme else [3, 2, 1, 1]
        wins = [*best, *[0] * len(self.ids)][: len(self.ids)]
        standings = tuple(
            Standing(player.id, player.name, wins.index(won) + 1, rounds=7, wins=won)
            for player, won in zip(self.players, wins, strict=True)
        )
        names = cycle(player.name for player in self.players)
        sharing = 3 if self.extreme else 1
        awards = tuple(Award(kind, tuple(islice(names, sharing)), 3, of=4) for kind in AWARDS)
        ended = NOW - ago
        return Evening(1, ended - 90 * MINUTE, ended, 7, 1, 7, standings, (1,), 7, over, awards)

    @property
    def _kenneths(self):
        return self.ids[:2] if len(self.ids) >= 6 else ()

    def _cues(self):
        """Round and round the table, ending with the wordiest card."""
        count = 150 if self.extreme else 2 * len(self.ids)
        cards = sorted(range(len(CUE_CARDS)), key=lambda card: -len(str(CUE_CARDS[card])))
        turns = zip(range(count), cycle(self.ids), islice(cycle(self.ids), 1, None), strict=False)
        return tuple(
            kenneth.Cue(asker, player, cards[(count - 1 - number) % len(cards)], number % 3)
            for number, asker, player in turns
        )

    def _with_cues(self, view, **changes):
        round = view.round
        settings = replace(round.setup.settings, cue_cards=True, kenneths=len(self._kenneths) or 1)
        setup = replace(round.setup, settings=settings, cue_cards=CUE_CARDS)
        table = replace(round.table, cues=self._cues(), **changes)
        return replace(view, round=replace(round, setup=setup, table=table))

    def _scores(self, ids):
        return {id_: (123456789101112 if self.extreme else 30) - 3 * id_ for id_ in ids}

    def _hints(self, *, has_rival):
        sets = (each for size in range(1, 5) for each in combinations(range(1, 13), size))
        expected = 1234567891011.5 if self.extreme else 31.5
        odds = box.Odds(0.004, expected, 0.425 if has_rival else None)
        return tuple(
            box.Option(box.Close(levers), odds, best=levers == (12,))
            for levers in sets
            if sum(levers) == 12
        )

    def _box_lobby(self, *, hints=False):
        stake = 1000 if self.extreme else 5
        levers = 12 if hints or self.extreme else 9
        settings = box.BoxSettings(levers, stake, 60, "digits" if self.extreme else "sum", hints)
        # The leader has the last seat, and so is last on the wire.
        totals = tuple(box.BoxTotal(id_, id_, id_ // 4, (id_ - 5) * stake) for id_ in self.ids)
        return box.BoxLobby(settings, totals, pot=2)

    def _kenneth_lobby(self, *, typed=False):
        alias = "The Mysterious Stranger!" if self.extreme else "Kenneth"
        settings = kenneth.KennethSettings(questions="typed" if typed else "spoken", alias=alias)
        totals = tuple(kenneth.KennethTotal(id_, 2 * id_) for id_ in self.ids)
        return kenneth.KennethLobby(settings, totals, len(PLACES))

    def _kenneth(self, table, *, typed=False, places=PLACES, over=False, **room):
        lobby = self._kenneth_lobby(typed=typed)
        setup = kenneth.KennethSetup(lobby.settings, places)
        return self._view(self._room("kenneth", lobby, **room), self._round(setup, table, over))

    def _round(self, setup, table, over=False):
        return RoundView(7, self.players, setup, table, over)

    def _room(self, game, lobby, **changes):
        seats = tuple(SeatView(player.id, player.name) for player in self.players)
        title = "The Thursday Society for Games and Cakes" if self.extreme else "Friday club"
        room = RoomView(self.code, game, 1, seats, lobby, 7, title=title, goal=Goal("wins", 3))
        return replace(room, **{"evening": self.evening(), "crowded": len(seats) > 10} | changes)

    def _view(self, room, round=None, **fields):
        speakers = self.players if self.extreme else ()
        talk = tuple(TalkLine(each.id, NOW, each.id, each.name, SPEECH) for each in speakers)
        return View(100, NOW, room, round=round, talk=talk, **fields)
