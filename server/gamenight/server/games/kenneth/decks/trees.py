"""Finding the locations in a tree of JSON or YAML, at whatever depth, in one walk."""

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal
from gamenight.schemas.text import printable
from gamenight.server.games.kenneth.decks import cells, labels
from gamenight.server.games.kenneth.decks.draft import NO_LINE, Draft, Row
from gamenight.server.games.kenneth.decks.labels import says
from gamenight.server.games.kenneth.decks.lines import Line
from gamenight.server.games.kenneth.decks.syntax import Fields, Tree

Found = Row | list[Row]
"""What a node is: one location, or a group of them."""
_AS_HEADING = Line(0, "", "", heading=1)  # A name over an unlabelled list is as doubtful as one.


def tree_rows(node: Tree, draft: Draft) -> list[Row]:
    return _flat([_walk(node, "", "$", draft)])


def _walk(node: Tree, key: str, path: str, draft: Draft) -> Found:
    if isinstance(node, tuple):
        return _object(node, key, path, draft)
    if not isinstance(node, list):
        return Row(key, _roles(node, draft)) if key else [Row(n) for n in _roles([node], draft)]
    if node and isinstance(node[0], str) and path.endswith("]") and not key:
        return Row(node[0], _roles(node[1:], draft))
    return _under(key, [_walk(v, "", f"{path}[{n}]", draft) for n, v in enumerate(node)], draft)


def _object(fields: Fields, key: str, path: str, draft: Draft) -> Found:
    """Labels say most. Failing those, the keys name locations or groups, or are mere ids."""
    plain = [(k, v) for k, v in fields if not _is_note(k, v)]
    texts = [k for k, v in fields if isinstance(dict(v).get("en") if type(v) is tuple else v, str)]
    named = labels.naming(texts)
    nested = [(k, v) for k, v in plain if isinstance(v, list | tuple) and k != named]
    roles = [(k, v) for k, v in fields if says(labels.ROLES if named else labels.ONLY_ROLES, k)]
    if not named and path.endswith("]") and (roles or len(nested) == 1):
        named = next((k for k, v in plain if isinstance(v, str) and (k, v) not in roles), "")
    name = _name(dict(fields)[named], draft) if named else key
    if places := [(k, v) for k, v in nested if says(labels.LOCATION, k)]:
        name, named, nested = "", "", places
    elif roles and (named or path != "$" or "roles" in dict(roles)):
        _keep([named, *dict(roles)], fields, draft)
        row = Row(name, _roles([v for _, v in roles] if roles[1:] else roles[0][1], draft))
        if not name.strip() and (row.roles or not named):
            raise Refusal(DeckError.JSON_SHAPE, path=printable(f"{path}.name"[-80:]))
        return row if name.strip() else []
    if places or (named and sum(k.istitle() for k, _ in nested) < 2):
        _keep([named, *dict(nested)], fields, draft)
        parts = [_walk(v, "", f"{path}.{k[:30]}", draft) for k, v in nested]
        return _under(name, parts, draft, _AS_HEADING)
    if not nested and labels.are_numbered([k for k, _ in plain]) and " " not in plain[0][0]:
        return _walk([text for _, text in plain], key, f"{path}.", draft)
    found = [(k, _walk(v, k, f"{path}.{k[:30]}", draft)) for k, v in plain if k != named]
    # Groups with roles outrank single locations, and both outrank notes such as {"theme": "dark"}.
    rich = [(k, part) for k, part in found if any(r.below or r.roles[1:] for r in _flat([part]))]
    groups = {k for k, part in rich or found if part and isinstance(part, list)}
    kept = groups or {k for k, part in found if isinstance(part, Row)}
    _keep([*kept], fields if kept else (), draft)
    return _flat([part for k, part in found if k in kept])


def _under(name: str, parts: list[Found], draft: Draft, line: Line = NO_LINE) -> Found:
    rows = _flat(parts)
    if name and any(row.roles or row.below for row in rows):
        draft.skip(0, name)
        return rows
    return Row(name, [], line, rows) if name else rows


def _roles(node: Tree, draft: Draft) -> list[str]:
    if isinstance(node, tuple):  # {"1": "Cook"}, or {"Cook": "what a cook does"}
        are_ids = all(k[-1:].isdigit() or k.islower() for k, _ in node)
        node = [v if are_ids else k for k, v in node]
    if not isinstance(node, list):
        return cells.split_roles(node) if isinstance(node, str) else []
    names = (_roles(v, draft) if isinstance(v, list) else [_name(v, draft)] for v in node)
    return [name for some in names for name in some if name.strip()]


def _name(node: Tree, draft: Draft) -> str:
    """A text, or the field of an object that is likeliest to name it."""
    if not isinstance(node, tuple) or not node:
        return node if isinstance(node, str) else ""
    keys = sorted(dict(node), key=lambda k: (not says(labels.ROLES, k), says(labels.DETAIL, k)))
    key = labels.naming(keys) or ("en" if "en" in keys else keys[0])
    _keep([key], node, draft)
    is_label = len(keys) > 1 or key.islower() or labels.naming(keys) or says(labels.ROLES, key)
    return _name(dict(node)[key], draft) if is_label else key


def _is_note(key: str, value: Tree) -> bool:
    """Whether it is about the file. A note is flat, and "Source": [...] is rather a location."""
    is_deep = isinstance(value, tuple) and any(isinstance(v, tuple) for _, v in value)
    is_location = is_deep or (key.istitle() and isinstance(value, list))
    return isinstance(value, bool) or (says(labels.DETAIL, key) and not is_location)


def _keep(keys: list[str], fields: Fields, draft: Draft) -> None:
    for key in sorted(dict(fields).keys() - {*keys, "builtin"}):
        draft.skip(0, key)


def _flat(parts: list[Found]) -> list[Row]:
    return [row for part in parts for row in (part if isinstance(part, list) else [part])]
