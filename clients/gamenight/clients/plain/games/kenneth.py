"""Kenneth, line by line. Nothing secret is said until it is asked for, since others may hear."""

from dataclasses import replace
from functools import partial

from msgspec.structs import asdict

from gamenight.clients.games.kenneth import decide_by
from gamenight.clients.plain.games import GameView
from gamenight.clients.plain.games.kenneth_deck import deck_verb
from gamenight.clients.plain.offers import bare_verb
from gamenight.clients.plain.room import time_waits
from gamenight.clients.plain.scene import Scene, duration
from gamenight.clients.plain.talk import latest_talk
from gamenight.clients.plain.verbs import Mistyped, Order, Verb, Verbs, pick_one, telling
from gamenight.clients.room_words import name_in_totals
from gamenight.clients.turns import time_is_held
from gamenight.clients.words import Words
from gamenight.schemas.base import Hand, Table, Timestamp
from gamenight.schemas.kenneth import (
    Card,
    Guess,
    KennethLobby,
    KennethOver,
    KennethPlaying,
    KennethSetup,
    Vote,
)
from gamenight.schemas.protocol import RoundView


class View(GameView):
    places_talk = True

    def __init__(self) -> None:
        self._crossed_out: dict[int, set[int]] = {}
        """By round, the places in its list of locations."""

    def adapt(self, verbs: Verbs, scene: Scene) -> None:
        if verbs.pop("use-deck", None):
            verbs["deck"] = deck_verb(scene)
        if not (round := scene.playing):
            return
        super().adapt(verbs, scene)
        words, blank = scene.words, scene.words("plain.blank.location")
        if verbs.pop("vote", None):
            for word, agree in [("yes", True), ("no", False)]:
                shortcuts = (word[0], words(f"word.{word}").lower())
                verbs[word] = replace(bare_verb(word, Vote(agree), scene), shortcuts=shortcuts)
        if "ask" in verbs and _setup(round).settings.questions == "spoken":
            verbs["ask"] = replace(verbs["ask"], usage=f"ask {words('plain.blank.name')}")
        if round.hand:
            # Everyone is offered `guess`, or the prompt would tell an onlooker who Kenneth is.
            guess = partial(_guess, round, scene)
            verbs["guess"] = Verb(guess, f"guess {blank}", words("plain.about.guess"), True, True)
            if isinstance(round.table, KennethPlaying) and round.table.guess_barred:
                why = words("plain.kenneth.guess-barred")
                verbs["guess"] = Verb(lambda _: [why], f"guess {blank}", why)
            verbs["card"] = replace(verbs.pop("card"), featured=True)
        listing = telling("locations", words, lambda: [self._locations(round, words)])
        verbs["locations"] = replace(listing, featured=True)
        cross = partial(self._cross_out, round, words)
        verbs["cross"] = Verb(cross, f"cross {blank}", words("plain.about.cross"))
        verbs["clock"] = telling("clock", words, lambda: _clock(round.table, scene))

    def situation(self, scene: Scene) -> list[str]:
        round, words = scene.view.round, scene.words
        if round is None or not isinstance(table := round.table, KennethPlaying):
            return self.position(round.table, words) if round else []
        lines = [words("plain.card-dealt")] if round.hand else []
        if isinstance(round.hand, Card) and round.hand.suggestion:
            lines.append(words("plain.kenneth.idea", question=round.hand.suggestion))
        if ballot := table.ballot:
            mine = ballot.waiting[:1] == (scene.view.you,)
            voter = words("kenneth.voting-now", player=ballot.waiting[:1])
            question = words("kenneth.ballot", suspect=ballot.suspect)
            lines.append(f"{question} {words('plain.kenneth.your-vote') if mine else voter}")
        elif table.turn == scene.view.you and not (table.last_call or round.looking):
            lines.append(words("plain.kenneth.your-turn", answering=table.answering))
        return lines

    def look(self, scene: Scene) -> list[str]:
        table, words = scene.view.round and scene.view.round.table, scene.words
        if isinstance(table, KennethOver):
            result = words("notice.kenneth.result", **asdict(table))
            return [*latest_talk(scene), result, *self.situation(scene)]
        if not isinstance(table, KennethPlaying):
            return latest_talk(scene)
        lines = [*_clock(table, scene), *latest_talk(scene)]
        if ballot := table.ballot:
            accused = {"accuser": ballot.accuser, "suspect": ballot.suspect}
            lines.append(words("notice.kenneth.accused", **accused))
            lines.append(words("plain.kenneth.agreed", players=ballot.agreed))
        elif table.last_call:
            lines.append(words("notice.kenneth.last-call", player=table.last_call.player))
        elif table.turn != scene.view.you:
            key = "kenneth.answering" if table.answering else "notice.kenneth.turn-to-ask"
            lines.append(words(key, player=table.turn))
        return [*lines, *self.situation(scene)]

    def totals(self, scene: Scene) -> list[str]:
        lobby = scene.view.room.lobby
        assert isinstance(lobby, KennethLobby)
        name = partial(name_in_totals, scene.view, words=scene.words)
        return [
            scene.words("plain.kenneth.total", name=name(total.player), count=total.points)
            for total in sorted(lobby.totals, key=lambda total: -total.points)
        ]

    def deadline(self, table: Table) -> Timestamp | None:
        if not isinstance(table, KennethPlaying):
            return None
        return decide_by(table) or table.clock.ends_at

    def hand(self, hand: Hand, words: Words) -> list[str]:
        assert isinstance(hand, Card)
        if hand.location is None:
            return [words("plain.kenneth.card-without-location")]
        key = "plain.kenneth.card" if hand.role else "plain.kenneth.card-without-role"
        return [words(key, location=hand.location, role=hand.role)]

    def position(self, table: Table, words: Words) -> list[str]:
        if not isinstance(table, KennethOver):
            return []
        roles = [f"{words.name(who)}: {words.show(role)}" for who, role in table.roles.items()]
        points = [f"{words.name(who)} {points}" for who, points in table.points.items()]
        lines = [words("plain.kenneth.roles", roles="; ".join(roles))] if roles else []
        return lines + ([words("plain.kenneth.points", points=points)] if points else [])

    def _locations(self, round: RoundView, words: Words) -> str:
        crossed_out = self._crossed_out.get(round.number, set())
        listed = [
            _location(round, words, place)
            for place in range(len(_setup(round).locations))
            if place not in crossed_out
        ]
        return words("plain.kenneth.locations", locations="; ".join(listed))

    def _cross_out(self, round: RoundView, words: Words, typed: str) -> list[str]:
        place = _pick_location(round, words, typed)
        crossed_out = self._crossed_out.setdefault(round.number, set())
        crossed_out ^= {place}
        location = _location(round, words, place)
        return [words("plain.kenneth.crossed", location=location, out=place in crossed_out)]


