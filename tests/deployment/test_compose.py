"""What can be checked of the container files without a container engine."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache

import pytest
import yaml

from gamenight.cli.serve import serve
from tests.support.examples import example
from tests.support.needs import need
from tests.support.paths import ROOT
from tests.support.redis import compose_arguments
from tests.support.server import free_port

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
HEALTH_CHECK = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", DOCKERFILE, re.S)[1])

OUTSIDE = {
    "GAMENIGHT_PORT": "9000",
    "DECKS": "./my-decks",
    "GAMENIGHT_BACKUPS": "./my-backups",
}
PASSED_ON = {
    option.envvar: f"{number}$ecret"
    for number, option in enumerate(serve.params)
    if option.envvar not in (*OUTSIDE, "GAMENIGHT_DECKS")
}


@cache
def compose():
    docker = shutil.which("docker")
    if (
        docker
        and not subprocess.run([docker, "compose", "version"], capture_output=True).returncode
    ):
        return [docker, "compose"]
    return [need("docker-compose", install="install Docker Compose 2.24 or later")]


@pytest.fixture
def configure(tmp_path):
    """The services as Compose would start them."""
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def services(shell=None, dot_env=None):
        if dot_env:
            (tmp_path / ".env").write_text(dot_env)
        command = [
            *compose(),
            "--profile",
            "https",
            "--profile",
            "ssh",
            "config",
            "--format",
            "json",
        ]
        environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        result = subprocess.run(
            command, cwd=tmp_path, env=environment | (shell or {}), capture_output=True, text=True
        )
        assert (result.returncode, result.stderr) == (0, "")
        return json.loads(result.stdout.replace("$$", "$"))["services"]

    return services


def mounts(service):
    return {volume["target"]: volume["source"] for volume in service["volumes"]}


@pytest.mark.parametrize("source", ["shell", ".env"])
def test_every_setting_of_serve_is_honoured(configure, source, tmp_path):
    settings = PASSED_ON | OUTSIDE
    dot_env = "".join(f"{name}='{value}'\n" for name, value in settings.items())

    services = configure(shell=settings) if source == "shell" else configure(dot_env=dot_env)

    server, node = services["server"], services["node"]
    for service in server, node:
        given = service["environment"]
        assert {
            n for n, value in PASSED_ON.items() if not given.get(n, "").endswith(value)
        } == set()
        assert mounts(service)[given["GAMENIGHT_DECKS"]] == str(tmp_path / "my-decks")
        assert mounts(service)[given["GAMENIGHT_BACKUPS"]] == str(tmp_path / "my-backups")
    [port] = server["ports"]
    assert (port["published"], port["target"]) == ("9000", 9000)
    assert server["environment"]["GAMENIGHT_PORT"] == "9000"
    assert node["environment"]["GAMENIGHT_PORT"] == "8080"


@pytest.mark.parametrize("host", ["0.0.0.0", "localhost", "::"])
def test_a_file_for_the_first_release_means_what_it_did(host, configure):
    """It named an address and a folder inside the container, and PORT could hold an address."""
    dot_env = f"GAMENIGHT_HOST={host}\nPORT=127.0.0.1:8000\nGAMENIGHT_DECKS=/decks\n"

    server = configure(dot_env=dot_env)["server"]

    [port], given = server["ports"], server["environment"]
    assert (port["host_ip"], port["published"], port["target"]) == ("127.0.0.1", "8000", 8080)
    assert (given["GAMENIGHT_HOST"], given["GAMENIGHT_DECKS"]) == (host, "/decks")
    assert "/decks" not in {*mounts(server), *mounts(server).values()}


def test_the_ssh_door_keeps_its_key_and_has_none_of_the_servers_secrets(configure):
    services = configure(dot_env="GAMENIGHT_CREATE_KEY=sesame\n")
    door, node = services["ssh"], services["ssh-node"]

    assert "sesame" not in json.dumps(door)
    assert not door["networks"].keys() & services["redis"]["networks"].keys()
    assert door["environment"]["GAMENIGHT_SSH_DATA_DIR"].startswith("/data/")
    assert mounts(door) == {"/data": "ssh"}
    assert door["environment"]["GAMENIGHT_URL"] == "http://ssh-node:8080"
    assert node["environment"]["GAMENIGHT_CREATE_KEY"] == "sesame"
    assert "ports" not in node


def test_the_shell_wins_over_the_pages_example_of_a_file(configure):
    shell = {"DECKS": "/srv/decks", "PORT": "80"}

    server = configure(shell, example("containers.md", "sh"))["server"]

    assert server["environment"]["GAMENIGHT_CREATE_KEY"] == "pa$sword"
    assert mounts(server)[server["environment"]["GAMENIGHT_DECKS"]] == "/srv/decks"
    assert [(port["published"], port["target"]) for port in server["ports"]] == [("80", 8080)]


def test_with_no_settings_backups_are_on_and_only_the_hidden_nodes_trust_a_proxy(configure):
    services, options = configure(), {}
    for name in "server", "node":
        given = {
            k: value for k, value in services[name]["environment"].items() if value is not None
        }
        with pytest.MonkeyPatch.context() as patch:
            for variable, value in given.items():
                patch.setenv(variable, value)
            options[name] = serve.make_context("serve", []).params
        assert mounts(services[name])[str(options[name]["backups"])] == "backups"
        assert (options[name]["host"], options[name]["decks"]) == ("0.0.0.0", None)
        assert options[name]["redis_url"] == "redis://redis:6379"
    assert (len(options["server"]["trusted_proxy"]), len(options["node"]["trusted_proxy"])) == (
        0,
        4,
    )
    assert re.search(r"install -d -o gamenight .*/backups", DOCKERFILE)


def test_redis_keeps_its_data_and_runs_as_the_tests_run_it():
    assert SERVICES["redis"]["command"] == ["redis-server", *compose_arguments()]
    assert SERVICES["redis"]["volumes"] == ["redis:/data"]


def test_only_the_plain_server_caddy_and_the_ssh_door_publish_ports():
    published = {name for name, service in SERVICES.items() if "ports" in service}
    assert published == {"server", "caddy", "ssh"}
    assert "443:443/udp" in SERVICES["caddy"]["ports"]


def test_caddy_looks_its_nodes_up_often_and_outwaits_a_failure(tmp_path):
    caddy = need("caddy", install="install Caddy 2.6 or later")
    command = [caddy, "adapt", "--config", ROOT / "Caddyfile"]
    environment = {"DOMAIN": "games.example", "HOME": str(tmp_path)}
    adapted = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)

    def seconds(setting):
        return int(re.search(rf'"{setting}":(\d+)', adapted.stdout)[1]) / 1e9

    assert seconds("refresh") < seconds("try_duration")
    assert seconds("dial_timeout") + seconds("fail_duration") < seconds("try_duration")


def test_compose_repeats_the_images_health_check_since_podman_drops_it():
    assert SERVICES["node"]["healthcheck"]["test"] == ["CMD", *HEALTH_CHECK]


def test_the_image_s_health_check_tells_a_server_from_none(shared_server):
    def passes(port):
        environment = {**os.environ, "GAMENIGHT_PORT": str(port)}
        command = [sys.executable, *HEALTH_CHECK[1:]]
        return subprocess.run(command, env=environment, capture_output=True).returncode == 0

    assert passes(shared_server.port)
    assert not passes(free_port())
