"""Verbs for the commands that the server offers, made from the commands alone.

The verb is the last part of the command's type, and its fields follow: a player by name or seat
number, a switch as yes or no. An empty text field takes the rest of the line.
"""

import re
from collections.abc import Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from gamenight.clients.plain.fields import fields_of, holds_players
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Fit, Order, Verb, Verbs, pick_one
from gamenight.clients.room_words import offer_of_lock
from gamenight.schemas.base import Command, PlayerId, tag_of
from gamenight.schemas.spelling import loose_key, unaccented_key
from gamenight.schemas.text import text_key

_WORD_END = re.compile(r"[:,]?\s+|$")


def offered_verbs(scene: Scene) -> Verbs:
    by_word: dict[str, list[Command]] = {}
    for command in (*scene.actions, *scene.view.controls):
        by_word.setdefault(tag_of(command).rpartition(".")[2], []).append(command)
    return {word: verb_for(word, commands, scene) for word, commands in by_word.items()}


def verb_for(word: str, commands: Sequence[Command], scene: Scene) -> Verb:
    """One verb that picks among `commands`."""
    is_move = commands[0] in scene.actions
    return Verb(
        run=partial(_order, word, commands, scene),
        usage="; ".join(dict.fromkeys(_usage(word, command, scene) for command in commands)),
        about=_about(word, commands, scene),
        featured=is_move,
        is_move=is_move,
    )


def bare_verb(word: str, command: Command, scene: Scene) -> Verb:
    """A verb that needs nothing after it."""
    order = order_for(command, scene)
    is_move = command in scene.actions
    return Verb(lambda _: order, word, scene.words.command(command), is_move, is_move)


def order_for(command: Command, scene: Scene) -> Order:
    words = scene.words
    offer = offer_of_lock(scene.view, command, words)
    report = [words("plain.offer-lock", question=offer)] if offer else []
    return Order(command, words.confirmation(command), report)


def pick_player(typed: str, players: Sequence[PlayerId], scene: Scene) -> PlayerId:
    """By name or by seat number. Names come first, in case a player is called "2"."""
    spelled = [(scene.words.name(player), player) for player in players]
    spelled += [(str(seat), player) for player in players if (seat := scene.seat_number(player))]
    return pick_one(typed, spelled, scene.words.name, scene.words, fit=_fit_for_name(typed, scene))


def is_a_name(typed: str, scene: Scene) -> bool:
    return _fit_for_name(typed, scene) != "part"


def _fit_for_name(typed: str, scene: Scene) -> Fit:
    """Where Ann is no choice, her name must not be taken for Ánn's, or for the start of Anna's."""
    names = [seat.name for seat in scene.view.room.seats]
    if text_key(typed) in map(text_key, names):
        return "exact"
    return "whole" if loose_key(typed) in map(loose_key, names) else "part"


def _about(word: str, commands: Sequence[Command], scene: Scene) -> str:
    if f"plain.about.{word}" in scene.words:
        return scene.words(f"plain.about.{word}")
    return "; ".join(map(scene.words.command, commands))


def _usage(word: str, command: Command, scene: Scene) -> str:
    parts = [word]
    for field in fields_of(type(command)):
        if holds_players(field.type):
            parts.append(scene.words("plain.blank.name"))
        elif field.name == _blank(command):
            parts.append(scene.words("plain.blank.text"))
        else:
            parts.append(_spell(getattr(command, field.name), scene))
    return " ".join(parts)


def _order(word: str, commands: Sequence[Command], scene: Scene, typed: str) -> Order:
    # Names come before seat numbers, in case a player is called "2".
    spelled = [(_spellings(command, scene)[0], command) for command in commands]
    spelled += [(other, c) for c in commands for other in _spellings(c, scene)[1:]]
    blank, text = _blank(commands[0]), ""
    if blank:
        typed, text = _split_off_text(typed, spelled)

    def label(command: Command) -> str:
        return f"{word} {_spellings(command, scene)[0]}"

    takes_player = any(holds_players(field.type) for field in fields_of(type(commands[0])))
    fit = _fit_for_name(typed, scene) if takes_player else "part"
    command = pick_one(typed, spelled, label, scene.words, fit=fit)
    if blank:
        command = replace(command, **{blank: text})
    return order_for(command, scene)


def _split_off_text(line: str, spelled: list[tuple[str, Command]]) -> tuple[str, str]:
    """The longest run of words that names a choice, and the text after it."""
    if not spelled[0][0]:
        return "", line
    splits = [(line[: gap.start()], line[gap.end() :]) for gap in _WORD_END.finditer(line)]
    # Punctuation counts here: in "Anna: lee side", it tells Anna from Anna Lee.
    names = {unaccented_key(spelling) for spelling, _ in spelled}
    naming = (split for split in reversed(splits) if unaccented_key(split[0]) in names)
    return next(naming, splits[0])


def _blank(command: Command) -> str | None:
    return next((name for name in command.__struct_fields__ if getattr(command, name) == ""), None)


def _spellings(command: Command, scene: Scene) -> list[str]:
    """Each way to type the command's fields. The first uses names."""
    ways = []
    for field in fields_of(type(command)):
        value = getattr(command, field.name)
        if holds_players(field.type) and isinstance(value, int):
            number = scene.seat_number(value)
            ways.append([scene.words.name(value), *([str(number)] if number else [])])
        elif value != "":
            ways.append([_spell(value, scene)])
    return [" ".join(parts) for parts in product(*ways)]


def _spell(value: object, scene: Scene) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return " ".join(_spell(item, scene) for item in value)
        case _:
            return scene.words.show(value)
