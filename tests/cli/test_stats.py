import json
import shutil

import pytest
from click.testing import CliRunner

from gamenight.cli import main
from tests.support.paths import FIXTURES
from tests.support.server import ServerProcess

RELEASED = FIXTURES / "v1"
DAY_MS = 24 * 3600 * 1000


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def stats(*sources):
    return json.loads(run("stats", *sources, "--json").stdout)


def table(figures):
    return {(p["name"], p["namesake"]): (p["rounds"], p["wins"]) for p in figures["players"]}


def write(path, rounds):
    path.write_text("".join(f"{json.dumps(replay)}\n" for replay in rounds), encoding="utf-8")
    return path


def later(replay, ms, **changes):
    frames = [frame | {"at": frame["at"] + ms} for frame in replay["frames"]]
    return replay | {"frames": frames} | changes


@pytest.fixture(scope="module")
def link(shared_server):
    """A room where bots have played two rounds of Shut the Box and then one of Kenneth.

    The second crew has the names of the first, which has left.
    """
    played = run("bots", "--url", shared_server.url, "--rounds", "2", "--json")
    link = f"{shared_server.url}/{json.loads(played.stdout)['room']}"
    assert "played 1 round" in run("bots", "--room", link, "--game", "kenneth").stdout
    return link


@pytest.fixture(scope="module")
def rounds(link):
    return [json.loads(line) for line in run("export", link).stdout.splitlines()]


def test_the_json_has_the_wins_that_the_rounds_had(link):
    played = json.loads(run("replay", link, "--json").stdout)["rounds"]
    first, second, kenneth = played
    expected = {(name, 2): (1, int(points > 0)) for name, points in kenneth["points"].items()}
    expected |= {(n, 1): (2, [*first["winners"], *second["winners"]].count(n)) for n, _ in expected}
    figures = stats(link)
    assert table(figures) == expected
    (evening,) = figures["evenings"]
    most = max(wins for _, wins in expected.values())
    leaders = [name for (name, _), (_, wins) in expected.items() if wins == most]
    assert sorted(evening["winners"]) == sorted(leaders)
    assert (evening["began"], evening["rounds"]) == (played[0]["began"], 3)
    assert {each["room"] for each in played} == {evening["room"]} == {link[-5:]}


@pytest.mark.parametrize("options", [[], ["--json"], ["--language", "de"]])
def test_a_file_gives_the_same_as_its_room(link, rounds, tmp_path, options):
    told = run("stats", write(tmp_path / "night.jsonl", rounds), *options)
    assert (told.exit_code, told.stdout) == (0, run("stats", link, *options).stdout)
    assert "Bot 2" in told.stdout


def test_a_round_that_is_given_twice_counts_once(link, rounds, tmp_path):
    first, last = write(tmp_path / "a", rounds[:2]), write(tmp_path / "b", rounds[1:])
    assert stats(last, first, link) == stats(link)


def test_players_of_one_name_in_two_rooms_are_one_person(link, rounds, tmp_path):
    elsewhere = [later(replay, DAY_MS, room="ZZZZZ") for replay in rounds]
    both = stats(write(tmp_path / "other", elsewhere), link)
    assert table(both) == {n: (2 * r, 2 * w) for n, (r, w) in table(stats(link)).items()}
    assert [evening["room"] for evening in both["evenings"]] == [link[-5:], "ZZZZZ"]


def test_another_room_with_the_same_code_and_its_hidden_players_are_kept_apart(rounds, tmp_path):
    names = {1: "Anon 1", 2: "Ann", 3: "Bo"}
    players = [player | {"name": names[player["id"]]} for player in rounds[0]["players"]]
    one = rounds[0] | {"players": players}
    other = later(one, DAY_MS, players=[*players[:2], players[2] | {"name": "Cy"}])
    played = [
        (p["name"], p["rounds"]) for p in stats(write(tmp_path / "f", [one, other]))["players"]
    ]
    assert sorted(played) == [("Ann", 2), ("Anon 1", 1), ("Anon 1", 1), ("Bo", 1), ("Cy", 1)]


def test_one_rooms_evenings_keep_their_numbers_however_its_code_is_typed(rounds, tmp_path):
    edited = [
        rounds[0] | {"evening": 7},
        rounds[1] | {"evening": 7, "room": rounds[1]["room"].lower()},
    ]
    (evening,) = stats(write(tmp_path / "f", edited))["evenings"]
    assert (evening["number"], evening["rounds"]) == (7, 2)


def test_an_export_with_no_evenings_divides_where_eight_hours_passed(rounds, tmp_path):
    pauses = (0, 7.9 * 3600_000, 16 * 3600_000)
    old = [later(r, int(ms), evening=None) for r, ms in zip(rounds, pauses, strict=True)]
    evenings = stats(write(tmp_path / "old", old))["evenings"]
    assert [evening["rounds"] for evening in evenings] == [2, 1]


def test_a_room_that_the_first_release_stored_has_the_history_of_its_export(tmp_path):
    shutil.copytree(RELEASED / "data", tmp_path / "data")
    exported = [json.loads(line) for line in (RELEASED / "export.jsonl").read_bytes().splitlines()]
    code = exported[0]["room"]
    file = write(tmp_path / "own", [replay for replay in exported if replay["room"] == code])
    with ServerProcess(tmp_path) as server:
        served = stats(f"{server.url}/{code}")
    assert served["rounds"] > 1
    assert any(player["stats"] for player in served["players"])
    assert served == stats(file)


def test_an_empty_export_has_an_empty_history(tmp_path):
    empty = write(tmp_path / "empty", [])
    assert (stats(empty)["players"], stats(empty)["evenings"]) == ([], [])
    assert "No round has finished" in run("stats", empty).stdout


@pytest.mark.parametrize(
    "spoil",
    [
        lambda replay: replay | {"frames": replay["frames"][:1]},
        lambda replay: replay | {"frames": replay["frames"][2:]},
        lambda replay: replay | {"players": []},
    ],
)
def test_a_round_that_cannot_have_been_played_is_named(rounds, tmp_path, spoil):
    refused = run("stats", write(tmp_path / "edited", [spoil(rounds[1])]))
    assert refused.exit_code == 1
    assert f"Round 2 in {tmp_path / 'edited'} cannot have been played" in refused.stderr
