"""All that a deck editor reads and writes on this device. It touches no file but through this."""

from pathlib import Path

from msgspec import Struct

from gamenight.clients import state
from gamenight.clients.decks.draft import Draft
from gamenight.clients.files import read_file, reason, typed_path, write_new_file
from gamenight.clients.problems import Problem
from gamenight.schemas.base import Timestamp
from gamenight.schemas.codes import is_code
from gamenight.schemas.decks import MAX_DECK_BYTES, Location
from gamenight.schemas.errors import Refusal


class KeptDeck(Struct, frozen=True, omit_defaults=True):
    locations: tuple[Location, ...]
    at: Timestamp
    unfinished_in: str | None = None
    """The room whose draft it is, if it was never used."""


class _Used(Struct):
    decks: list[KeptDeck]


class DeckFiles:
    """Each room's draft, the decks that were used, and the files that the host names.

    What is missing or damaged reads as nothing. What cannot be written is a `Refusal`.
    """

    takes_paths = True
    """Whether `open` and `save` can work, and so are worth offering."""

    def __init__(self, folder: state.StateFolder | None = None) -> None:
        self._folder = (folder or state.StateFolder()).path / "decks"

    def draft(self, room: str) -> Draft | None:
        return state.load(self._draft_path(room), Draft)

    def drafts(self) -> list[Draft]:
        found = (state.load(path, Draft) for path in self._folder.glob("draft-*.json"))
        return [draft for draft in found if draft]

    def keep_draft(self, draft: Draft) -> None:
        _store(self._draft_path(draft.room), draft)

    def drop_draft(self, room: str) -> None:
        _store(self._draft_path(room), None)

    def used(self) -> list[KeptDeck]:
        return (state.load(self._folder / "used.json", _Used) or _Used([])).decks

    def keep_used(self, decks: list[KeptDeck]) -> None:
        _store(self._folder / "used.json", _Used(decks))

    def exists(self, typed: str) -> bool:
        try:
            return typed_path(typed).is_file()
        except OSError:
            return False

    def open(self, typed: str) -> bytes:
        return read_file(typed_path(typed), MAX_DECK_BYTES)

    def save(self, typed: str, content: bytes) -> None:
        write_new_file(typed_path(typed), content)

    def _draft_path(self, room: str) -> Path:
        # The code comes from a server, and is about to name a file.
        return self._folder / f"draft-{room if is_code(room) else 'other'}.json"


def _store(path: Path, value: Struct | None) -> None:
    try:
        if value is None:
            path.unlink(missing_ok=True)
        else:
            state.store(path, value)
    except OSError as failure:
        raise Refusal(Problem.CANNOT_WRITE, file=str(path), reason=reason(failure)) from failure
