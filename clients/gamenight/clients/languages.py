"""Which languages there are, and which one this user reads."""

import locale
import os
import plistlib
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from gamenight.clients.problems import Problem
from gamenight.clients.state import StateFolder
from gamenight.schemas.errors import Refusal

MESSAGES = Path(__file__).with_name("messages")
ENGLISH = "en"

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


def languages() -> list[str]:
    return sorted(folder.name for folder in MESSAGES.iterdir() if any(folder.glob("*.json")))


def choose_language(asked: str | None = None, folder: StateFolder | None = None) -> str:
    """The language asked for, or else the saved choice, the system's, or English."""
    if asked := asked or os.environ.get("GAMENIGHT_LANGUAGE"):
        if language := _closest(asked):
            return language
        raise Refusal(Problem.NO_SUCH_LANGUAGE, language=asked, languages=", ".join(languages()))
    wishes = ((folder or StateFolder()).preferences().language or "", *_system_languages())
    return next(filter(None, map(_closest, wishes)), ENGLISH)


def language_of(variables: Mapping[str, str]) -> str:
    """The language that someone else's locale variables ask for, or English."""
    return next(filter(None, map(_closest, _named_by(variables))), ENGLISH)


def _closest(tag: str) -> str | None:
    """The catalogue for a tag such as sv, de-AT or pt_BR.UTF-8."""
    parts = re.split("[-_.@]", tag.strip().lower())
    known = {language.lower().replace("_", "-"): language for language in languages()}
    return known.get("-".join(parts[:2])) or known.get(parts[0])


def _named_by(variables: Mapping[str, str]) -> Iterator[str]:
    yield from variables.get("LANGUAGE", "").split(":")
    yield next(filter(None, map(variables.get, _LOCALE_VARIABLES)), "")


def _system_languages() -> Iterator[str]:
    yield from _named_by(os.environ)
    if any(map(os.environ.get, _LOCALE_VARIABLES)):
        return
    if sys.platform == "win32":
        import ctypes

        yield locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        with suppress(OSError, ValueError):
            yield from plistlib.loads(settings.read_bytes()).get("AppleLanguages", ())
