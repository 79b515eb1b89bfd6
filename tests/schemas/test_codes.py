"""Room codes as people type and paste them."""

import pytest

from gamenight.schemas.codes import is_code, normalise_code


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
