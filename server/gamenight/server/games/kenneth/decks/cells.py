"""Splitting text at separators, except where quotation marks or brackets hold it together."""

import re

QUOTED = r'"(?:[^"]|"")*+"'
CURLY_QUOTED = r"[“„”][^“„”\n]*+[”“]"
_BRACKETED = r"\([^()\n]*+\)|\[[^][\n]*+]"
_THOUSANDS = r"(?<=\d),(?=\d{3}\b)"
_HELD_TOGETHER = re.compile(rf"(?<!\w){QUOTED}|{CURLY_QUOTED}|{_BRACKETED}|{_THOUSANDS}")


def masked(text: str) -> str:
    """The text, as long as before, with only those separators left that could separate."""
    return _HELD_TOGETHER.sub(lambda match: "x" * len(match[0]), text)


def split_roles(text: str) -> list[str]:
    """The roles in a list such as `Cook, "Smith, Jr.", Guest (late, again)`."""
    parts = re.finditer(r"[^,;|\s，；、][^,;|\t\n，；、]*+", masked(text))
    return [unwrapped(text[part.start() : part.end()]) for part in parts]


def unwrapped(text: str) -> str:
    """A name without the quotation marks that keep it in one piece."""
    if re.fullmatch(rf"=?{QUOTED}", text := text.strip()):
        return text.removeprefix("=")[1:-1].replace('""', '"')
    return text[1:-1] if re.fullmatch(CURLY_QUOTED, text) and re.search("[,;:]", text) else text
