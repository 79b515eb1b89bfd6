import os

from gamenight.clients.ssh.identities import MOST_BYTES, MOST_FILES, Identities
from gamenight.clients.state import StateFolder


def visit(identities, key, files=("seats/a.json",), size=1):
    with identities.folder_for(key) as folder:
        for age, name in enumerate(files):
            (path := folder.path / name).parent.mkdir(exist_ok=True)
            path.write_bytes(b"x" * size)
            os.utime(path, (10_000 - age,) * 2)
    return folder


def test_a_key_has_its_own_folder_again_and_a_guest_with_none_leaves_nothing(tmp_path):
    identities = Identities(tmp_path, 9)
    assert visit(identities, b"ann") == visit(identities, b"ann") != visit(identities, b"bo")
    assert not visit(identities, None).path.exists()
    assert not visit(identities, b"only looked", files=()).path.exists()


def test_a_key_that_only_chose_a_language_is_remembered(tmp_path):
    with Identities(tmp_path, 9).folder_for(b"ann") as folder:
        StateFolder(folder.path).remember(language="sv")
    assert StateFolder(folder.path).preferences().language == "sv"


def test_only_a_key_that_has_long_been_unused_gives_way_to_a_new_one(tmp_path):
    identities = Identities(tmp_path, 1)
    ann = visit(identities, b"ann")
    assert not visit(identities, b"bo").is_remembered
    with identities.folder_for(b"ann"):
        os.utime(ann.path, (0, 0))
        assert not visit(identities, b"bo").is_remembered
    assert visit(identities, b"bo").is_remembered
    assert not ann.path.exists()


def test_a_key_keeps_its_latest_files_and_no_deck_pushes_out_a_seat(tmp_path):
    identities = Identities(tmp_path, 1)
    seats = [f"seats/{number}.json" for number in range(MOST_FILES + 1)]
    visit(identities, b"ann", seats[:1])
    folder = visit(identities, b"ann", ["decks/used.json"], MOST_BYTES).path
    assert [path.name for path in folder.rglob("*.json")] == ["0.json"]
    visit(identities, b"ann", seats)
    assert {f"seats/{path.name}" for path in folder.rglob("*.json")} == set(seats[:-1])
