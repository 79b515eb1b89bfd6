import asyncio
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.clients import exports
from gamenight.clients.api import Api
from gamenight.clients.bots import Hooks, Plan, play_rounds
from gamenight.clients.exports import parse_export, read_export
from gamenight.clients.plain.replay import tell_all
from gamenight.clients.recordings import for_scripts
from gamenight.clients.words import Words
from gamenight.schemas.errors import Refusal

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def export(shared_server):
    """A round each of two games, with a name that needs more than ASCII."""

    async def played(game):
        outcome = await play_rounds(Plan([shared_server.url], game, 3, 1, seed=1), Hooks())
        return (await Api(shared_server.url).export(outcome.room)).decode()

    games = ("shut-the-box", "kenneth")
    return "".join(asyncio.run(played(game)) for game in games).replace("Bot 2", "Žofie 🐺")


def refusal(content):
    with pytest.raises(Refusal) as refused:
        parse_export(content, "night.jsonl")
    assert "night.jsonl" in Words().error(refused.value)
    return refused.value.code.removeprefix("client.export-"), refused.value.details["line"]


def use(content):
    """Do all that the command line does with a file. Only a refusal may come of it."""
    with suppress(Refusal):
        rounds = parse_export(content, "night.jsonl")
        json.dumps(for_scripts(rounds), allow_nan=False)
        told = "".join(tell_all(rounds, Words()))
        assert not {"\x1b", "\n", "\u202e"} & set(told)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n\n\t\n"])
def test_a_file_reads_the_same_however_it_was_saved(export, encoding, newline):
    rounds = parse_export(export.replace("\n", newline).encode(encoding), "")
    assert rounds == parse_export(export.encode(), "")
    assert [replay.players[1].name for replay in rounds] == ["Žofie 🐺"] * 2


def test_files_joined_end_to_end_read_as_one(export):
    assert len(parse_export(export.encode("utf-8-sig") * 2, "")) == 4


def test_an_empty_file_has_no_rounds():
    assert parse_export(b"", "") == parse_export(b"\n", "") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_inside_a_line_is_called_cut(export, encoding):
    content = export.rstrip().encode(encoding)
    start = len(export[: export.index("\n") + 2].encode(encoding))
    assert {refusal(content[:end]) for end in range(start, len(content), 29)} == {("cut", 2)}


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (b'"version":1', b'"version":2', ("newer", 1)),
        (b'"version":1', b'"version":"1"', ("damaged", 1)),
        (b'{"version"', b'{\n"version"', ("foreign", 1)),
        (b'"game":"kenneth","players"', b'"game":"darts","players"', ("newer", 2)),
        (b'"game":"kenneth","players"', b'"game":"shut-the-box","players"', ("damaged", 2)),
        (b'"box.rolled","player":', b'"box.rolled","player":-', ("damaged", 1)),
        (b"kenneth.setup", b"kenneth\xff", ("damaged", 2)),
        (b"}\n{", b"\n{", ("damaged", 1)),
        (b"}\n{", b"}\nhello\n{", ("damaged", 2)),
    ],
)
def test_a_bad_line_is_named(export, old, new, problem):
    assert refusal(export.encode().replace(old, new, 1)) == problem


@pytest.mark.parametrize(
    "content", [b"Beach: Lifeguard", b'{"rounds": []}', b"PK\x03\x04\xff\xfe", b"[" * 100_000]
)
def test_another_kind_of_file_is_called_that(content):
    assert refusal(content) == ("foreign", 1)


def test_a_later_releases_fields_and_notices_are_skipped(export):
    newer = export.replace('"notices":[', '"mood":"merry","notices":[{"type":"fireworks"},')
    assert parse_export(newer.encode(), "") == parse_export(export.encode(), "")


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MAX_EXPORT_MEGABYTES", 1)
    (tmp_path / "big").write_bytes(b"\n" * (2**20 + 1))
    with pytest.raises(Refusal, match="too-big"):
        read_export(tmp_path / "big")


@given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()))
def test_no_file_crashes_a_replay(content):
    use(content)


@given(st.integers(min_value=0), st.integers(0, 20), st.binary(max_size=4))
def test_no_damaged_bytes_crash_a_replay(export, place, length, patch):
    content = export.encode()
    start = place % len(content)
    use(content[:start] + patch + content[start + length :])


@settings(max_examples=200)
@given(st.randoms(use_true_random=False), JSON | st.sampled_from([[], {}, "\x1b[2J\n\u202e"]))
def test_no_edited_value_crashes_a_replay(export, random, value):
    line = json.loads(random.choice(export.splitlines()))
    holder, key = random.choice(list(places_in(line)))
    holder[key] = value
    use(json.dumps(line).encode())


def places_in(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places_in(holder[key])
