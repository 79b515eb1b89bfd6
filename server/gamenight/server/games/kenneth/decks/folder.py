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
        files = sorted(file for file in path.iterdir() if file.is_file())
    except OSError as error:
        raise _unreadable(path, error) from None
    decks = [file for file in files if not any(map(file.match, _LITTER))]
    stems = [file.stem for file in decks]
    names = [file.stem if stems.count(file.stem) == 1 else file.name for file in decks]
    return tuple(_offered(name, file) for name, file in zip(names, decks, strict=True))


def read_file(path: Path) -> DeckReading:
    """The deck in a file. A refusal names the file."""
    try:
        with path.open("rb") as file:
            return read_deck(file.read(MAX_DECK_BYTES + 1))
    except OSError as error:
        raise _unreadable(path, error) from None
    except Refusal as refusal:
        refusal.details["file"] = printable(str(path))
        raise


def _offered(name: str, file: Path) -> Deck:
    reading = read_file(file)
    if reading.warnings:
        _log.warning("The deck %r has warnings. `gamenight deck check` lists them.", str(file))
    return Deck(printable(name), reading.locations)


def _unreadable(path: Path, error: OSError) -> Refusal:
    return Refusal(DeckError.UNREADABLE, file=printable(str(path)), reason=error.strerror or "")
