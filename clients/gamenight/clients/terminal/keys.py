"""Keys. A page lists those that work now, and the same list draws the bar and answers presses."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias, TypeVar

from textual.content import Content
from textual.events import Key as KeyPress

from gamenight.clients.terminal.drawing import ACCENT, Block, clickable, flow, row, text
from gamenight.clients.words import Words

T = TypeVar("T")
Reaction: TypeAlias = Callable[[], object]


@dataclass(frozen=True)
class Key:
    """One or more keys under one label. Without a label, only the mouse knows of it."""

    reactions: Mapping[str, Reaction]
    label: str = ""
    shown: str | None = None
    weighty: bool = False
    """Whether stray typing must be kept away from it."""


def key(names: str, label: str, reaction: Reaction, *, weighty: bool = False) -> Key:
    """Keys that all do the same. The first of `names` is the one shown."""
    return Key(dict.fromkeys(names.split(), reaction), label, weighty=weighty)


def steps(do: Callable[[T], object], amounts: Mapping[str, T]) -> dict[str, Reaction]:
    """Keys that each do the same thing to a value of their own."""
    return {name: partial(do, amount) for name, amount in amounts.items()}


def name_of(press: KeyPress) -> str:
    """What a page calls the key: its character, whatever Caps Lock says, or else its name."""
    if press.is_printable and press.character and press.key != "space":
        return press.character.lower()
    return press.key


def reaction_to(name: str, keys: Iterable[Key]) -> Reaction | None:
    return next((each.reactions[name] for each in keys if name in each.reactions), None)


def draw_keys(keys: Iterable[Key], words: Words, width: int) -> Block:
    """Every labelled key, on as many lines as that takes."""
    return flow((_hint(each, words) for each in keys if each.label and each.reactions), width)


def _hint(hinted: Key, words: Words) -> Content:
    name = next(iter(hinted.reactions))
    cap = words(f"terminal.key.{name}") if f"terminal.key.{name}" in words else name
    return clickable(row(text(hinted.shown or cap, ACCENT), text(hinted.label)), name)
