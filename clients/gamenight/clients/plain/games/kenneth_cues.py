"""Cue cards, line by line: a number asks, a number answers, and all of it can be read back."""

import re
from collections.abc import Collection, Sequence
from functools import partial

from gamenight.clients.games.kenneth_cues import Testimony, askable, evidence, whom_to_ask
from gamenight.clients.plain.offers import is_a_name, pick_player
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Mistyped, Order, Outcome, Verb, Verbs, whole_number
from gamenight.clients.words import Words
from gamenight.schemas.base import PlayerId, Term
from gamenight.schemas.kenneth import AnswerCue, AskCue, KennethPlaying, KennethSetup

LATEST_ANSWERS = 6

_NUMBER_FIRST = re.compile(r"(?P<number>\d+)(?:\s+(?P<name>.+))?")
_NUMBER_LAST = re.compile(r"(?P<name>.+?)\s+(?P<number>\d+)")


def adapt_cues(verbs: Verbs, scene: Scene, crossed_out: Collection[PlayerId]) -> None:
    """The plain `ask` and `answer` that the server offers are for clients without cue cards."""
    for word in ("ask", "answer", "ask-cue", "answer-cue"):
        verbs.pop(word, None)
    words, name = scene.words, scene.words("plain.blank.name")
    if choices := _choices(scene):
        numbers = f"1-{len(choices)}" if len(choices) > 1 else "1"
        if players := askable(scene.actions):
            usage = f"{numbers}; {numbers} {name}" if len(players) > 1 else numbers
            word, run = "ask", partial(_ask, scene, _whom(scene, crossed_out))
        else:
            word, usage, run = "answer", numbers, partial(_answer, scene)
        about = words(f"plain.about.{word}-cue")
        pick = Verb(run, usage, about, True, True, takes_bare_numbers=True, needs_reading=True)
        rest = {other: verbs.pop(other) for other in list(verbs)}
        verbs |= {word: pick} | rest  # The prompt names it first.
    if _heard(scene):
        usage, about = f"answers; answers {name}", words("plain.about.answers")
        verbs["answers"] = Verb(partial(_read_back, scene), usage, about, bool(scene.playing))


def own_turn(scene: Scene, crossed_out: Collection[PlayerId]) -> list[str]:
    """What the viewer may pick, by number. Empty unless they have a cue card to ask or answer."""
    words, choices = scene.words, _choices(scene)
    listed = [f"  {number} {words.show(choice)}" for number, choice in enumerate(choices, 1)]
    if not choices:
        return []
    if not (players := askable(scene.actions)):
        return [words("plain.kenneth.pick-answer", question=_heard(scene)[-1].question), *listed]
    player = _whom(scene, crossed_out)
    others = [other for other in players if other != player]
    change = [words("plain.kenneth.ask-another", players=others)] if others else []
    return [words("plain.kenneth.pick-question", player=player), *listed, *change]


def latest_answers(scene: Scene) -> list[str]:
    heard, words = _heard(scene), scene.words
    earlier = len(heard) - LATEST_ANSWERS
    more = [words("plain.kenneth.earlier-answers", count=earlier)] if earlier > 0 else []
    return [*more, *(_in_words(each, words) for each in heard[-LATEST_ANSWERS:])]


def all_answers(scene: Scene) -> list[str]:
    return [_in_words(each, scene.words) for each in _heard(scene)]


def _heard(scene: Scene) -> list[Testimony]:
    round = scene.view.round
    if round is None or not isinstance(round.setup, KennethSetup):
        return []
    return evidence(round.setup, round.table)


def _table(scene: Scene) -> KennethPlaying:
    assert scene.playing
    assert isinstance(scene.playing.table, KennethPlaying)
    return scene.playing.table


def _choices(scene: Scene) -> Sequence[Term]:
    if any(isinstance(action, AnswerCue) for action in scene.actions):
        return _heard(scene)[-1].answers
    if not (scene.playing and askable(scene.actions)):
        return ()
    setup = scene.playing.setup
    assert isinstance(setup, KennethSetup)
    return [setup.cue_cards[card].question for card in _table(scene).offer]


def _whom(scene: Scene, crossed_out: Collection[PlayerId]) -> PlayerId:
    away = {seat.id for seat in scene.view.room.seats if seat.away}
    return whom_to_ask(_table(scene), askable(scene.actions), away, crossed_out)


def _place(typed: str, scene: Scene) -> int:
    number, count = whole_number(typed), len(_choices(scene))
    if number is None or not 1 <= number <= count:
        raise Mistyped(scene.words("plain.kenneth.which-number", count=count))
    return number - 1


def _answer(scene: Scene, typed: str) -> Order:
    return Order(AnswerCue(_place(typed, scene)))


def _ask(scene: Scene, suggested: PlayerId, typed: str) -> Order:
    """The card's number, with any name after it or before it."""
    found = _NUMBER_FIRST.fullmatch(typed)
    if not (found or is_a_name(typed, scene)):  # In "ask bot 2", the number is part of the name.
        found = _NUMBER_LAST.fullmatch(typed)
    number, name = (found["number"], found["name"]) if found else ("", None)
    card = _table(scene).offer[_place(number, scene)]
    player = pick_player(name, askable(scene.actions), scene) if name else suggested
    return Order(AskCue(player, card))


def _read_back(scene: Scene, typed: str) -> Outcome:
    if not (typed and scene.view.round):
        return all_answers(scene)
    player = pick_player(typed, [each.id for each in scene.view.round.players], scene)
    lines = [_in_words(each, scene.words) for each in _heard(scene) if each.player == player]
    return lines or [scene.words("client.cues.none")]


def _in_words(testimony: Testimony, words: Words) -> str:
    said = testimony._asdict()
    if testimony.is_open:
        outcome = "kenneth.answering"
    else:
        outcome = "notice.kenneth.cue-answered" if testimony.answer else "notice.kenneth.cue-dodged"
    return f"{words('notice.kenneth.cue-asked', **said)} {words(outcome, **said)}"
