import logging
import os
import urllib.request

from gamenight.cli.backup_schedule import EVERY_SECONDS, BackupSchedule
from gamenight.server.store.dated_backups import dated_backups
from tests.support.operator import Place, refusal, run
from tests.support.redis import RedisProcess
from tests.support.server import ServerProcess
from tests.support.waiting import wait_until


def test_a_server_backs_up_as_it_stops_and_its_metrics_know_the_store(tmp_path):
    place = Place(tmp_path / "data").fill({"BCDFG": [b"one"]})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    run("backup", tmp_path / "by-hand.jsonl", *place.flags)
    with ServerProcess(tmp_path, "--backups", str(tmp_path / "backups")) as server:
        with direct.open(f"{server.url}/metrics") as reply:
            metrics = dict(line.split()[:2] for line in reply.read().decode().splitlines())
        server.process.terminate()
        assert server.process.wait() == 0
    assert metrics["gamenight_rooms_stored"] == "1.0"
    assert 0 < float(metrics["gamenight_last_backup_age_seconds"]) < 60
    (saved,) = dated_backups(tmp_path / "backups")
    assert saved.read_bytes() == (tmp_path / "by-hand.jsonl").read_bytes()


def test_a_backup_is_due_each_hour_and_a_loss_is_logged_without_codes(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    place = Place(tmp_path / "data").fill({"BCDFG": [b"one"]})
    run("backup", tmp_path, *place.flags)
    (saved,) = dated_backups(tmp_path)
    place.tamper("DELETE FROM entries")
    schedule = BackupSchedule(tmp_path, place.data_dir, None)

    schedule.back_up(only_if_due=True)
    assert caplog.messages == []
    os.utime(saved, (0, saved.stat().st_mtime - EVERY_SECONDS))
    schedule.back_up(only_if_due=True)
    (record,) = caplog.records
    assert record.levelname == "ERROR"
    assert f"Kept {saved}, which holds moves that this store lacks, in 1 room." in record.message


def test_a_folder_that_takes_no_backups_stops_the_start(tmp_path):
    (tmp_path / "file").touch()
    flags = ["--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / "data"]
    assert "Cannot keep backups" in refusal("serve", *flags, "--backups", tmp_path / "file" / "x")


def test_a_node_says_at_its_start_that_redis_was_emptied_while_it_was_down(tmp_path):
    with RedisProcess(tmp_path) as redis:
        place = Place(redis_url=redis.url).fill({"BCDFG": [b"one"]})
        run("backup", f"{tmp_path}/backups/", *place.flags)
        redis.client.flushall()
        with ServerProcess(tmp_path, *place.flags, "--backups", f"{tmp_path}/backups") as server:
            wait_until(lambda: "this store lacks" in server.log.read_text())
    assert f"`gamenight restore {tmp_path}/backups`" in server.log.read_text()
    assert "BCDFG" not in server.log.read_text()
