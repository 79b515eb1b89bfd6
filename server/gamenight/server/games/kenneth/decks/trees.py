"""Reading JSON and YAML: parsing both into one kind of tree, and one walk to find its locations."""

import json
import re
from typing import Any, TypeAlias, cast

from gamenight.schemas.decks import MAX_DECK_BYTES, DeckError
from gamenight.schemas.errors import Refusal
from gamenight.schemas.text import printable
from gamenight.server.games.kenneth.decks import cells, headings, labels
from gamenight.server.games.kenneth.decks.draft import Draft, Row
from gamenight.server.games.kenneth.decks.labels import says
from gamenight.server.games.kenneth.decks.lines import Line

Tree: TypeAlias = "str | bool | list[Tree] | Fields | None"
Fields: TypeAlias = tuple[tuple[str, Tree], ...]
"""Objects come as pairs, so that a repeated key is not lost. Numbers come as text."""
Found = Row | list[Row]  # What a node is: one location, or a group of them.

# Neither "[ ] Bank", "{Secret} base" nor TOML's "[[place]]" opens JSON.
_JSON = re.compile(r"""\s*+(\{\s*+(["'“}/]|\w++\s*+:|$)|\[(?!\[\w++]])\s*+(["'“{\[]|]?\s*+$))""")
_CODE = re.compile(
    r"""(?m)^<\?php|[=\w>\]] ?[\[{]\r?$|= *+(?:\[])?\w*+[\[{(]\s*+["'{\[(]|^ *+[\]})]++;"""
    r"""|[\[{] *+\w++ *+[=:] *+["']|\w\((?:\d++, *+)?["'][^"'\n]++["'], *+[\w\[{("']"""
)
"""An opened literal, a closed statement, a field with a bare key, or a call with quoted names."""
_RECORD = re.compile(r"(?m)^ *+(- |(?<= )(?=.+\n.+:$))[a-z]\w*+: .+\n ++[a-z]\w*+:|^[ -]++name: ")
# What people seldom type: an indented key, a collection on one line, quoted names or an anchor.
_YAML = re.compile(r"(?m)^ ++\w.*:|[:-] (\{|\[[^][\n,]*+,|'\d|'[^']*+'\s++- '|&\w+ \[)|^locations:")
# What YAML would take for a comment or for one name: "Guest #2", "Zoo: a, b", or bare lines.
_TYPED = re.compile(r"(?m) #\S|^[^{\n:]*+(?<![\d']): ++[^\s\"'\[{&][^\n,]*+,|:\n ++[^\s-][^\n:]*+$")


def read_tree(text: str, draft: Draft) -> bool:
    """Read the text if it is meant as JSON or YAML."""
    lines = ["" if re.fullmatch(r"\s*+```\w*+\s*+", line) else line for line in text.splitlines()]
    text = "\n".join(lines)
    if _JSON.match(uncommented := re.sub(r"(?m)^[ \t]*+//.*", "", text)):
        tree, comment = _json(uncommented), r"\s*+(//.*)"
    else:  # A typed list is often valid YAML too, so only a record settles it.
        likely = "list" if _TYPED.search(text) else "yaml"
        sure, fair = _RECORD.search(text), _YAML.search(text)
        is_yaml = sure or (fair and draft.choose(likely, "yaml", "list") == "yaml")
        tree, comment = _yaml(text) if is_yaml else None, r"""(?:[^"'#]* )?(#.*)"""
    for number, line in enumerate(lines if tree else (), 1):
        if match := re.match(comment, line):
            draft.skip(number, match[1])
    draft.rows = _flat([_walk(tree, "", "$", draft)])
    headings.settle_groups(draft)
    return tree is not None


def refuse_code(text: str) -> None:
    if code := _CODE.search(text):
        raise Refusal(DeckError.PROGRAM_CODE, line=len(text[: code.start() + 1].splitlines()))


def _json(text: str) -> Tree:
    joined, more = re.subn(r"(?<=})(?=\n++\{)", ",", text)  # JSON Lines has an object to a line.
    text = f"[{joined}]" if more else text
    try:
        return cast(Tree, json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str))
    except json.JSONDecodeError as error:
        is_literal = re.match(r"'|\w++ *+:", text[error.pos :])
        code = DeckError.PROGRAM_CODE if is_literal else DeckError.BAD_JSON
        raise Refusal(code, line=error.lineno, column=error.colno) from None


