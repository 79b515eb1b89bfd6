"""Wording, from the catalogue that every client shares. Whatever fills a blank is made printable.

A message is a string with `{blanks}`, or `{"by": PARAM, CASE: message, ...}`, where a number picks
its plural category, a list that of its length, and anything else itself. A blank such as
`{command:paste}` is not `fenced`, since the mark would be copied along unseen. A list has commas
between its items, or is joined as the language does it in `{players:name}`, `{names:and}` and
`{names:or}`.
"""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

import msgspec
import regex
from msgspec.structs import asdict, astuple

from gamenight.clients.languages import ENGLISH, MESSAGES
from gamenight.schemas.base import Command, Notice, PlayerId, Settings, Term, Timestamp, tag_of
from gamenight.schemas.errors import Error, Refusal
from gamenight.schemas.text import printable

if TYPE_CHECKING:
    from babel import Locale

    from gamenight.schemas.replay import Replay

Message: TypeAlias = "str | dict[str, Message]"

_BLANK = re.compile(r"\{(\w+)(?::(\w+))?\}")
_STANDARD_TERMS, _MORE_TERMS = "terms.json", "more-terms.json"
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_FENCE = "\N{LEFT-TO-RIGHT MARK}"
_LIST_STYLES: dict[str, Literal["standard", "or"]] = {
    "name": "standard",
    "and": "standard",
    "or": "or",
}


class Words:
    """One language. With `names` and `settings` it speaks of one table; see `at_table`."""

    def __init__(
        self,
        language: str = ENGLISH,
        names: Mapping[PlayerId, str] | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.language = language
        self._messages = catalogue(language)
        self._names = {} if names is None else names
        self._defaults = asdict(settings) if settings else {}

    def at_table(self, names: Mapping[PlayerId, str], settings: Settings | None) -> "Words":
        """The same language, naming these players, and with the settings' fields for blanks."""
        return Words(self.language, names, settings)

    def in_replay(self, replay: "Replay") -> "Words":
        names = {player.id: player.name for player in replay.players}
        return self.at_table(names, getattr(replay.setup, "settings", None))

    def __contains__(self, key: str) -> bool:
        return key in self._messages

    def __call__(self, key: str, /, **params: object) -> str:
        """The message, or the key itself if there is none."""
        params = self._defaults | params
        message = self._messages.get(key, printable(key))
        while isinstance(message, dict):
            case = self._case(params.get(str(message["by"])))
            message = message.get(case if case != "by" else "other") or message.get("other", "")

        def filled(blank: re.Match[str]) -> str:
            shown = self.show(params.get(blank[1]), blank[2])
            return shown if blank[2] == "paste" else fenced(shown)

        return _BLANK.sub(filled, message)

    def notice(self, notice: Notice) -> str | None:
        return self._optional(f"notice.{tag_of(notice)}", asdict(notice))

    def command(self, command: Command) -> str:
        return self._optional(f"command.{tag_of(command)}", asdict(command)) or tag_of(command)

    def confirmation(self, command: Command, **shown: object) -> str | None:
        """The question to ask first, if the command needs one. `shown` replaces its fields."""
        return self._optional(f"confirm.{tag_of(command)}", asdict(command) | shown)

    def error(self, error: Error | Refusal) -> str:
        sentence = self._optional(f"error.{error.code}", error.details)
        sentence = sentence or self("error.unknown", code=error.code)
        if error.code.startswith("deck."):
            for place, key in (("line", "deck.at-line"), ("file", "deck.in-file")):
                if place in error.details:
                    sentence = self(key, **error.details, message=sentence)
        return sentence

    def name(self, player: PlayerId) -> str:
        return fenced(printable(self._names.get(player, f"#{player}")))

    def show(self, value: object, style: str | None = None) -> str:
        """A value as a blank shows it."""
        match value:
            case None:
                return ""
            case tuple() | list():
                return self._listed([fenced(self.show(item, style)) for item in value], style)
            case int() if style == "name":
                return self.name(value)
            case str() if style == "game" and f"game.{value}" in self:
                return self(f"game.{value}")
            case bool():
                return self("word.on" if value else "word.off")
            case Term(text, builtin):
                return printable(terms(self.language).get(text, text) if builtin else text)
            case msgspec.Struct():
                return " ".join(filter(None, map(self.show, astuple(value))))
            case _:
                return printable(str(value))

    def number(self, value: float, pattern: str = "0.0") -> str:
        """A figure by a CLDR pattern, such as "0.0%" or "+0.0;-0.0", with this language's marks."""
        from babel.numbers import format_decimal

        if not abs(value) < 1e15:  # Beyond the precision that babel works in.
            return f"{value:.3g}"
        return format_decimal(value, pattern, _locale(self.language))

    def figure(self, value: float, *, signed: bool = False) -> str:
        """To one decimal at most. A `signed` figure shows which side of 0 it is on."""
        value = round(value, 1) or 0  # Or a small loss would be shown as -0.
        return self.number(value, "+#,##0.#;-#,##0.#" if signed and value else "#,##0.#")

    def date(self, at: Timestamp, length: Literal["medium", "long", "full"] = "medium") -> str:
        """The day that it was, by this device's clock."""
        from babel.dates import format_date

        return format_date(_local_time(at), length, _locale(self.language))

    def time_of_day(self, at: Timestamp) -> str:
        from babel.dates import format_time

        return format_time(_local_time(at), "short", locale=_locale(self.language))

    def _listed(self, items: list[str], style: str | None) -> str:
        if style not in _LIST_STYLES or len(items) < 2:
            return ", ".join(items)
        from babel.lists import format_list

        return format_list(items, _LIST_STYLES[style], _locale(self.language))

    def _optional(self, key: str, params: Mapping[str, object]) -> str | None:
        return (self(key, **params) or None) if key in self else None

    def _case(self, value: object) -> str:
        match value:
            case bool():
                return str(value).lower()
            case int() | float():
                return str(_locale(self.language).plural_form(value))
            case tuple() | list():
                return self._case(len(value))
            case _:
                return str(value)


def fenced(text: str) -> str:
    """Text that cannot pull the words after it out of order, even if it runs right to left.

    The browser uses Unicode's isolates for this. Here `printable` would replace them, so it is a
    left-to-right mark. Text that has one has been through here: the server removes players' own.
    """
    needs_fence = not text.isascii() and _FENCE not in text and _RIGHT_TO_LEFT.search(text)
    return text + _FENCE if needs_fence else text


@cache
def catalogue(language: str) -> dict[str, Message]:
    """A language's messages, with English for any that it lacks."""
    messages = {} if language == ENGLISH else dict(catalogue(ENGLISH))
    for path in sorted((MESSAGES / language).glob("*.json")):
        if path.name not in (_STANDARD_TERMS, _MORE_TERMS):
            messages |= msgspec.json.decode(path.read_bytes())
    return messages


@cache
def terms(language: str) -> dict[str, str]:
    """A language's words for built-in content, by the English."""
    return standard_terms(language) | _read_terms(MESSAGES / language / _MORE_TERMS)


def standard_terms(language: str) -> dict[str, str]:
    """Those of the standard deck, which are all that most tables need."""
    return _read_terms(MESSAGES / language / _STANDARD_TERMS)


def _read_terms(path: Path) -> dict[str, str]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, str]) if path.exists() else {}


@cache
def _locale(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale(ENGLISH)


def _local_time(at: Timestamp) -> datetime:
    try:
        return datetime.fromtimestamp(at / 1000)
    except (OverflowError, OSError, ValueError):  # An edited export can hold any number.
        return datetime.max if at > 0 else datetime.min
