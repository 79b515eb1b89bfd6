"""The kinds of thing that the protocol is made of. A game's schema module subclasses these."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from types import ModuleType
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct

PlayerId: TypeAlias = Annotated[int, Meta(ge=1, description="A player's number, never reused.")]
Timestamp: TypeAlias = Annotated[int, Meta(description="Milliseconds since 1970, server time.")]
BotLevel: TypeAlias = Literal["casual", "expert"]


class Shape(Struct, frozen=True, omit_defaults=True):
    """An immutable value. A field that holds its default is left out of the JSON."""


class Tagged(Shape, frozen=True, tag_field="type"):
    """A value whose `type` field says what it is."""


class Command(Tagged, frozen=True):
    """What a player wants done."""

    any_time: ClassVar[bool] = False
    """Whether it stays good for the whole round, rather than only until the next move."""
    outlasts_round: ClassVar[bool] = False
    """Whether it stays good even when a round starts or ends before it arrives."""


class Notice(Tagged, frozen=True):
    """Something that happened, fit for everyone's eyes. Its type is its key in the catalogue."""


class Settings(Tagged, frozen=True, omit_defaults=False):
    """What the host may change about a game. Clients build their forms from the fields."""

    added_later: ClassVar[tuple[str, ...]] = ()
    """The fields that the first release lacked. A client that omits them does not know them."""


class Lobby(Tagged, frozen=True):
    """What a game shows everyone, in and between rounds: its settings and running totals."""

    settings: Settings


class Setup(Tagged, frozen=True):
    """What a round shows everyone, unchanged from its start to its end."""


class Table(Tagged, frozen=True):
    """What a round shows everyone right now."""


class Hand(Tagged, frozen=True):
    """What a round shows one player alone."""


class Summary(Tagged, frozen=True, omit_defaults=False):
    """A finished round for people's scripts, with players by name."""


class Term(Shape, frozen=True):
    """A piece of game content. Built-in content is English, which clients translate."""

    text: str
    builtin: bool = False


def tag_of(value: Tagged | type[Tagged]) -> str:
    """The `type` that a value has in JSON."""
    return str(value.__struct_config__.tag)


def union_of(kind: type[Struct], modules: Iterable[ModuleType]) -> Any:
    """The union of the subclasses of `kind` that `modules` define, for msgspec to decode.

    One that another of them extends is only a base, and is left out. Subclasses that are defined
    anywhere else make no difference.
    """
    members = [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, kind)
        and member.__module__ == module.__name__
    ]
    bases = {base for member in members for base in member.__mro__[1:]}
    return reduce(or_, (member for member in members if member not in bases))
