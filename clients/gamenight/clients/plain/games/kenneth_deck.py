"""The `deck` verb. Each change goes straight to the room, to be read and corrected there."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from gamenight.clients.files import read_file, write_new_file
from gamenight.clients.plain.scene import Scene
from gamenight.clients.plain.verbs import Order, Outcome, Verb, matching, pick_one, split_word
from gamenight.clients.words import Words
from gamenight.schemas.base import Term
from gamenight.schemas.decks import MAX_DECK_BYTES, MIN_LOCATIONS, Deck, DeckError, Location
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
            write_new_file(_path(name), await scene.api.room_deck_csv(code))
            return [words("plain.deck.saved", file=name)]
        case _:
            offered = [_deck_name(deck, words) for deck in (await scene.api.decks()).decks]
            return words("plain.deck.help", decks=offered).split("\n")


async def _fetch(source: str, scene: Scene) -> tuple[Sequence[Location], list[str]]:
    """The locations in a file or a ready-made deck, and what the host should hear about them."""
    words, path = scene.words, _path(source)
    if not _is_file(path):
        decks = [(_deck_name(deck, words), deck) for deck in (await scene.api.decks()).decks]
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
    spelled += [(_name(location, words), location) for location in deck]
    wanted = [typed] if matching(typed, spelled) else filter(str.strip, typed.split(","))
    dropped = [pick_one(name, spelled, lambda it: _name(it, words), words) for name in wanted]
    report = words("plain.deck.dropped", names=[_name(location, words) for location in dropped])
    return _use([location for location in deck if location not in dropped], [report])


def _put(deck: Sequence[Location], typed: str, words: Words) -> Order:
    name, _, roles = typed.partition(":")
    new = Location(name.strip(), tuple(filter(None, map(str.strip, roles.split(",")))))
    renewed = [new if text_key(_name(old, words)) == text_key(name) else old for old in deck]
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
    roles = [Term(role, location.builtin) for role in location.roles]
    return f"{_name(location, words)}: {words.show(roles) or words('deck.no-roles')}"


def _name(location: Location, words: Words) -> str:
    return words.show(Term(location.name, location.builtin))


def _deck_name(deck: Deck, words: Words) -> str:
    return words.show(Term(deck.name, deck.builtin))


def _path(typed: str) -> Path:
    """A path as it is typed or dragged in, perhaps in quotes or starting with a tilde."""
    path = Path(typed.strip("'\""))
    try:
        return path.expanduser()
    except (RuntimeError, ValueError):
        return path


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
