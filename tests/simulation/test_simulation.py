import asyncio

import pytest

from gamenight.server.core import projection
from gamenight.server.runtime.batcher import Batcher
from gamenight.server.runtime.requests import CommandRequest
from tests.simulation.faults import FailingDisk
from tests.simulation.referee import Violation
from tests.simulation.world import simulate

SEEDS = 200
SEEDS_TO_A_TEST = 25


@pytest.mark.parametrize("first", range(0, SEEDS, SEEDS_TO_A_TEST))
def test_no_move_is_lost_or_doubled_no_secret_leaks_and_all_viewers_converge(first):
    worlds = [simulate(seed) for seed in range(first, first + SEEDS_TO_A_TEST)]

    stored = b"".join(record.data for world in worlds for record in world.disk.logs[world.code])
    for event in (b"box.rolled", b"kenneth.dealt", b"kenneth.voted", b'"by":null,"id":null'):
        assert event in stored
    assert any(world.disk.lost for world in worlds)


def test_a_seed_repeats_exactly():
    assert simulate(7).disk.logs == simulate(7).disk.logs


def acknowledge_without_waiting(monkeypatch):
    real_append = Batcher.append

    def append(batcher, entry):
        real_append(batcher, entry).add_done_callback(lambda f: f.cancelled() or f.exception())
        stored = asyncio.get_running_loop().create_future()
        stored.set_result(True)
        return stored

    monkeypatch.setattr(Batcher, "append", append)


def forget_command_ids(monkeypatch):
    async def is_stored(request, history, services):
        return False

    monkeypatch.setattr(CommandRequest, "is_stored", is_stored)


def compare_only_entry_numbers(monkeypatch):
    def follows_head(disk, append):
        return append.after.seq == disk.head(append.room).seq

    monkeypatch.setattr(FailingDisk, "follows_head", follows_head)


def show_spectators_the_hosts_card(monkeypatch):
    real = projection.private
    monkeypatch.setattr(projection, "private", lambda room, who: real(room, who or room.host))


@pytest.mark.parametrize(
    ("plant", "symptom"),
    [
        (acknowledge_without_waiting, "shown before stored"),
        (forget_command_ids, "doubled"),
        (compare_only_entry_numbers, "checksum"),
        (show_spectators_the_hosts_card, "leaked"),
    ],
)
def test_a_planted_fault_is_caught_and_its_seed_is_named(plant, symptom, monkeypatch):
    plant(monkeypatch)

    with pytest.raises(Violation, match=rf"(?s)seed \d+: .*{symptom}.*Repeat it with"):
        list(map(simulate, range(SEEDS)))
