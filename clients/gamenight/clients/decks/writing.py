"""A draft as text: one row's roles on a line, and the whole of it as a CSV file."""

import re
from collections.abc import Iterable, Sequence

from gamenight.schemas.decks import MAX_DECK_NAME, MAX_ROLES, DeckError, Location
from gamenight.schemas.errors import Refusal
from gamenight.schemas.text import clean_text, text_key

_ROLE = re.compile(r'\s*["“„]((?:[^"]|"")*?)["”“]\s*(?=[,，、،]|$)|([^,，、،]+)')
_NEEDS_QUOTES = re.compile(r'^["“„]|[,，、،]')
# What a spreadsheet would take for a formula, a number or a date. The reader drops the apostrophe.
_NEEDS_GUARD = re.compile(r"""(?:^|(?<=;))(?=['" ]*[-=+@－＝＋＠])|^(?='*[0-9][-0-9.,:/%eE ]*$)""")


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


def draft_csv(locations: Sequence[Location]) -> bytes:
    """The same file as the server makes of a room's deck, but with no need of the server."""
    most_roles = max((len(location.roles) for location in locations), default=0)
    lines = ["Location" + "".join(f",Role {n + 1}" for n in range(most_roles or 1))]
    for location in locations:
        name, *roles = (_NEEDS_GUARD.sub("'", text) for text in (location.name, *location.roles))
        cells = (_quoted(role) if re.search('[,;"]', role) else role for role in roles)
        lines.append(",".join([_quoted(name), *cells]))
    return "\r\n".join([*lines, ""]).encode("utf-8-sig")


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))
