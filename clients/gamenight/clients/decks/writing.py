"""A location's roles on one line, as the host reads and types them."""

import re
from collections.abc import Iterable

from gamenight.schemas.decks import MAX_DECK_NAME, MAX_ROLES, DeckError
from gamenight.schemas.errors import Refusal
from gamenight.schemas.text import clean_text, text_key

_ROLE = re.compile(r'\s*["“„]((?:[^"]|"")*?)["”“]\s*(?=[,，、،]|$)|([^,，、،]+)')
_NEEDS_QUOTES = re.compile(r'^["“„]|[,，、،]')


def roles_line(roles: Iterable[str]) -> str:
    return ", ".join(_quoted(role) if _NEEDS_QUOTES.search(role) else role for role in roles)


def typed_roles(line: str, location: str) -> tuple[str, ...]:
    """Commas part the roles, except inside quotation marks. A repeated role is kept once."""
    roles: dict[str, str] = {}
    for quoted, bare in _ROLE.findall(line):
        if role := (quoted.replace('""', '"') or bare).strip():
            roles.setdefault(text_key(role), clean_text(role, MAX_DECK_NAME))
    if len(roles) > MAX_ROLES:
        raise Refusal(DeckError.TOO_MANY_ROLES, name=location, limit=MAX_ROLES)
    return tuple(roles.values())


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))
