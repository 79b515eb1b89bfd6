import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gamenight.cli import main
from tests.support.server import GAMENIGHT


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *flags, charset="utf-8"):
        if text is not None:
            (tmp_path / "ours.txt").write_text(text, "utf-8")
        return CliRunner(charset).invoke(main, ["deck", "check", "ours.txt", *flags])

    return run


def test_json_always_has_roles_and_warnings_stay_out_of_it(check):
    result = check("# Ours\n- Café: Cook\n- Zoo", "--json")
    locations = [{"name": "Café", "roles": ["Cook"]}, {"name": "Zoo", "roles": []}]
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"locations": locations})
    assert result.stderr == "Line 1: Skipped “Ours”, which looks like a heading or a note.\n"


def test_what_was_understood_is_shown_even_in_a_narrow_encoding(check):
    result = check("Café;Cook;Cat\n海", charset="cp1252")
    assert result.stdout == "Café: Cook, Cat\n\\u6d77\n\nUnderstood 2 locations.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no C locale")
def test_an_ascii_locale_still_gets_every_letter(tmp_path):
    (tmp_path / "ours.txt").write_text("Café\nZoo", "utf-8")
    command = [*GAMENIGHT, "deck", "check", tmp_path / "ours.txt"]
    shown = subprocess.check_output(command, env=os.environ | {"LC_ALL": "C"})
    assert shown.startswith("Café".encode())


def test_a_refusal_names_the_file_the_line_and_the_limit(check):
    result = check("Zoo\n" + "x" * 61)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: ours.txt: Line 2: ")
    assert "60 characters" in result.stderr


def test_a_missing_file_is_one_line(check):
    result = check(None)
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: ours.txt: It cannot be opened")
    assert result.stderr.count("\n") == 1


def test_another_reading_is_named_with_its_flag_and_can_be_had(check):
    text = "Mill - Cat\nInn - Cook"
    assert check(text).stderr.endswith("\nKeep the names whole: --reading whole\n")
    assert check(text, "--reading", "whole").stdout.startswith(text)
