"""Parsing JSON and YAML into one kind of tree, and telling both from program code and lists."""

import json
import re
from typing import Any, TypeAlias, cast

from gamenight.schemas.decks import MAX_DECK_BYTES, DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.draft import Draft

Tree: TypeAlias = "str | bool | list[Tree] | Fields | None"
Fields: TypeAlias = tuple[tuple[str, Tree], ...]
"""Objects come as pairs, so that a repeated key is not lost. Numbers come as text."""

# Neither "[ ] Bank" nor "{Secret} base" opens JSON.
_JSON = re.compile(r"""\s*+(?:\{\s*+(?:["'“}/]|\w++\s*+:|$)|\[\s*+(?:["'“{\[]|\]?\s*+$))""")
_CODE = re.compile(
    r"""(?m)^<\?php|[=\w>\]] ?[\[{]\r?$|= *+(?:\[])?\w*+[\[{(]\s*+["'{\[(]|^ *+[\]})]++;"""
    r"""|[\[{] *+\w++ *+[=:] *+["']|\w\((?:\d++, *+)?["'][^"'\n]++["'], *+[\w\[{("']"""
)
"""An opened literal, a closed statement, a field with a bare key, or a call with quoted names."""
_SURE_YAML = re.compile(r"(?m)^ *+- ++(?:name|title|id): |^ ++(?:name|title): |^%YAML")
# A typed list is often valid YAML too, so it takes something that people do not type.
_LIKELY_YAML = re.compile(
    r"(?mi)^[ -]++(?:name|location):|^ ++(?:r[oô]les?\d*+|'?\d++'?):|: ++(?:[\[{]|&\w)|\A---\n.*:"
    r"|^ *+- ++(?:'.*'$|\{|\[[^]\n]*,)|^\w++: .++\n++(?-i:locations):|^[\w ]++:\n ++[\w ]++:\n"
)


def parsed(text: str, draft: Draft) -> Tree:
    """The text's tree, or None if it is not meant as JSON or YAML."""
    lines = ["" if re.fullmatch(r"\s*+```\w*+\s*+", line) else line for line in text.splitlines()]
    text = "\n".join(lines)
    if _JSON.match(uncommented := re.sub(r"(?m)^[ \t]*+//.*", "", text)):
        tree, comment = _json(uncommented), r"\s*+(//.*)"
    else:
        is_yaml = _SURE_YAML.search(text) or _LIKELY_YAML.search(text)
        tree, comment = _yaml(text) if is_yaml else None, r"""(?:[^"'#]* )?(#.*)"""
    for number, line in enumerate(lines if tree else (), 1):
        if match := re.match(comment, line):
            draft.skip(number, match[1])
    return tree


def refuse_code(text: str) -> None:
    if code := _CODE.search(text):
        raise Refusal(DeckError.PROGRAM_CODE, line=len(text[: code.start() + 1].splitlines()))


def _json(text: str) -> Tree:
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
    except yaml.YAMLError as error:
        refuse_code(text)
        if _SURE_YAML.search(text) and (mark := getattr(error, "problem_mark", None)):
            raise Refusal(DeckError.BAD_YAML, line=mark.line + 1, column=mark.column + 1) from None
        return None
    documents = [each for each in documents if isinstance(each, list | tuple)]
    return documents[0] if len(documents) == 1 else documents or None
