import plistlib
import re
from pathlib import Path

import pytest

import gamenight.clients
from gamenight.clients import languages, words
from gamenight.clients.languages import choose_language
from gamenight.clients.problems import Problem
from gamenight.clients.state import remember
from gamenight.clients.words import Words
from gamenight.schemas.base import Term
from gamenight.schemas.errors import Error, Refusal
from gamenight.schemas.kenneth import Accuse, KennethSettings, Pause, Role
from gamenight.schemas.room import PlayerJoined
from gamenight.schemas.shut_the_box import BoxResult

AT_TABLE = Words().at_table({1: "Ann", 2: "{name}"}, KennethSettings(alias="Bertil"))


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """A language added with no code, on a system that names none."""
    Words()
    for language in ("en", "pl"):
        (tmp_path / language).mkdir()
        (tmp_path / language / "terms.json").write_text('{"Beach": "Pla\\u017ca"}')
    plural = '{"by": "count", "one": "gracz", "few": "gracze", "other": "graczy"}'
    (tmp_path / "pl/room.json").write_text(f'{{"room.players": {plural}}}')
    for module in (languages, words):
        monkeypatch.setattr(module, "MESSAGES", tmp_path)
    for name in ("GAMENIGHT_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return Words("pl")


def test_plurals_follow_the_languages_own_rules(polish):
    shown = [polish("room.players", count=count) for count in (1, 2, 5, 22)]
    assert shown == ["gracz", "gracze", "graczy", "gracze"]


def test_a_missing_message_falls_back_to_english(polish):
    assert polish("word.yes") == "Yes"


def test_only_built_in_terms_are_translated(polish):
    assert polish.show([Term("Beach", builtin=True), Term("Beach")]) == "Plaża, Beach"
    assert polish.show(Role(Term("Beach", builtin=True), 2)) == "Plaża 2"


def test_figures_use_the_languages_own_marks(polish):
    assert polish.number(0.0976, "0.0%") == "9,8%"


@pytest.mark.usefixtures("polish")
def test_the_flag_beats_the_variable_the_saved_choice_and_the_locale_in_that_order(monkeypatch):
    monkeypatch.setenv("LANG", "fi_FI.UTF-8")
    assert choose_language() == "en"
    monkeypatch.setenv("LC_ALL", "pl_PL.UTF-8")
    assert choose_language() == "pl"
    remember(language="en")
    assert choose_language() == "en"
    monkeypatch.setenv("GAMENIGHT_LANGUAGE", "pl")
    assert choose_language() == "pl"
    assert choose_language("EN-gb") == "en"


@pytest.mark.usefixtures("polish")
def test_macos_gives_its_language_without_a_locale_variable(tmp_path, monkeypatch):
    settings = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    settings.parent.mkdir(parents=True)
    settings.write_bytes(plistlib.dumps({"AppleLanguages": ["fi-FI", "pl-PL"]}))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(languages.sys, "platform", "darwin")
    assert choose_language() == "pl"


def test_an_unknown_language_is_refused():
    with pytest.raises(Refusal, match="no-such-language"):
        choose_language("../en")


def test_a_list_picks_its_plural_and_a_name_is_never_read_as_a_blank():
    assert AT_TABLE.notice(BoxResult("lowest", (1,))) == "Ann wins the round."
    assert AT_TABLE.notice(BoxResult("lowest", (1, 2))) == "Ann and {name} share the win."
    assert Words("sv")("history.won-by", names=["Åsa", "Bo", "Cy"]).endswith("Åsa, Bo och Cy")
    assert "Ann oder Bo" in Words("de")("claim.waiting", approvers=("Ann", "Bo"), name="Cy")


def test_settings_fill_blanks():
    assert AT_TABLE("kenneth.you-are-kenneth") == "You are Bertil"


def test_only_some_commands_need_confirming():
    assert AT_TABLE.confirmation(Accuse(1)).startswith("Accuse Ann?")
    assert AT_TABLE.confirmation(Pause()) is None


@pytest.mark.parametrize("text", ["\x1b[2J", "\u202eevil", "a\nb", "\x9b31m"])
def test_whatever_a_server_sends_cannot_steer_the_terminal(text):
    table = Words().at_table({1: text}, KennethSettings(alias=text))
    shown = [
        table.notice(PlayerJoined(text)),
        table.command(Accuse(1)),
        table.error(Error(text)),
        table.show(Term(text)),
        table.show(text, "game"),
        table("kenneth.you-are-kenneth"),
    ]
    assert all(line.isprintable() and "\N{REPLACEMENT CHARACTER}" in line for line in shown)


def test_every_key_that_the_plain_client_and_the_bots_name_has_words():
    package = Path(gamenight.clients.__file__).parent
    sources = [*package.glob("plain/**/*.py"), *package.glob("bots/**/*.py")]
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    keys = re.findall(r'(?<!f)"([a-z]+\.[a-z.-]+)"', code.replace("gamenight.spell-out", ""))
    keys += [f"plain.about.{word}" for word in re.findall(r'telling\("(\w+)"', code)]
    keys += [f"error.{problem}" for problem in Problem]
    assert len(keys) > 100
    assert [key for key in keys if key not in Words()] == []


def test_a_command_with_a_right_to_left_name_can_be_pasted():
    command = 'gamenight play BCDFG --name "نور" --claim'
    assert Words()("client.seat-waits", command=command).endswith(command)
