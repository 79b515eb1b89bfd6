"""Looking through the history of a room that this device has sat in, before taking a seat."""

from gamenight.clients.evening_words import room_name
from gamenight.clients.known_rooms import KnownRoom
from gamenight.clients.plain.history_verbs import HistoryVerbs
from gamenight.clients.plain.questions import Questions
from gamenight.clients.plain.verbs import Mistyped, Order, Verbs, help_for, outcome_of, split_word
from gamenight.clients.problems import Problem
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal

_WAYS_OUT = ("join", "back")


async def look_back(room: KnownRoom, ask: Questions) -> bool:
    """True if the player then wants to join the room. False leads back to the list of rooms."""
    console, words = ask.console, ask.words
    history = HistoryVerbs(ask.device.history(room.url, room.code), words)
    verbs = history.verbs()
    prompt = words("plain.prompt", choices="; ".join([*verbs, *_WAYS_OUT, "help"]))
    console.say(room_name(room.code, room.title, words))
    answer = history.overview()
    while True:
        try:
            console.say(*await answer)
        except Mistyped as mistake:
            console.say(str(mistake))
        except Refusal as refusal:
            console.say(words.error(refusal))
            if refusal.code == Problem.ROOM_GONE:
                return False
        typed = await ask.answer(prompt)
        if typed.lower() in _WAYS_OUT:
            return typed.lower() == "join"
        answer = _answer(typed, verbs, words)


async def _answer(line: str, verbs: Verbs, words: Words) -> list[str]:
    word, rest = split_word(line)
    if not word:
        return []
    if word in ("help", "?"):
        ways_out = [f"  {way}: {words(f'plain.about.{way}')}" for way in _WAYS_OUT]
        return [*help_for(verbs, words), *ways_out]
    if word not in verbs:
        raise Mistyped(words("plain.not-now", word=word))
    outcome = await outcome_of(verbs[word], rest)
    assert not isinstance(outcome, Order), "The history is only read."
    return list(outcome)
