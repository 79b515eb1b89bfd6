"""One room's draft, between the server that reads lists and the device that keeps them."""

import time
from urllib.parse import urlencode

from gamenight.clients.api import Api
from gamenight.clients.decks.draft import Draft
from gamenight.clients.decks.files import DeckFiles, KeptDeck
from gamenight.clients.words import Words
from gamenight.schemas.base import Timestamp
from gamenight.schemas.deck_csv import deck_csv
from gamenight.schemas.decks import MIN_LOCATIONS, Deck, DeckError, DeckReading, Location
from gamenight.schemas.errors import Refusal

MOST_DRAFTS = 5
MOST_REMEMBERED = 12


class _DeckApi(Api):
    async def read_part(self, source: bytes, wanted: tuple[str, ...] = ()) -> DeckReading:
        """A part of a deck, so one location is enough."""
        query = urlencode({"part": 1, "reading": wanted}, doseq=True)
        return await self._json(f"decks/check?{query}", DeckReading, source)


class Editing:
    def __init__(self, api: Api, room: str, files: DeckFiles, words: Words) -> None:
        self.files = files
        self.words = words
        self.draft = files.draft(room) or Draft(room)
        self.offered: tuple[Deck, ...] = ()
        self._api = _DeckApi(api.url, api.via)

    async def load(self) -> None:
        self.draft.follow((await self._api.room_deck(self.draft.room)).locations)
        self.offered = (await self._api.decks()).decks

    async def add(self, source: bytes, *, alone: bool = False) -> None:
        self.draft.add(await self._api.read_part(source), self.words, source, alone=alone)

    async def switch(self, reading: str) -> None:
        """A text can be in doubt in several ways. Earlier switches stand, unless they clash."""
        if (addition := self.draft.addition) is None:
            return
        try:
            other = await self._api.read_part(
                addition.source, wanted := (reading, *addition.wanted)
            )
        except Refusal:
            if not addition.wanted:
                raise
            other = await self._api.read_part(addition.source, wanted := (reading,))
        if self.draft.addition is addition:
            self.draft.reread(other, self.words, wanted)

    def save_as(self, typed: str) -> None:
        self.files.save(typed, deck_csv(self.chosen()))

    def chosen(self) -> tuple[Location, ...]:
        if not self.draft.locations:  # To the server, none at all would mean the standard deck.
            raise Refusal(DeckError.TOO_FEW, limit=MIN_LOCATIONS, count=0)
        return self.draft.locations

    def keep(self) -> None:
        """Write the draft to the device, unless the room's deck says all that it does."""
        draft = self.draft
        has_notes = any(row.typed or not row.kept for row in draft.rows)
        if draft.changed or draft.typed or draft.addition or has_notes:
            draft.saved_at = _now()
            self.files.keep_draft(draft)
        else:
            self.files.drop_draft(draft.room)

    def note_use(self, locations: tuple[Location, ...]) -> None:
        """Remember the room's new deck. The old one is kept too, unless this only corrects it."""
        old, decks = self.draft.base, self.files.used()
        if self.draft.revises_base and not self._is_offered(locations):
            decks = [deck for deck in decks if deck.locations != old]
        elif old and all(deck.locations != old for deck in decks):
            decks.insert(0, KeptDeck(old, _now()))
        decks = [KeptDeck(locations, _now()), *(d for d in decks if d.locations != locations)]
        self.draft.base, self.draft.is_fresh = locations, False
        own = [deck for deck in decks if not self._is_offered(deck.locations)]
        self.files.keep_used(own[:MOST_REMEMBERED])
        for oldest in sorted(self.files.drafts(), key=lambda draft: -draft.saved_at)[MOST_DRAFTS:]:
            self.files.drop_draft(oldest.room)

    def remembered(self) -> list[KeptDeck]:
        """The decks that this device has used, and other rooms' unused drafts. The latest first."""
        unfinished = [
            KeptDeck(draft.locations, draft.saved_at, draft.room)
            for draft in self.files.drafts()
            if draft.room != self.draft.room and draft.changed and draft.locations
        ]
        return sorted([*self.files.used(), *unfinished], key=lambda deck: -deck.at)

    def forget(self, deck: KeptDeck) -> None:
        if deck.unfinished_in:
            self.files.drop_draft(deck.unfinished_in)
        else:
            self.files.keep_used([other for other in self.files.used() if other != deck])

    def _is_offered(self, locations: tuple[Location, ...]) -> bool:
        return any(deck.locations == locations for deck in self.offered)


def _now() -> Timestamp:
    return round(time.time() * 1000)