def _setup(round: RoundView) -> KennethSetup:
    assert isinstance(round.setup, KennethSetup)
    return round.setup


def _location(round: RoundView, words: Words, place: int) -> str:
    return f"{place + 1} {words.show(_setup(round).locations[place])}"


def _pick_location(round: RoundView, words: Words, typed: str) -> int:
    places = list(enumerate(_setup(round).locations))
    spelled = [(str(place + 1), place) for place, _ in places]
    spelled += [(words.show(location), place) for place, location in places]
    return pick_one(typed, spelled, partial(_location, round, words), words)


def _guess(round: RoundView, scene: Scene, typed: str) -> Order:
    words = scene.words
    if isinstance(round.hand, Card) and round.hand.location:
        raise Mistyped(words("error.kenneth.not-kenneth"))
    guess = Guess(_pick_location(round, words, typed))
    location = _setup(round).locations[guess.location]
    return Order(guess, words.confirmation(guess, location=location))


def _clock(table: Table, scene: Scene) -> list[str]:
    assert isinstance(table, KennethPlaying)
    clock, words = table.clock, scene.words
    if clock.ends_at is not None:
        return [words("plain.time-left", time=scene.time_until(clock.ends_at))]
    left = duration(words, -(-(clock.left_ms or 0) // 1000))
    lines = [words("plain.kenneth.clock-stopped", time=left, paused=clock.paused)]
    if time_is_held(scene.view):
        lines.append(time_waits(scene))
    elif deadline := decide_by(table):
        lines.append(words("plain.kenneth.time-to-decide", time=scene.time_until(deadline)))
    return lines
