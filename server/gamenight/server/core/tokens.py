"""What follows from a seat token. The token itself is never stored."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from gamenight.schemas.codes import CODE_LENGTH, CODE_LETTERS


def hash_token(token: str) -> str:
    # A token is 128 random bits or more, so it needs no salt and no slow hash.
    return sha256(token.encode()).hexdigest()


def room_codes(token: str) -> Iterator[str]:
    """The codes to try for a new room. A repeated `create` finds its room by trying them again.

    Codes that are now avoided stay among them, since an earlier release may have used one.
    """
    for attempt in count():
        number = int.from_bytes(sha256(f"room {attempt} {token}".encode()).digest())
        base = len(CODE_LETTERS)
        yield "".join(CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))
