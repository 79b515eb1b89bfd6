"""The browser client as a server needs it: its files and words, by the path to serve each at."""

from pathlib import Path

import msgspec

from gamenight.clients.languages import languages
from gamenight.clients.words import Words, catalogue, terms

BROWSER = Path(__file__).with_name("browser")
_OTHER_CLIENTS = ("bots.", "client.", "plain.", "terminal.", "error.client.", "error.terminal.")


def browser_site() -> dict[str, bytes]:
    files = (file for file in BROWSER.rglob("*") if file.is_file())
    site = {f"static/{file.relative_to(BROWSER).as_posix()}": file.read_bytes() for file in files}
    site["index.html"] = site.pop("static/index.html")
    for language in languages():
        messages = catalogue(language).items()
        wanted = {key: message for key, message in messages if not key.startswith(_OTHER_CLIENTS)}
        site[f"messages/{language}.json"] = msgspec.json.encode(wanted)
        site[f"terms/{language}.json"] = msgspec.json.encode(terms(language))
    return site


def language_names() -> dict[str, str]:
    return {language: Words(language)("language.name") for language in languages()}
