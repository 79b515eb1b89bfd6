"""Which lines of a list stand under which: headings, locations, and roles below a location."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gamenight.server.games.kenneth.decks.lines import Line

# One space is a slip of the thumb.
_LEAST_INDENT = 2
_MAX_DEPTH = 6


@dataclass(eq=False)
class Item:
    """A line of a list, split into its name and the roles on the same line."""

    line: Line
    name: str
    roles: list[str]
    introduces: bool = False
    """Whether it ends with a colon."""
    children: list["Item"] = field(default_factory=list)

    def descendants(self) -> list["Item"]:
        return [item for child in self.children for item in (child, *child.descendants())]


def outline(items: Sequence[Item]) -> list[Item]:
    """The outermost items, with the others as their descendants."""
    tops: list[Item] = []
    path: list[Item] = []
    roles_inline = any(item.roles for item in items)
    for item in items:
        while path and not _holds(path[-1], item, roles_inline=roles_inline):
            path.pop()
        (path[-1].children if path else tops).append(item)
        if not item.roles and len(path) < _MAX_DEPTH:
            path.append(item)
    return tops


def outranks(parent: Item, child: Item) -> bool:
    """Whether more than indentation alone puts `child` under `parent`."""
    bulleted_under_plain = bool(child.line.marker) and not parent.line.marker
    return bool(parent.line.heading) or parent.introduces or bulleted_under_plain


def _holds(parent: Item, child: Item, *, roles_inline: bool) -> bool:
    above, below = parent.line, child.line
    if above.heading or below.heading:
        return 0 < above.heading < (below.heading or above.heading + 1)
    deeper = len(below.indent.expandtabs(4)) - len(above.indent.expandtabs(4))
    if abs(deeper) >= _LEAST_INDENT:
        return deeper > 0
    if below.marker:
        return not above.marker or (_is_numbered(above) and not _is_numbered(below))
    # Among lines such as "Bank: Teller", "Zoo:" is only a location that has no roles yet.
    opens_block = parent.introduces and not roles_inline and not above.marker
    return opens_block and not (child.introduces or below.after_gap)


def _is_numbered(line: Line) -> bool:
    return any(character.isdigit() for character in line.marker)
