"""What the command line asked of a client."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Launch:
    """None means not given. `url` and `room` are tidy, and an invite link has filled in both."""

    url: str | None = None
    room: str | None = None
    game: str | None = None
    name: str | None = None
    create_key: str | None = None
    deck: Path | None = None
    language: str | None = None
    new: bool = False
    """Start afresh, even where a saved seat would fit."""
    claim: bool = False
    """Ask for the seat of the player called `name`, unless a saved seat opens it."""
    alerts: bool | None = None
