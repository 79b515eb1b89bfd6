"""Decks on disk: one file, or the folder that an operator offers with `serve --decks`."""

import logging
from pathlib import Path

from gamenight.schemas.decks import MAX_DECK_BYTES, Deck, DeckError, DeckReading
from gamenight.schemas.errors import Refusal
from gamenight.schemas.text import printable
from gamenight.server.games.kenneth.decks.reading import read_deck

_log = logging.getLogger(__name__)

# What editors, office programs and file managers leave beside people's files.
_LITTER = (".*", "~$*", "*~", "#*#", "*.bak", "*.tmp", "[Tt]humbs.db", "[Dd]esktop.ini", "Icon\r")


def read_folder(path: Path) -> tuple[Deck, ...]:
    """Each file in the folder as a deck named after it, in the order of their names."""
    try:
        decks = sorted(f for f in path.iterdir() if f.is_file() and not any(map(f.match, _LITTER)))
    except OSError as error:
        raise _unreadable(path, error) from None
    names = [f.stem if sum(f.stem == other.stem for other in decks) == 1 else f.name for f in decks]
    readings = [read_file(file) for file in decks]
    for file in (file for file, reading in zip(decks, readings, strict=True) if reading.warnings):
        _log.warning("The deck %r has warnings. `gamenight deck check` lists them.", str(file))
    return tuple(Deck(printable(n), r.locations) for n, r in zip(names, readings, strict=True))


def read_file(path: Path, wanted: tuple[str, ...] = ()) -> DeckReading:
    """The deck in a file. A refusal names the file."""
    try:
        with path.open("rb") as file:
            return read_deck(file.read(MAX_DECK_BYTES + 1), wanted)
    except OSError as error:
        raise _unreadable(path, error) from None
    except Refusal as refusal:
        refusal.details["file"] = printable(str(path))
        raise


def _unreadable(path: Path, error: OSError) -> Refusal:
    return Refusal(DeckError.UNREADABLE, file=printable(str(path)), reason=error.strerror or "")
