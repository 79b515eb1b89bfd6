"""What `serve` tells its operator as it starts."""

from click.testing import CliRunner

from gamenight.cli import hosting, main
from tests.support.redis import replicated


def start(monkeypatch, tmp_path, *flags, in_container=False, hosts=("172.18.0.3",)):
    async def greet_and_stop(app, listener, on_ready):
        listener.close()
        on_ready()

    monkeypatch.setattr(hosting, "serve_until_stopped", greet_and_stop)
    monkeypatch.setattr(hosting, "browser_site", dict)
    monkeypatch.setattr(hosting, "reachable_hosts", lambda host: hosts)
    monkeypatch.setattr(hosting, "is_on_container_network", lambda: in_container)
    place = ["--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path)]
    return CliRunner().invoke(main, ["serve", *place, *flags], catch_exceptions=False).output


def test_a_container_says_what_to_do_rather_than_share_its_own_address(monkeypatch, tmp_path):
    assert "http://172.18.0.3" in start(monkeypatch, tmp_path)

    banner = start(monkeypatch, tmp_path, in_container=True)
    assert ("172.18" in banner, "GAMENIGHT_PUBLIC_URL" in banner) == (False, True)

    banner = start(monkeypatch, tmp_path, "--public-url", "https://a.example", in_container=True)
    assert ("https://a.example" in banner, "GAMENIGHT_PUBLIC_URL" in banner) == (True, False)


def test_a_container_that_listens_on_its_own_loopback_says_so(monkeypatch, tmp_path):
    assert "PORT=127.0.0.1" in start(monkeypatch, tmp_path, in_container=True, hosts=[])
    assert "PORT=127.0.0.1" not in start(monkeypatch, tmp_path, hosts=[])


def test_a_create_key_that_came_out_empty_gets_a_warning(monkeypatch, tmp_path, caplog):
    start(monkeypatch, tmp_path)
    assert "anyone can create" not in caplog.text

    monkeypatch.setenv("GAMENIGHT_CREATE_KEY", "")
    start(monkeypatch, tmp_path)
    assert "anyone can create" in caplog.text


def test_a_replica_that_moves_do_not_wait_for_gets_a_warning(monkeypatch, tmp_path, caplog):
    with replicated(tmp_path) as (primary, _):
        start(monkeypatch, tmp_path, "--redis-url", primary.url, "--wait-replicas", "1")
        assert "failover" not in caplog.text

        start(monkeypatch, tmp_path, "--redis-url", primary.url)
        assert "a failover can lose acknowledged moves: set it to 1" in caplog.text
