import json

import pytest
from click.testing import CliRunner

from gamenight.cli import main
from gamenight.clients.seats import new_seat
from tests.support.server import free_port


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture(scope="module")
def link(shared_server):
    """A room where bots have played two rounds of Shut the Box and then one of Kenneth."""
    played = run(
        "bots", "--url", shared_server.url, "--rounds", "2", "--set", "levers=10", "--json"
    )
    outcome = json.loads(played.stdout)
    assert outcome["rounds"] == 2
    link = f"{shared_server.url}/{outcome['room'].lower()}"
    assert "played 1 round" in run("bots", "--room", link, "--game", "kenneth").stdout
    return link


@pytest.fixture
def file(link, tmp_path):
    (tmp_path / "night.jsonl").write_bytes(run("export", link).stdout_bytes)
    return str(tmp_path / "night.jsonl")


def test_json_gives_each_rounds_summary_with_players_by_name(link):
    box, second, kenneth = json.loads(run("replay", link, "--json").stdout)["rounds"]
    assert [(r["game"], r["number"]) for r in (box, second, kenneth)] == [
        ("shut-the-box", 1),
        ("shut-the-box", 2),
        ("kenneth", 3),
    ]
    assert (box["players"], box["levers"]) == (["Bot 1", "Bot 2", "Bot 3"], 10)
    for turn in box["turns"]:
        assert turn["score"] == 55 - sum(sum(move["closed"]) for move in turn["moves"])
    assert set(box["winners"]) <= set(box["players"])
    assert {kenneth["kenneth"], *kenneth["roles"]} == set(kenneth["players"])
    assert ("guess" in kenneth) == (kenneth["ending"] == "guessed")


@pytest.mark.parametrize("options", [[], ["--json"], ["--round", "2"], ["--as", "bot 2"]])
def test_a_file_tells_the_same_as_its_room(link, file, options):
    told = run("replay", file, *options)
    assert (told.exit_code, told.stdout) == (0, run("replay", link, *options).stdout)


def test_a_round_is_told_move_by_move(file):
    (summary,) = json.loads(run("replay", file, "--round", "1", "--json").stdout)["rounds"]
    told = run("replay", file, "--round", "1").stdout.splitlines()
    assert [line for line in told if " rolled " in line] == [
        f"{turn['player']} rolled {', '.join(map(str, move['dice']))}."
        for turn in summary["turns"]
        for move in turn["moves"]
    ]
    assert sum(line.startswith("Review of") for line in told) == len(summary["turns"])


def test_a_replay_as_one_player_shows_only_their_card(file):
    assert run("replay", file, "--round", "3").stdout.count("’s card: ") == 3
    told = run("replay", file, "--round", "3", "--as", "BOT 2").stdout
    assert told.count("’s card: ") == told.count("Bot 2’s card: ") == 1


def test_a_round_or_a_player_that_is_not_there_is_an_error(link, file):
    for source in (link, file):
        assert "has no finished round 4" in run("replay", source, "--round", "4").stderr
    assert "the players were Bot 1, Bot 2, and Bot 3" in run("replay", file, "--as", "Eve").stderr


@pytest.mark.parametrize("command", ["replay", "export"])
def test_a_bare_code_leads_to_the_server_of_a_saved_seat_even_one_in_use(link, command):
    url, _, code = link.rpartition("/")
    with new_seat(url, "Ann", room=code.upper()) as seat:
        seat.save(welcomed=True)
        told = run(command, code)
    assert (told.exit_code, told.stdout) == (0, run(command, link).stdout)


@pytest.mark.parametrize("command", ["watch", "replay", "export"])
def test_a_saved_seats_server_gives_way_to_url_and_is_named_if_gone(shared_server, command):
    gone = f"http://127.0.0.1:{free_port()}"
    with new_seat(gone, "Ann", room="ZZZZZ") as seat:
        seat.save(welcomed=True)
    sentence = f"No server answers at {gone}; give the invite link or --url"
    assert sentence in run(command, "ZZZZZ").stderr
    assert "ZZZZZ" in run(command, "ZZZZZ", "--url", shared_server.url).stderr
