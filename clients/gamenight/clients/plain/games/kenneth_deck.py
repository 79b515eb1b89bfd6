"""The `deck` verb. Each change goes straight to the room, to be read and corrected there."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from gamenight.clients.files import read_file, typed_path, write_new_file
from gamenight.clients.games.kenneth import cast_of, name_of, parse_roles
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Order, Outcome, Verb, matching, pick_one, split_word
from gamenight.clients.words import Words
from gamenight.schemas.decks import MAX_DECK_BYTES, MIN_LOCATIONS, DeckError, Location
from gamenight.schemas.errors import Refusal
from gamenight.schemas.kenneth import UseDeck
from gamenight.schemas.text import text_key


def deck_verb(scene: Scene) -> Verb:
    return Verb(partial(_run, scene), "deck", scene.words("plain.about.deck"), featured=True)


async def _run(scene: Scene, typed: str) -> Outcome:
    words, code = scene.words, scene.view.room.code
    match split_word(typed):
        case "show", "":
            return _listing((await scene.api.room_deck(code)).locations, words)
        case "standard", "":
            return Order(UseDeck())
        case "use" | "add" as how, source if source:
            kept = (await scene.api.room_deck(code)).locations if how == "add" else ()
            locations, report = await _fetch(source, scene)
            return _use(_merged(kept, locations), report)
        case "drop" | "put" as how, text if text:
            deck = (await scene.api.room_deck(code)).locations
            return _drop(deck, text, words) if how == "drop" else _put(deck, text, words)
        case "save", name if name:
            write_new_file(typed_path(name), await scene.api.room_deck_csv(code))
            return [words("client.deck-saved", file=name)]
        case _:
            offered = [name_of(deck, words) for deck in (await scene.api.decks()).decks]
            return words("plain.deck.help", decks=offered).split("\n")


async def _fetch(source: str, scene: Scene) -> tuple[Sequence[Location], list[str]]:
    """The locations in a file or a ready-made deck, and what the host should hear about them."""
    words, path = scene.words, typed_path(source)
    if not _is_file(path):
        decks = [(name_of(deck, words), deck) for deck in (await scene.api.decks()).decks]
        if len(fitting := matching(source, decks)) == 1:
            return fitting[0].locations, []
    reading = await scene.api.check_deck(read_file(path, MAX_DECK_BYTES))
    return reading.locations, [
        words("deck.understood", count=len(reading.locations)),
        *(f"  {_entry(location, words)}" for location in reading.locations),
        *map(words.error, reading.warnings),
        words("plain.deck.correct-it"),
    ]


def _drop(deck: Sequence[Location], typed: str, words: Words) -> Order:
    spelled = [(str(number), location) for number, location in enumerate(deck, 1)]
    spelled += [(name_of(location, words), location) for location in deck]
    wanted = [typed] if matching(typed, spelled) else filter(str.strip, typed.split(","))
    dropped = [pick_one(name, spelled, lambda it: name_of(it, words), words) for name in wanted]
    report = words("plain.deck.dropped", names=[name_of(location, words) for location in dropped])
    return _use([location for location in deck if location not in dropped], [report])


def _put(deck: Sequence[Location], typed: str, words: Words) -> Order:
    name, _, roles = typed.partition(":")
    new = Location(name.strip(), parse_roles(roles))
    renewed = [new if text_key(name_of(old, words)) == text_key(name) else old for old in deck]
    return _use(_merged(renewed, [new]), [_entry(new, words)])


def _use(locations: Sequence[Location], report: Sequence[str]) -> Order:
    if not locations:  # To the server, none at all would mean the standard deck.
        raise Refusal(DeckError.TOO_FEW, limit=MIN_LOCATIONS, count=0)
    return Order(UseDeck(tuple(locations)), report=report)


def _merged(kept: Iterable[Location], added: Iterable[Location]) -> list[Location]:
    """Both lists. Where they share a name, the added location takes the kept one's place."""
    return list({text_key(location.name): location for location in (*kept, *added)}.values())


def _listing(deck: Sequence[Location], words: Words) -> list[str]:
    return [f"{number} {_entry(location, words)}" for number, location in enumerate(deck, 1)]


def _entry(location: Location, words: Words) -> str:
    return f"{name_of(location, words)}: {cast_of(location, words)}"


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
