"""Check that a wheel and a git URL each install outside the checkout and play a round."""

import json
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

from gamenight.schemas.games import GAME_IDS

ROOT = Path(__file__).resolve().parent.parent
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
BROWSER_FILES = ("", "static/main.js", "messages/sv.json", "terms/sv.json")
PRINT_SCHEMA = """
import importlib.resources, sys
schema = importlib.resources.files("gamenight.schemas") / "protocol.schema.json"
sys.stdout.buffer.write(schema.read_bytes())
"""


def check(source: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "python", *PIP, "install", source], check=True, cwd=folder)
    shipped = subprocess.check_output([programs / "python", "-c", PRINT_SCHEMA], cwd=folder)
    gamenight = str(programs / "gamenight")
    serve = [gamenight, "serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", "data"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            url = next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
            for game in GAME_IDS:
                play_a_round(gamenight, url, game, folder)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path in BROWSER_FILES:
                direct.open(f"{url}/{path}").close()
            with direct.open(f"{url}/api/protocol.schema.json") as served:
                assert json.load(served) == json.loads(shipped), "the schema in the wheel is stale"
            example = [str(programs / "python"), str(ROOT / "examples" / "bot.py"), url]
            subprocess.run(example, check=True, cwd=folder, timeout=120)
        finally:
            server.terminate()
    print(f"Installed and played: {source}")


def play_a_round(gamenight: str, url: str, game: str, folder: Path) -> None:
    def output_of(*arguments: str) -> str:
        command = [gamenight, *arguments, "--url", url, "--json"]
        return subprocess.check_output(command, cwd=folder, text=True, timeout=120)

    played = output_of("bots", "--game", game, "--players", "3", "--rounds", "1")
    room = json.loads(played.splitlines()[-1])["room"]
    [replayed] = json.loads(output_of("replay", room))["rounds"]
    assert replayed["game"] == game


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        [wheel] = folder.glob("*.whl")
        check(str(wheel), folder / "from-wheel")
        check(f"git+{ROOT.as_uri()}", folder / "from-git")


if __name__ == "__main__":
    main()
