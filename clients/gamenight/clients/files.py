"""Files that the user names, read and written with a clear error and no surprise."""

from pathlib import Path

from gamenight.clients.problems import Problem
from gamenight.schemas.errors import Refusal


def typed_path(typed: str) -> Path:
    """A path as it is typed or dragged in, perhaps in quotes or starting with a tilde."""
    path = Path(typed.strip().strip("'\""))
    try:
        return path.expanduser()
    except (RuntimeError, ValueError):
        return path


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough to tell that the file is too big."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as failure:
        raise Refusal(Problem.CANNOT_READ, file=str(path), reason=reason(failure)) from failure


def write_new_file(path: Path, content: bytes) -> None:
    """Never replaces a file that is already there."""
    try:
        with path.open("xb") as file:
            file.write(content)
    except (OSError, ValueError) as failure:
        raise Refusal(Problem.CANNOT_WRITE, file=str(path), reason=reason(failure)) from failure


def reason(failure: Exception) -> str:
    return getattr(failure, "strerror", None) or str(failure)
