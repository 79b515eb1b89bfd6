"""Which languages there are, and which one this user reads."""

import locale
import os
import plistlib
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gamenight.clients.problems import Problem
from gamenight.clients.state import preferences
from gamenight.schemas.errors import Refusal

MESSAGES = Path(__file__).with_name("messages")
ENGLISH = "en"


def languages() -> list[str]:
    return sorted(folder.name for folder in MESSAGES.iterdir() if any(folder.glob("*.json")))


def choose_language(asked: str | None = None) -> str:
    """The language asked for, or else the saved choice, the system's, or English."""
    if asked := asked or os.environ.get("GAMENIGHT_LANGUAGE"):
        if language := _closest(asked):
            return language
        raise Refusal(Problem.NO_SUCH_LANGUAGE, language=asked, languages=", ".join(languages()))
    wishes = (preferences().language or "", *_system_languages())
    return next(filter(None, map(_closest, wishes)), ENGLISH)


def _closest(tag: str) -> str | None:
    """The catalogue for a tag such as sv, de-AT or pt_BR.UTF-8."""
    parts = re.split("[-_.@]", tag.strip().lower())
    known = {language.lower().replace("_", "-"): language for language in languages()}
    return known.get("-".join(parts[:2])) or known.get(parts[0])


def _system_languages() -> Iterator[str]:
    yield from os.environ.get("LANGUAGE", "").split(":")
    if tag := next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None):
        yield tag
    elif sys.platform == "win32":
        import ctypes

        yield locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        with suppress(OSError, ValueError):
            yield from plistlib.loads(settings.read_bytes()).get("AppleLanguages", ())
