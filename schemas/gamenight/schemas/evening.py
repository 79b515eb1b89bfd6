"""An evening on the wire: a run of rounds over any games, won by most rounds won."""

from typing import Annotated, Literal

from msgspec import Meta

from gamenight.schemas.base import BotLevel, PlayerId, Shape, Timestamp

MAX_GOAL = 99


class Goal(Shape, frozen=True):
    """The evening ends after `count` rounds, or as soon as someone has `count` wins."""

    kind: Literal["rounds", "wins"]
    count: Annotated[int, Meta(ge=1, le=MAX_GOAL)]


class Standing(Shape, frozen=True):
    """A row of a table. Equal players share a `place`, and the next is left out: 1, 1, 3.

    Where players have one name, as when one joined after another had left, `namesake` numbers them.
    """

    id: PlayerId
    name: str
    place: int
    rounds: int
    wins: int
    bot: BotLevel | None = None
    namesake: int | None = None


class Award(Shape, frozen=True):
    """`award.KIND` in the catalogue names it, and `award.KIND.why` words its `value` and `of`."""

    kind: str
    names: tuple[str, ...]
    value: float
    of: int | None = None


class Evening(Shape, frozen=True):
    """`began` and `ended` are those of its first and latest round. Until it is `over`, its
    `winners` only lead. `deciding_round` is the last that one of them won.

    `rounds` leaves out those that were called off. Only the history's routes give `awards`.
    """

    number: int
    began: Timestamp
    ended: Timestamp
    rounds: int
    first_round: int
    last_round: int
    standings: tuple[Standing, ...]
    winners: tuple[PlayerId, ...]
    deciding_round: int | None = None
    over: bool = False
    awards: tuple[Award, ...] = ()
