"""The Python example and the Python page, as a reader would run them."""

import ast
import re
import subprocess
import sys
from pkgutil import resolve_name

from gamenight.clients import __all__ as exported
from gamenight.clients import connect
from tests.support.paths import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


async def run(snippet, **names):
    await eval(compile(snippet, "python.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    return names


def test_the_example_plays_and_reports(shared_server):
    command = [sys.executable, str(ROOT / "examples" / "bot.py"), shared_server.url]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"http\S+/[A-Z]{5}\nGreedy: won 5 of 5, mean score \d+\.\d\n", done.stdout)


async def test_the_pages_snippets_run(shared_server):
    playing, coming_back = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert (await run(playing, url=shared_server.url))["view"].room.finished_rounds == 1
    async with connect(shared_server.url, name="Ann", game="kenneth") as host:
        assert (await run(coming_back, link=host.link))["player"] == 2


def test_the_names_that_the_page_calls_public_exist():
    rows = dict(re.findall(r"^\| `(gamenight\S*)` \| (.*) \|$", PAGE, re.MULTILINE))
    names = {package: re.findall(r"`([\w.]+)`", listed) for package, listed in rows.items()}
    assert set(exported) <= set(names["gamenight.clients"])
    for package, listed in names.items():
        for name in listed:
            assert resolve_name(f"{package}.{name}")
