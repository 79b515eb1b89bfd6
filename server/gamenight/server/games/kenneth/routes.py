"""Kenneth's decks over HTTP: those on offer, reading a host's file, and a room's own."""

import re

from gamenight.schemas.deck_csv import deck_csv
from gamenight.schemas.decks import MAX_DECK_BYTES, Deck, DeckError, DeckList, DeckReading
from gamenight.server.core.routes import ContentRoute, Download, Query, RoomRoute, UploadRoute
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS
from gamenight.server.games.kenneth.decks.reading import read_deck
from gamenight.server.games.kenneth.state import KennethState

_QUICK_BYTES = 8192
# An archive or a YAML anchor can unpack to far more, and guessing an encoding loads a large model.
_SLOW = re.compile(r"\APK|&\w|\N{REPLACEMENT CHARACTER}")


def _offered(added: tuple[Deck, ...]) -> DeckList:
    return DeckList((*BUILTIN_DECKS, *added))


def _check(body: bytes, query: Query) -> DeckReading:
    wanted = [name for name in query.get("reading", ()) if name]
    return read_deck(body, wanted, is_part="1" in query.get("part", ()))


def _is_short_text(body: bytes) -> bool:
    return len(body) <= _QUICK_BYTES and not _SLOW.search(body.decode(errors="replace"))


def _room_deck(code: str, state: KennethState) -> Deck:
    return Deck(code, state.deck)


def _download(code: str, state: KennethState) -> Download:
    return Download(f"deck-{code}.csv", "text/csv", deck_csv(state.deck))


ROUTES = (
    ContentRoute("/api/decks", _offered),
    UploadRoute("/api/decks/check", _check, MAX_DECK_BYTES, _is_short_text, DeckError.TOO_SLOW),
    RoomRoute("/api/rooms/{code}/deck", _room_deck),
    RoomRoute("/api/rooms/{code}/deck.csv", _download),
)
