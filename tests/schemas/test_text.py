"""Players' text stays text."""

import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamenight.schemas.errors import Error, ErrorCode, Refusal
from gamenight.schemas.text import clean_text, printable, text_key
from tests.support.table import refusal_of

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
STEERING = "\x00\x07\x1b\x7f\x9b\u202a\u202e\u2066\u2069\ud800"
AWKWARD = STEERING + " \n\u0301\u200b\u200d\u2028\u2800\u3164\ufe0f"


@pytest.mark.parametrize(
    "text",
    ["Žofie", "李", "نور", "Bob 🐺", FAMILY, SCOTLAND, "می\u200cروم", "<img onerror=x>", "[bold]"],
)
def test_any_script_emoji_or_markup_is_kept_as_it_is(text):
    assert clean_text(text, 24) == printable(text) == text


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("  Sam \t\r\n Lee ", "Sam Lee"),
        ("Sam\u00a0Lee", "Sam Lee"),
        ("\u3164Sam\u2800Lee", "Sam Lee"),
        ("\ufeffS\u200ba\u206em\u200f", "Sam"),
        ("Z\u030cofie", "Žofie"),
    ],
)
def test_text_becomes_one_tidy_line(typed, tidy):
    assert clean_text(typed, 24) == tidy


@pytest.mark.parametrize("character", ["x", "李", "e\u0301", FAMILY, "🇸🇪"])
def test_the_limit_counts_characters_as_people_see_them(character):
    assert clean_text(character * 3, 3)
    too_long = Error(ErrorCode.TEXT_TOO_LONG, details={"limit": 3})
    assert refusal_of(clean_text, character * 4, 3) == too_long
    assert refusal_of(clean_text, character * 1000, 3) == too_long


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "\u200d", "\u3164", "\u2800", "\u0301"])
def test_text_with_nothing_to_see_is_refused(text):
    assert refusal_of(clean_text, text, 24).code == ErrorCode.TEXT_EMPTY


@pytest.mark.parametrize("character", STEERING, ids=ascii)
def test_what_could_steer_a_screen_is_refused_and_never_printed(character):
    assert refusal_of(clean_text, f"a{character}b", 24).code == ErrorCode.TEXT_UNSAFE
    assert printable(f"a{character}b") == "a\N{REPLACEMENT CHARACTER}b"


def test_a_tower_of_accents_is_refused():
    assert refusal_of(clean_text, "x" + "\u0301" * 12, 24).code == ErrorCode.TEXT_UNSAFE


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sam", "sam "),
        ("Sam", "Ｓａｍ"),
        ("Sam", "Sa\u200dm\ufe0f"),
        ("Sam Lee", "Sam\u2800Lee"),
        ("Straße", "STRASSE"),
        ("Zoé", "ZOE\u0301"),
        ("Zoé", "Zoe\u200d\u0301"),
    ],
)
def test_names_that_people_would_mix_up_share_a_key(one, other):
    assert text_key(one) == text_key(other)


@pytest.mark.parametrize(("one", "other"), [("Zoe", "Zoé"), ("Jo Ann", "Joann"), ("🐺", "🦊")])
def test_names_that_look_different_do_not(one, other):
    assert text_key(one) != text_key(other)


@given(st.text(st.characters() | st.sampled_from(AWKWARD), max_size=8))
def test_any_text_is_refused_or_comes_out_printable_with_a_key(text):
    with suppress(Refusal):
        text = clean_text(text, 24)
        assert printable(text) == text
        assert text_key(unicodedata.normalize("NFD", text)) == text_key(text) != ""
