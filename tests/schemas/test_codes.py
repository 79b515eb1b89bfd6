"""Room codes as people type and paste them."""

import pytest

from gamenight.schemas.codes import is_avoided, is_code, normalise_code


@pytest.mark.parametrize(
    "typed",
    [
        "BCDFG",
        " bcdfg ",
        "bcd fg\n",
        "http://192.168.1.5:8080/BCDFG",
        "https://example.org/games/bcdfg/",
        "example.org/BCDFG?from=chat/app#seat/1",
        " https://example.org/BCDFG#replay/2 ",
    ],
)
def test_a_code_is_found_in_any_case_among_spaces_and_in_an_invite_link(typed):
    assert normalise_code(typed) == "BCDFG"


def test_a_code_is_five_capital_consonants():
    assert is_code("BCDFG")
    assert not any(map(is_code, ["", "BCDF", "BCDFGH", "bcdfg", "BCDFO", "BCDF1", "../.."]))


def test_a_code_with_a_slur_or_a_hate_symbol_anywhere_is_avoided_but_still_a_code():
    for code in "KKKBC", "BKKKC", "BCKKK", "BNGRB", "FGTBC", "BCDSS", "HHBCD":
        assert (is_avoided(code), is_code(code)) == (True, True)
    assert not any(map(is_avoided, ["BCDFG", "HJKLM", "KKBKK"]))