def _yaml(text: str) -> Tree:
    """The nodes are only composed. No tag builds an object, and `No` and `007` stay text."""
    import yaml

    room = MAX_DECK_BYTES

    def tree(node: Any) -> Tree:
        nonlocal room
        if (room := room - 1 - (len(node.value) if node.id == "scalar" else 0)) < 0:
            raise Refusal(DeckError.TOO_MANY_ALIASES, limit=MAX_DECK_BYTES // 1024)
        if node.id == "scalar":
            return None if not node.style and node.value in ("", "~", "null") else str(node.value)
        if node.id == "sequence":
            return [tree(item) for item in node.value]
        pairs = [(str(tree(key)), tree(value)) for key, value in node.value]
        own = [pair for pair in pairs if pair[0] != "<<"]
        merged = dict(base) if isinstance(base := dict(pairs).get("<<"), tuple) else {}
        return (*own, *((key, merged[key]) for key in sorted(merged.keys() - dict(own).keys())))

    try:
        documents = [*map(tree, yaml.compose_all(text, yaml.BaseLoader))]
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # As for the escape \UFFFFFFFF.
        if _RECORD.search(text) and (mark := getattr(error, "problem_mark", None)):
            refuse_code(text)
            raise Refusal(DeckError.BAD_YAML, line=mark.line + 1, column=mark.column + 1) from None
        return None
    documents = [each for each in documents if isinstance(each, list | tuple)]
    return documents[0] if len(documents) == 1 else documents or None


def _walk(node: Tree, key: str, path: str, draft: Draft, alike: bool = False) -> Found:
    if isinstance(node, tuple):
        return _object(node, key, path, draft, alike)
    if not isinstance(node, list):
        names = _roles([node] if path.endswith("]") else node, draft)
        return Row(key, names) if key else [Row(name) for name in names]
    if node and isinstance(node[0], str) and path.endswith("]") and not key:
        return Row(node[0], _roles(node[1:], draft))
    alike = _are_alike(node)
    parts = [_walk(item, "", f"{path}[{n}]", draft, alike) for n, item in enumerate(node)]
    return _under(key, parts, draft, Line())


def _are_alike(siblings: list[Tree]) -> bool:
    """Whether the objects share a key. Then they are records, with labels in whatever language."""
    keys = [set(dict(node)) for node in siblings if isinstance(node, tuple)]
    return len(keys) > 1 and bool(set.intersection(*keys))


def _object(fields: Fields, key: str, path: str, draft: Draft, alike: bool) -> Found:
    """A wrapper of locations, a location with roles, a name over unlabelled lists, or a map."""
    named, roles, nested = _parts_of(fields, path, alike)
    name = _name(dict(fields)[named], draft) if named else key
    if places := tuple((k, v) for k, v in nested if says(labels.PLACES, k)):
        name, named, nested = "", "", places
    elif roles:
        _keep([named, *dict(roles)], fields, draft)
        row = Row(name, _roles([v for _, v in roles] if roles[1:] else roles[0][1], draft))
        if not name.strip() and (row.roles or not named):
            raise Refusal(DeckError.JSON_SHAPE, path=printable(f"{path}.name"[-80:]))
        return row if name.strip() else []
    elif not (named or (key and alike and nested)) or sum(k.istitle() for k, _ in nested) > 1:
        return _map(fields, key, path, draft)
    _keep([named, *dict(nested)], fields, draft)
    parts = [_walk(v, "", f"{path}.{k[:30]}", draft) for k, v in nested]
    return _under(name, parts, draft, Line(heading=1))  # As doubtful as names under a heading.


def _parts_of(fields: Fields, path: str, alike: bool) -> tuple[str, Fields, Fields]:
    """The key of the name, the fields of roles, and the fields that hold lists or objects."""
    # A text may come with its translations, as in {"en": "Bank", "sv": "Banken"}.
    texts = [k for k, v in fields if isinstance(dict(v).get("en") if type(v) is tuple else v, str)]
    is_flat_file = path == "$" and len(texts) == len(fields) > 1 and "roles" not in texts
    named = "" if is_flat_file else labels.naming(texts)
    rest = {k: v for k, v in fields if k != named and not _is_note(k, v)}
    nested: Fields = tuple((k, v) for k, v in fields if k in rest and isinstance(v, list | tuple))
    roles = [k for k in rest if says(labels.ROLES if named else labels.ONLY_ROLES, k)]
    if alike and not (roles or nested):  # Numbered labels in an unknown language, as "görev1".
        roles = [k for k in rest if k[-1:].isdigit()]
    may_have_roles = roles or len(nested) == 1 or (alike and len(rest) > 1)
    if not named and path.endswith("]") and may_have_roles:  # An item's first text is its name.
        named = next((k for k in texts if k in rest and k not in roles), "")
        nested = nested or tuple((k, v) for k, v in rest.items() if k != named and "," in str(v))
    # In {"Job": [...], "Zoo": [...]} nothing else says that "Job" is a label.
    is_record = named or alike or "roles" in roles or (path != "$" and len(roles) == len(fields))
    return named, tuple((k, v) for k, v in fields if is_record and k in roles), nested


def _map(fields: Fields, key: str, path: str, draft: Draft) -> Found:
    """The keys name locations or groups, or are mere ids."""
    keys, values = [k for k, _ in fields], [v for _, v in fields]
    alike, flat = _are_alike(values), {*map(type, values)} == {str}
    if flat and labels.are_numbered(keys) and " " not in keys[0]:
        return _walk(values, key, f"{path}.", draft)
    # A note differs from what is around it, so {"date": [...], "zoo": [...]} has none.
    usual = str if flat else list | tuple if alike else list
    plain = [(k, v) for k, v in fields if isinstance(v, usual) or not _is_note(k, v)]
    found = [(k, _walk(v, k, f"{path}.{k[:30]}", draft, alike)) for k, v in plain]
    # Groups with roles outrank single locations, and both outrank notes such as {"theme": "dark"}.
    rich = [(k, part) for k, part in found if any(r.below or r.roles[1:] for r in _flat([part]))]
    groups = {k for k, part in rich or found if part and isinstance(part, list)}
    kept = groups or {k for k, part in found if isinstance(part, Row)}
    _keep([*kept], fields if kept else (), draft)
    return _flat([part for k, part in found if k in kept])


def _under(name: str, parts: list[Found], draft: Draft, line: Line) -> Found:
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
    """Whether it is about the file. A note holds no objects."""
    is_deep = isinstance(value, tuple) and any(isinstance(v, tuple) for _, v in value)
    return isinstance(value, bool) or (says(labels.DETAIL, key) and not is_deep)


def _keep(keys: list[str], fields: Fields, draft: Draft) -> None:
    for key in sorted(dict(fields).keys() - {*keys, "builtin"}):
        draft.skip(0, key)


def _flat(parts: list[Found]) -> list[Row]:
    return [row for part in parts for row in (part if isinstance(part, list) else [part])]
