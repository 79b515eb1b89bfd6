"""Kenneth, line by line. Nothing secret is said until it is asked for, since others may hear."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import get_args

from gamenight.clients.games.kenneth import (
    decide_by,
    extra_point,
    question_before,
    ranked_totals,
    result_of,
    time_is_up,
)
from gamenight.clients.games.kenneth_review import has_review
from gamenight.clients.games.kenneth_solo import bots_to_play, steps_to_play
from gamenight.clients.plain.games import GameView, kenneth_cues
from gamenight.clients.plain.games.kenneth_deck import deck_verb
from gamenight.clients.plain.games.kenneth_review import tell_review
from gamenight.clients.plain.offers import bare_verb, pick_player
from gamenight.clients.plain.room import time_waits
from gamenight.clients.plain.scene import Scene, duration
from gamenight.clients.plain.talk import latest_talk
from gamenight.clients.plain.verbs import (
    Fit,
    Mistyped,
    Order,
    Verb,
    Verbs,
    matching,
    pick_one,
    split_word,
    telling,
)
from gamenight.clients.room_words import name_in_totals
from gamenight.clients.talk import in_words
from gamenight.clients.turns import time_is_held
from gamenight.clients.words import Words
from gamenight.schemas.base import Hand, PlayerId, Table, Timestamp
from gamenight.schemas.kenneth import (
    Accuse,
    Card,
    Guess,
    KennethLobby,
    KennethOver,
    KennethPlaying,
    KennethSetup,
    KennethSummary,
    Vote,
)
from gamenight.schemas.protocol import RoundView
from gamenight.schemas.replay import Replay


class View(GameView):
    places_talk = True

    def __init__(self) -> None:
        self._crossed_out: dict[int, set[int]] = {}
        """By round, the places in its list of locations."""
        self._cleared: defaultdict[int, set[PlayerId]] = defaultdict(set)
        """By round, the players who are crossed out."""

    def adapt(self, verbs: Verbs, scene: Scene) -> None:
        if verbs.pop("use-deck", None):
            verbs["deck"] = deck_verb(scene, scene.device.decks)
        if bots := bots_to_play(scene.view):
            first, *rest = steps_to_play(scene.view)
            about = scene.words("client.kenneth.solo", count=bots)
            verbs["solo"] = Verb(lambda _: Order(first, then=rest), "solo", about, featured=True)
        if (latest := scene.view.round) and _setup(latest).settings.cue_cards:
            kenneth_cues.adapt_cues(verbs, scene, self._cleared[latest.number])
            verbs["talk"] = telling("talk", scene.words, partial(_all_talk, scene))
        if not (round := scene.playing):
            return
        super().adapt(verbs, scene)
        words, blank = scene.words, scene.words("plain.blank.location")
        if verbs.pop("vote", None):
            for word, agree in [("yes", True), ("no", False)]:
                shortcuts = (word[0], words(f"word.{word}").lower())
                verbs[word] = replace(bare_verb(word, Vote(agree), scene), shortcuts=shortcuts)
        if "accuse" in verbs:
            verbs["accuse"] = replace(verbs["accuse"], run=partial(_accuse, round, scene))
        settings = _setup(round).settings
        if "ask" in verbs and settings.questions == "spoken" and not settings.cue_cards:
            verbs["ask"] = replace(verbs["ask"], usage=f"ask {words('plain.blank.name')}")
        if settings.questions == "typed" and not settings.cue_cards:
            for word in verbs.keys() & {"ask", "answer"}:
                reminder = words(f"plain.kenneth.how-to-{word}", usage=verbs[word].usage)
                verbs[word] = replace(verbs[word], reminder=reminder)
        if round.hand:
            # Everyone is offered `guess`, or the prompt would tell an onlooker who Kenneth is.
            guess = partial(_guess, round, scene)
            verbs["guess"] = Verb(guess, f"guess {blank}", words("plain.about.guess"), True, True)
            if bar := _why_no_guess(round):
                why = words(bar)
                verbs["guess"] = Verb(lambda _: [why], f"guess {blank}", why)
            verbs["card"] = replace(verbs.pop("card"), featured=True)
        listing = telling("locations", words, lambda: [self._locations(round, words)])
        verbs["locations"] = replace(listing, featured=True)
        cross = partial(self._cross_out, round, scene)
        usage = f"cross {blank}; cross {words('plain.blank.name')}"
        verbs["cross"] = Verb(cross, usage, words("plain.about.cross"))
        verbs["suspects"] = telling("suspects", words, lambda: [self._suspects(round, scene)])
        verbs["clock"] = telling("clock", words, lambda: _clock(round.table, scene))

    def situation(self, scene: Scene) -> list[str]:
        round, words = scene.view.round, scene.words
        if round is None or not isinstance(table := round.table, KennethPlaying):
            return [*(self.position(round.table, words) if round else []), *_hints(scene)]
        lines = [words("plain.card-dealt")] if round.hand else []
        if isinstance(round.hand, Card) and round.hand.suggestion:
            lines.append(words("plain.kenneth.idea", question=round.hand.suggestion))
        if ballot := table.ballot:
            mine = ballot.waiting[:1] == (scene.view.you,)
            voter = words("kenneth.voting-now", player=ballot.waiting[:1])
            question = words("kenneth.ballot", suspect=ballot.suspect)
            if ballot.refused:
                lines.append(words("client.kenneth.one-no", player=ballot.refused))
            lines.append(f"{question} {words('plain.kenneth.your-vote') if mine else voter}")
        elif cards := kenneth_cues.own_turn(scene, self._cleared[round.number]):
            lines += cards
        elif table.turn == scene.view.you and not (table.last_call or round.looking):
            lines.append(words("plain.kenneth.your-turn", answering=table.answering))
        return lines

    def look(self, scene: Scene) -> list[str]:
        round, words = scene.view.round, scene.words
        if round is None:
            return [*latest_talk(scene), *self.situation(scene)]
        if isinstance(table := round.table, KennethOver):
            result = words.notice(result_of(table, _setup(round).settings.alias)) or ""
            return [*latest_talk(scene), result, *self.situation(scene)]
        assert isinstance(table, KennethPlaying)
        lines = [*_clock(table, scene), *latest_talk(scene), *kenneth_cues.latest_answers(scene)]
        if ballot := table.ballot:
            accused = {"accuser": ballot.accuser, "suspect": ballot.suspect}
            lines.append(words("notice.kenneth.accused", **accused))
            lines.append(words("plain.kenneth.agreed", players=ballot.agreed))
        elif table.last_call:
            lines.append(words("notice.kenneth.last-call", player=table.last_call.player))
        elif table.turn != scene.view.you and not (table.answering and table.cues):
            key = "kenneth.answering" if table.answering else "notice.kenneth.turn-to-ask"
            lines.append(words(key, player=table.turn))
        return [*lines, *self.situation(scene)]

    def totals(self, scene: Scene) -> list[str]:
        lobby = scene.view.room.lobby
        assert isinstance(lobby, KennethLobby)
        name = partial(name_in_totals, scene.view, words=scene.words)
        return [
            scene.words("plain.kenneth.total", name=name(total.player), count=total.points)
            for total in ranked_totals(lobby)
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
        lines += [words("plain.kenneth.points", points=points)] if points else []
        return [*lines, *extra_point(table, words)]

    def review(self, replay: Replay, words: Words) -> list[str]:
        summary = replay.summary
        assert isinstance(summary, KennethSummary)
        return tell_review(summary.review, summary.kenneth, words) if summary.review else []

    def _suspects(self, round: RoundView, scene: Scene) -> str:
        cleared = self._cleared[round.number]
        players = [player for player in _others(round, scene) if player not in cleared]
        return scene.words("plain.kenneth.suspects", players=players, any=bool(players))

    def _clear(self, round: RoundView, scene: Scene, player: PlayerId) -> list[str]:
        """That can change whom a bare number asks, which is then said."""
        cleared, name = self._cleared[round.number], scene.words.name(player)
        before = kenneth_cues.own_turn(scene, cleared)
        cleared ^= {player}
        changed = [line for line in kenneth_cues.own_turn(scene, cleared) if line not in before]
        return [
            scene.words("plain.kenneth.crossed", location=name, out=player in cleared),
            *changed,
        ]

    def _locations(self, round: RoundView, words: Words) -> str:
        crossed_out = self._crossed_out.get(round.number, set())
        listed = [
            _location(round, words, place)
            for place in range(len(_setup(round).locations))
            if place not in crossed_out
        ]
        return words("plain.kenneth.locations", locations="; ".join(listed))

    def _cross_out(self, round: RoundView, scene: Scene, typed: str) -> list[str]:
        words = scene.words
        if name := _name_of_player(round, scene, typed):
            return self._clear(round, scene, pick_player(name, _others(round, scene), scene))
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


def _spelled_locations(round: RoundView, words: Words) -> list[tuple[str, int]]:
    places = list(enumerate(_setup(round).locations))
    spelled = [(str(place + 1), place) for place, _ in places]
    return spelled + [(words.show(location), place) for place, location in places]


def _pick_location(round: RoundView, words: Words, typed: str) -> int:
    spelled = _spelled_locations(round, words)
    return pick_one(typed, spelled, partial(_location, round, words), words)


def _others(round: RoundView, scene: Scene) -> list[PlayerId]:
    return [player.id for player in round.players if player.id != scene.view.you]


def _name_of_player(round: RoundView, scene: Scene, typed: str) -> str | None:
    """None if `typed` could mean a location. "player" before a name leaves no doubt."""
    word, rest = split_word(typed)
    names = [(scene.words.name(player), player) for player in _others(round, scene)]
    places = _spelled_locations(round, scene.words)
    for fit in get_args(Fit):
        if matching(typed, places, fit=fit):
            return None
        if matching(typed, names, fit=fit):
            return typed
    return rest if word == "player" else None


def _hints(scene: Scene) -> list[str]:
    """Between rounds, what a newcomer would not think of typing."""
    round, words, lines = scene.view.round, scene.words, []
    if round and has_review(round.table):
        lines.append(words("plain.kenneth.review-hint"))
    if bots := bots_to_play(scene.view):
        lines.append(words("plain.kenneth.solo-hint", count=bots))
    return lines


def _all_talk(scene: Scene) -> list[str]:
    chat = [in_words(line, scene.words) for line in scene.view.talk]
    return [*chat, *kenneth_cues.all_answers(scene)] or [scene.words("client.no-talk")]


def _accuse(round: RoundView, scene: Scene, typed: str) -> Order:
    suspects = [action.suspect for action in scene.actions if isinstance(action, Accuse)]
    accusation = Accuse(pick_player(typed, suspects, scene))
    return Order(accusation, question_before(accusation, round.table, scene.words))


def _why_no_guess(round: RoundView) -> str | None:
    """The key of the words that say why nobody can guess now."""
    if round.looking:
        return "error.still-looking"
    if not (isinstance(round.table, KennethPlaying) and round.table.guess_barred):
        return None
    return "error.kenneth.time-is-up" if time_is_up(round.table) else "plain.kenneth.guess-barred"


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
