"""What a room pins to the screen: a claim, the viewer's part, and whatever holds the table up."""

from gamenight.clients.advice import warnings
from gamenight.clients.claims import answers_to, put_to_viewer
from gamenight.clients.room_words import hold_up, why_only_watching
from gamenight.clients.terminal.calls import Call
from gamenight.clients.terminal.games import GameView, Scene
from gamenight.clients.terminal.letters import Letter
from gamenight.clients.terminal.visit import Visit
from gamenight.clients.turns import own_turn
from gamenight.schemas.room import ApproveClaim, Skip


def claim_calls(visit: Visit) -> list[Call]:
    """One claim at a time, and first any that the viewer can answer.

    The keys are no letters, so they work in a text field and are never taken for a vote.
    """
    view = visit.view
    claim = max(view.room.claims, key=lambda each: len(answers_to(each, view)), default=None)
    if claim is None:
        return []
    keys = [
        visit.key("ctrl+y" if isinstance(answer, ApproveClaim) else "ctrl+n", answer)
        for answer in answers_to(claim, view)
    ]
    return [Call(put_to_viewer(claim, view, visit.session, visit.words), keys, bool(keys))]


def turn_calls(visit: Visit, game: GameView, scene: Scene) -> list[Call]:
    """For a viewer whose table is under another page."""
    turn = own_turn(visit.view)
    if turn is None or not (summons := game.summons(scene, turn)):
        return []
    return [Call(f"{summons} {scene.time_for(turn)}".strip())]


def watching_calls(visit: Visit) -> list[Call]:
    sentence = why_only_watching(visit.view, visit.words)
    return [Call(sentence, for_you=False)] if sentence else []


def hold_up_calls(visit: Visit, *, covered: bool) -> list[Call]:
    """The key that skips is one that can be typed, so it is kept from pages over the table."""
    if (sentence := hold_up(visit.view, visit.words)) is None:
        return []
    skips = [] if covered else [each for each in visit.view.controls if isinstance(each, Skip)]
    return [
        Call(sentence, [visit.key(Letter.WITHOUT_THE_AWAY, skip) for skip in skips], for_you=False)
    ]


def warning_calls(visit: Visit) -> list[Call]:
    """They stand above the key that starts a round, whether a result, podium or lobby is shown."""
    return [Call(warning, for_you=False) for warning in warnings(visit.view, visit.words)]
