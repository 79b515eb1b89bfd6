"""What the door's operator can set."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class DoorSettings:
    url: str
    data_dir: Path
    guests: int = 40
    guests_per_address: int = 20
    """A full table may share one address."""
    idle_minutes: float = 60
    identities: int = 1000
