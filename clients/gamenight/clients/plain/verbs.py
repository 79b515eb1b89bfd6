"""What can be typed: a verb, and what the rest of the line means to it."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product, starmap
from typing import Literal, TypeAlias, TypeVar

from gamenight.clients.words import Words
from gamenight.schemas.base import Command
from gamenight.schemas.spelling import loose_key, unaccented_key
from gamenight.schemas.text import text_key

T = TypeVar("T")

Fit: TypeAlias = Literal["exact", "whole", "part"]
"""The least that must be typed: all of a spelling, all but its accents, or only a part."""


@dataclass(frozen=True)
class Order:
    """A command to send. `question` asks for it to be confirmed; `report` is said once stored.

    The commands in `then` follow it, each once the one before is stored.
    """

    command: Command
    question: str | None = None
    report: Sequence[str] = ()
    then: Sequence[Command] = ()


Outcome: TypeAlias = Order | Sequence[str]
"""Something to send, or just lines to say."""


@dataclass(frozen=True)
class Verb:
    """`usage` shows how to type it, and `about` what it does. The prompt names featured verbs.

    The help leaves out a verb with no `usage`. One that `needs_reading` picks from a list that is
    new each time, so a line that comes the moment the list does was meant for the one before.
    Its `reminder` is said after a line that is no command, and was probably meant for it.
    """

    run: Callable[[str], Outcome | Awaitable[Outcome]]
    usage: str
    about: str
    featured: bool = False
    is_move: bool = False
    shortcuts: tuple[str, ...] = ()
    takes_bare_numbers: bool = False
    needs_reading: bool = False
    reminder: str = ""


Verbs: TypeAlias = dict[str, Verb]


class Mistyped(Exception):
    """A line that cannot be acted on. Its message is the sentence to say."""


def telling(word: str, words: Words, lines: Callable[[], Sequence[str]]) -> Verb:
    """A verb that only says something."""
    return Verb(lambda _: lines(), word, words(f"plain.about.{word}"))


async def outcome_of(verb: Verb, typed: str) -> Outcome:
    outcome = verb.run(typed)
    return await outcome if inspect.isawaitable(outcome) else outcome


def help_for(verbs: Verbs, words: Words) -> list[str]:
    listed = (f"  {verb.usage}: {verb.about}" for verb in verbs.values() if verb.usage)
    return [words("plain.help"), *listed]


def whole_number(typed: str) -> int | None:
    """None for anything else, and for more digits than the server's routes take."""
    return int(typed) if re.fullmatch(r"\d{1,9}", typed) else None


def split_word(line: str) -> tuple[str, str]:
    """The first word, in lower case, and the rest."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return word.lower(), rest


def find_verb(verbs: Verbs, line: str) -> tuple[Verb, str] | None:
    """The verb that a line calls for, and its part of the line."""
    word, rest = split_word(line)
    if word in verbs:
        return verbs[word], rest
    for verb in verbs.values():
        if word in verb.shortcuts:
            return verb, rest
        if verb.takes_bare_numbers and word[:1].isdecimal():
            return verb, line
    return None


def matching(typed: str, spelled: Iterable[tuple[str, T]], *, fit: Fit = "part") -> list[T]:
    """What `typed` spells in full, or else what it begins, or else what it is a part of.

    Each is tried with the accents and punctuation, and then without. Where it spells two things
    exactly, the one listed first is meant.
    """
    spelled = list(spelled)

    def found(fits: Callable[[str, str], bool], key_of: Callable[[str], str]) -> list[T]:
        key = key_of(typed)
        return list(dict.fromkeys(item for text, item in spelled if fits(key_of(text), key)))

    exact = found(str.__eq__, text_key)[:1]
    if exact or fit == "exact" or text_key(typed).isdecimal():
        return exact
    whole = found(str.__eq__, unaccented_key) or found(str.__eq__, loose_key)
    if whole or fit == "whole":
        return whole
    ways = product((str.startswith, _has_word_beginning), (text_key, unaccented_key))
    return next(filter(None, starmap(found, ways)), found(str.startswith, loose_key))


def _has_word_beginning(spelling: str, key: str) -> bool:
    return f" {key}" in spelling


def pick_one(
    typed: str,
    spelled: Iterable[tuple[str, T]],
    label: Callable[[T], str],
    words: Words,
    *,
    fit: Fit = "part",
) -> T:
    """The one thing that `typed` stands for."""
    spelled = list(spelled)
    fitting = matching(typed, spelled, fit=fit)
    if len(fitting) == 1:
        return fitting[0]
    choices = dict.fromkeys(map(label, fitting or [item for _, item in spelled]))
    key = "plain.which" if fitting else "plain.not-a-choice"
    raise Mistyped(words(key, typed=typed, choices="; ".join(choices)))
