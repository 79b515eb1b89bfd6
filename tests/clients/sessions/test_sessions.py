"""One file of cases, against both the Python session and the browser's."""

import json
import subprocess
from pathlib import Path

import msgspec
import pytest
import yaml

from gamenight.clients.words import Words, catalogue
from gamenight.schemas.errors import Error
from gamenight.schemas.protocol import AnyNotice
from tests.clients.sessions import python_driver
from tests.support.needs import need
from tests.support.virtual_time import run_in_virtual_time

HERE = Path(__file__).parent
FILE = yaml.safe_load((HERE / "cases.yaml").read_text(encoding="utf-8"))
PLAYERS, SENTENCES = FILE["players"], FILE["sentences"]
FENCES = {"python": {"<": "", ">": "\u200e"}, "browser": {"<": "\u2068", ">": "\u2069"}}

each_client = pytest.mark.parametrize("client", ["python", "browser"])


def from_the_start(case):
    if "entrance" in case:
        return case
    known = FILE["messages"]
    seated = [{"receive": known["welcome"]}, {"receive": known["view"]}]
    steps = [*seated, {"expect": {"sent": ["join"]}}, *case["steps"]]
    return {"entrance": known["join"], "steps": steps}


SESSIONS = {name: from_the_start(case) for name, case in FILE["sessions"].items()}


@pytest.fixture(scope="module")
def in_the_browser():
    node = need("node", install="get Node 20.10 or later from https://nodejs.org")
    cases = {
        "sessions": SESSIONS,
        "sentences": [message for message, _ in SENTENCES],
        "players": [{"id": number, "name": name} for number, name in PLAYERS.items()],
        "catalogue": catalogue("en"),
    }
    command = [node, str(HERE / "browser_driver.js")]
    return json.loads(subprocess.check_output(command, input=json.dumps(cases).encode()))


def in_a_cases_terms(observed, labels):
    def describe(frame):
        is_act = frame["type"] == "act"
        return f"{labels[frame['command']['type']]}@{frame['step']}" if is_act else frame["type"]

    happened = {
        "sent": [describe(frame) for frame in observed["frames"]],
        "stored": [label for label, is_stored in observed["fates"] if is_stored],
        "refused": [label for label, is_stored in observed["fates"] if not is_stored],
        "ended": observed.get("ended"),
    }
    return {key: value for key, value in happened.items() if value}


def seen_in(view):
    table, actions = view["round"]["table"], view["round"].get("actions", [])
    return {"seq": view["seq"], "table": table, "actions": actions, "talk": view.get("talk", [])}


@each_client
@pytest.mark.parametrize("name", SESSIONS)
def test_a_session_follows_the_case(name, client, request):
    steps = SESSIONS[name]["steps"]
    if client == "python":
        played = run_in_virtual_time(python_driver.play(SESSIONS[name]))
    else:
        played = request.getfixturevalue("in_the_browser")["played"][name]

    labels = {act["type"]: label for step in steps for label, act in step.get("act", {}).items()}
    expectations = [step["expect"] for step in steps if "expect" in step]
    for expected, observed in zip(expectations, played, strict=True):
        sees = {"sees": seen_in(observed["view"])} if "sees" in expected else {}
        assert in_a_cases_terms(observed, labels) | sees == expected
    ids = {frame["id"] for observed in played for frame in observed["frames"] if "id" in frame}
    assert len(ids) == len(labels), "a command that is sent again keeps its id"


@each_client
def test_sentences_read_alike_with_right_to_left_names_fenced_off(client, request):
    if client == "python":
        words = Words().at_table(PLAYERS, None)
        messages = [msgspec.convert(message, AnyNotice | Error) for message, _ in SENTENCES]
        said = [words.error(m) if isinstance(m, Error) else words.notice(m) for m in messages]
    else:
        said = request.getfixturevalue("in_the_browser")["said"]

    fences = str.maketrans(FENCES[client])
    assert said == [sentence.translate(fences) for _, sentence in SENTENCES]
