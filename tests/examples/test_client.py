"""The example client, which knows only the protocol page, against a real server."""

import json
import re
import subprocess
import urllib.request
from pathlib import Path

from tests.support.needs import need

CLIENT = Path(__file__).parents[2] / "examples" / "client.mjs"


def fetch(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, timeout=60) as response:
        return json.load(response)


def test_the_example_finishes_a_round_of_each_game(shared_server):
    node = need("node", install="get Node 20.10 or later from https://nodejs.org")
    command = [node, "--experimental-websocket", str(CLIENT), shared_server.url]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert run.returncode == 0, run.stdout + run.stderr

    room = re.match(r"Room (\w+):", run.stdout)[1]
    rounds = f"{shared_server.url}/api/rooms/{room}/rounds"
    box, kenneth = fetch(rounds)["rounds"]
    assert (box["game"], kenneth["game"]) == ("shut-the-box", "kenneth")
    assert len(box["players"]) == len(kenneth["players"]) == 3
    assert box["result"]["ending"] in {"lowest", "shut"}
    assert kenneth["result"]["outcome"] in {"guessed-right", "guessed-wrong"}

    frames = fetch(f"{rounds}/{kenneth['number']}")["frames"]
    notices = {notice["type"] for frame in frames for notice in frame.get("notices", [])}
    assert {"kenneth.accused", "kenneth.voted"} <= notices
