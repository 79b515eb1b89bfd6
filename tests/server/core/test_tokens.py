"""What follows from a seat token."""

from collections import Counter
from itertools import islice

from gamenight.schemas.codes import CODE_LETTERS, is_code
from gamenight.server.core.tokens import hash_token, room_codes


def test_a_token_is_stored_as_its_sha_256():
    assert hash_token("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_token_gives_the_same_codes_in_every_release():
    assert list(islice(room_codes("abc"), 2)) == ["VDMMX", "NXJTS"]


def test_a_room_whose_code_is_taken_has_others_to_try():
    codes = set(islice(room_codes("abc"), 50))
    assert len(codes) == 50
    assert all(map(is_code, codes))


def test_every_letter_is_about_as_likely_in_every_place():
    codes = [next(room_codes(f"token {number}")) for number in range(2000)]
    for letters in zip(*codes, strict=True):
        counts = Counter(letters)
        assert all(60 < counts[letter] < 140 for letter in CODE_LETTERS)
