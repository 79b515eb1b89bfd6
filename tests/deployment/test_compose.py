"""What can be checked of the container files without a container engine."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from gamenight.cli.serve import serve
from tests.support.redis import compose_arguments
from tests.support.server import free_port

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_redis_keeps_its_data_and_runs_as_the_tests_run_it():
    assert SERVICES["redis"]["command"] == ["redis-server", *compose_arguments()]
    assert SERVICES["redis"]["volumes"] == ["redis:/data"]


def test_only_the_plain_server_and_caddy_publish_ports():
    assert {name for name, service in SERVICES.items() if "ports" in service} == {"server", "caddy"}


def test_a_server_that_anyone_can_reach_trusts_no_proxy():
    assert "GAMENIGHT_TRUSTED_PROXY" not in SERVICES["server"]["environment"]


@pytest.mark.parametrize("service", ["server", "node"])
def test_serve_accepts_every_variable_that_compose_sets(service, monkeypatch):
    environment = SERVICES[service]["environment"]
    for name, value in environment.items():
        monkeypatch.setenv(name, re.sub(r"\$\{\w+:-(.*?)\}", r"\1", value))
    context = serve.make_context("serve", [])
    for name in environment:
        source = context.get_parameter_source(name.removeprefix("GAMENIGHT_").lower())
        assert source.name == "ENVIRONMENT"


def test_the_image_s_health_check_tells_a_server_from_none(shared_server):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", DOCKERFILE, re.S)[1])

    def passes(port):
        environment = {**os.environ, "GAMENIGHT_PORT": str(port)}
        check = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
        return check.returncode == 0

    assert passes(shared_server.port)
    assert not passes(free_port())
