"""Reading JSON: `{"locations": [{"name": ..., "roles": [...]}]}` and its plainer cousins."""

import json
import re
from collections.abc import Sequence

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks import labels
from gamenight.server.games.kenneth.decks.cells import split_roles
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.limits import check_count, excerpt

# Neither "[ ] Bank" nor "{Secret} base" opens JSON.
_OPENING = re.compile(r"""\s*+(?:\{\s*+(?:["'“}/]|\w++\s*+:|$)|\[\s*+(?:["'“{\[]|\]?\s*+$))""")
_FENCE = re.compile(r"\s*+```\w*+\s*+")
_COMMENT = re.compile(r"\s*+//")


def read_json(text: str) -> Draft | None:
    """The deck, or None if the text is not meant as JSON."""
    draft = Draft()
    lines = ["" if _FENCE.fullmatch(line) else line for line in text.splitlines()]
    comments = {number: line for number, line in enumerate(lines, 1) if _COMMENT.match(line)}
    text = "\n".join("" if number in comments else line for number, line in enumerate(lines, 1))
    if not _OPENING.match(text):
        return None
    deck = _parsed(text)
    for number, comment in comments.items():
        draft.skip(number, comment)
    _read_deck(deck, draft)
    return draft


def _parsed(text: str) -> object:
    """Objects come as tuples of pairs, so that a repeated key is not lost, and numbers as text."""
    try:
        return json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise Refusal(DeckError.BAD_JSON, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise _wrong_shape("$") from None


def _read_deck(deck: object, draft: Draft) -> None:
    if isinstance(deck, tuple) and (key := _key_of_locations(deck)):
        for other, _ in deck:
            if other != key:
                draft.skip(None, other)
        for locations in (value for other, value in deck if other == key):
            _read_locations(locations, f"$.{excerpt(key)}", draft)
    else:
        _read_locations(deck, "$", draft)


def _key_of_locations(pairs: Sequence[tuple[str, object]]) -> str | None:
    keys = (key for key, value in pairs if isinstance(value, list | tuple))
    return next((key for key in keys if labels.names_location(key)), None)


def _read_locations(locations: object, path: str, draft: Draft) -> None:
    if isinstance(locations, list):
        check_count(len(locations))
        for index, location in enumerate(locations):
            draft.rows.append(_row(location, f"{path}[{index}]", draft))
    elif isinstance(locations, tuple) and not any(key == "roles" for key, _ in locations):
        for name, roles in locations:
            draft.rows.append(Row(None, name, _roles(roles, f"{path}.{excerpt(name)}")))
    else:
        raise _wrong_shape(path)


def _row(location: object, path: str, draft: Draft) -> Row:
    match location:
        case str():
            return Row(None, location)
        case list([str(name), *roles]):
            return Row(None, name, _roles(roles, path))
        case tuple():
            return _row_from_fields(location, path, draft)
        case _:
            raise _wrong_shape(path)


def _row_from_fields(fields: Sequence[tuple[str, object]], path: str, draft: Draft) -> Row:
    names, roles = [], []
    for key, value in fields:
        if labels.names_name(key) or key == "title":
            names.append(value)
        elif labels.names_roles(key):
            roles += _roles(value, f"{path}.{excerpt(key)}")
        elif key != "builtin":
            draft.skip(None, key)
    match names:
        case [str(name)] if name.strip():
            return Row(None, name, roles)
        case _:
            raise _wrong_shape(f"{path}.name")


def _roles(roles: object, path: str) -> list[str]:
    match roles:
        case None:
            return []
        case str():
            return split_roles(roles)
        case tuple([("roles", list(inner))]):
            return _roles(inner, path)
        case list() if all(role is None or isinstance(role, str) for role in roles):
            return [role for role in roles if role and role.strip()]
        case _:
            raise _wrong_shape(path)


def _wrong_shape(path: str) -> Refusal:
    return Refusal(DeckError.JSON_SHAPE, path=path)
