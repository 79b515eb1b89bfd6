"""The verbs that every game shares: the room's controls, and ways to ask what is going on."""

import re
from dataclasses import replace
from functools import partial

from gamenight.clients import advice
from gamenight.clients.plain import room
from gamenight.clients.plain.offers import bare_verb, verb_for
from gamenight.clients.plain.people import adapt_people
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Order, Outcome, Verb, Verbs, pick_one, split_word, telling
from gamenight.clients.room_words import rules
from gamenight.clients.typed_settings import with_setting
from gamenight.schemas.room import AddBot, ChooseGame, Configure, Lock, Reorder

_WAYS_ON = ("approve", "refuse", "start", "start-without-away", "skip", "take-over")
"""The table may be waiting for one of these, so the prompt names them."""


def adapt_controls(verbs: Verbs, scene: Scene) -> None:
    """Shorter words for the host's controls, and a way to type those that need filling in."""
    words, controls = scene.words, scene.view.controls
    for word, long_word, kind in [("game", "choose-game", ChooseGame), ("bot", "add-bot", AddBot)]:
        if verbs.pop(long_word, None):
            verbs[word] = verb_for(word, [c for c in controls if isinstance(c, kind)], scene)
    verbs.pop("lock", None)
    for lock in (control for control in controls if isinstance(control, Lock)):
        word = "lock" if lock.locked else "unlock"
        verbs[word] = bare_verb(word, lock, scene)
    if verbs.pop("configure", None):
        verbs["set"] = Verb(partial(_configure, scene), "set", words("plain.about.set"))
    if verbs.pop("reorder", None):
        usage = "order {0}, {0}, …".format(words("plain.blank.name"))
        verbs["order"] = Verb(partial(_reorder, scene), usage, words("plain.about.order"))
    if offered := room.advice_to_accept(scene):
        about = "; ".join(offer.label for offer in offered.values())
        verbs["accept"] = Verb(partial(_accept, scene, offered), "; ".join(offered), about, True)
    adapt_people(verbs, scene)
    for word in (*_WAYS_ON, *(() if scene.playing else ("set", "game", "bot"))):
        if word in verbs:
            verbs[word] = replace(verbs[word], featured=True)


def room_verbs(scene: Scene) -> Verbs:
    view, words = scene.view.room, scene.words
    settings = partial(room.settings_in_brief, view.game, view.lobby.settings, words)
    return {
        "players": telling("players", words, lambda: room.seats(scene)),
        "settings": telling("settings", words, lambda: [settings()]),
        "rules": telling("rules", words, lambda: rules(view.game, view.lobby.settings, words)),
        "invite": Verb(
            lambda _: room.whole_invitation(scene), "invite", words("plain.about.invite")
        ),
    }


def _configure(scene: Scene, typed: str) -> Outcome:
    game, settings = scene.view.room.game, scene.view.room.lobby.settings
    if not typed:
        return room.settings_to_change(game, settings, scene.words)
    name, value = split_word(re.sub(r"^([\w-]+)\s*=", r"\1 ", typed))
    return Order(Configure(with_setting(game, settings, name, value)))


def _accept(scene: Scene, offered: dict[str, advice.Offer], typed: str) -> Order:
    spelled = [(split_word(line)[1], line) for line in offered]
    return Order(offered[pick_one(typed, spelled, str, scene.words)].command)


def _reorder(scene: Scene, typed: str) -> Outcome:
    if not typed:
        return [*room.seats(scene), scene.words("plain.about.order")]
    seats, words = scene.view.room.seats, scene.words
    spelled = [(seat.name, seat.id) for seat in seats]
    spelled += [(str(number), seat.id) for number, seat in enumerate(seats, 1)]
    names = filter(str.strip, typed.split("," if "," in typed else None))
    return Order(Reorder(tuple(pick_one(name, spelled, words.name, words) for name in names)))
