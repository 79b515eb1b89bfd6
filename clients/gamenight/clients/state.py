"""The user's own state folder, and the preferences kept in it. Only the user can read its files."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

T = TypeVar("T")


class Preferences(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str | None = None
    url: str | None = None
    language: str | None = None
    alerts: bool = True
    login: str | None = None
    """The SSH user name that `name` was chosen under."""


def state_dir() -> Path:
    chosen = os.environ.get("GAMENIGHT_STATE_DIR")
    return Path(chosen) if chosen else platformdirs.user_state_path("gamenight", appauthor=False)


def load(path: Path, kind: type[T]) -> T | None:
    """None if the file is missing or damaged."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return None


def store(path: Path, value: msgspec.Struct) -> None:
    """Replace the file whole or not at all. A temporary file is born with mode 0600."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".tmp", delete=False) as draft:
        draft.write(msgspec.json.encode(value))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


class StateFolder:
    """One person's state: the user's own, unless another `path` is given."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or state_dir()
        self._preferences = self.path / "preferences.json"

    def preferences(self) -> Preferences:
        return load(self._preferences, Preferences) or Preferences()

    def remember(self, **choices: str | bool | None) -> None:
        """Change some preferences. They only save typing, so a failure stops nothing."""
        with suppress(OSError):
            store(self._preferences, msgspec.structs.replace(self.preferences(), **choices))


def preferences() -> Preferences:
    return StateFolder().preferences()


def remember(**choices: str | bool) -> None:
    StateFolder().remember(**choices)
