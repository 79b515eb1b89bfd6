"""Every sample deck, in every form that people save it in, reads like the clean one."""

import csv
import io
import json
import unicodedata

import pytest

from gamenight.schemas.decks import Location
from gamenight.server.games.kenneth.decks.builtin import BUILTIN_DECKS
from gamenight.server.games.kenneth.decks.reading import read_deck

SAMPLES = {
    "haunts": [
        ["Åsa’s café", "Barista", "Señor Pérez", "Björn"],
        ["7-Eleven", "Night clerk", "Location scout"],
        ["10 Downing Street", "Cat"],
        ["The bus stop"],
        ["Müller & Söhne", "Boss", "Guest (late)"],
    ],
    "no roles": [["Bank"], ["7-Eleven"], ["Crêperie"], ["10 Downing Street"]],
    "smallest": [["Bank", "Teller", "Robber"], ["Café", "Barista", "Regular"]],
    **{
        deck.name: [[location.name, *location.roles] for location in deck.locations]
        for deck in BUILTIN_DECKS
    },
}
HEADER = ["Location", "Role 1", "Role 2"]


def listed(rows, bullet="", colon=": ", comma=", "):
    return "".join(
        f"{bullet.format(n)}{name}{colon if roles else ''}{comma.join(roles)}\n"
        for n, (name, *roles) in enumerate(rows, start=1)
    )


def nested(rows, location, role):
    return "".join(
        location.format(name) + "\n" + "".join(f"{role}{each}\n" for each in roles)
        for name, *roles in rows
    )


def table(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def padded(rows):
    return [row + [""] * (14 - len(row)) for row in rows]


def as_json(rows, **options):
    locations = [{"name": name, "roles": roles} for name, *roles in rows]
    return json.dumps({"locations": locations}, **options) + "\n"


def markdown_table(rows):
    rows = [["Location", "Roles"], ["---", ":-:"], *([n, ", ".join(r)] for n, *r in rows)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


BULLETS = ["- ", "* ", "• ", "•\t", "– ", "- [ ] ", "[x] ", "☐ ", "{}. ", "{}) ", "({}) ", "{}.\t"]
FORMS = {
    "lines": listed,
    **{f"bullet {b!r}": lambda rows, b=b: listed(rows, b) for b in BULLETS},
    "tight lines": lambda rows: listed(rows, "", ":", ","),
    "stray spaces": lambda rows: listed(rows, "  ", " :  ", "  , "),
    "no-break spaces": lambda rows: listed(rows).replace(" ", "\xa0"),
    "semicolons between roles": lambda rows: listed(rows, comma="; "),
    "full-width": lambda rows: listed(rows, "", "：", "，"),
    "dashes": lambda rows: listed(rows, "- ", " - "),
    "bold names": lambda rows: listed([[f"**{n}**", *r] for n, *r in rows], "- "),
    "blank lines": lambda rows: listed(rows).replace("\n", "\n \n"),
    "lines in a spreadsheet": lambda rows: table([x] for x in listed(rows).splitlines()),
    "sub-bullets": lambda rows: nested(rows, "- {}", "  - "),
    "Word's sub-bullets": lambda rows: nested(rows, "\uf0b7\t{}", "\to\t"),
    "roles below a colon": lambda rows: nested(rows, "{}:", "- "),
    "roles below a name": lambda rows: nested(rows, "{}", "    "),
    "csv": table,
    "semicolons": lambda rows: table(rows, ";"),
    "tsv": lambda rows: table(rows, "\t"),
    "all quoted": lambda rows: table(rows, quoting=csv.QUOTE_ALL),
    "spaces after commas": lambda rows: table(rows).replace(",", ", "),
    "bulleted csv": lambda rows: listed(rows, "- ", ",", ","),
    "empty cells and rows": lambda rows: table(padded([[], *rows[:2], [], *rows[2:], []]), ";"),
    "empty first column": lambda rows: table(padded([["", *row] for row in rows]), "\t"),
    "row numbers": lambda rows: table([n, *row] for n, row in enumerate(rows, 1)),
    "sep line": lambda rows: "sep=;\n" + table(rows, ";"),
    "text formulas": lambda rows: listed([[f'="{c}"' for c in r] for r in rows], "", ",", ","),
    "header": lambda rows: table([HEADER, *rows]),
    "Swedish header": lambda rows: table([["PLATS", "Roll 1", "Roll 2"], *rows], ";"),
    "German header": lambda rows: table(padded([["Ort", "Rollen"], *rows]), ";"),
    "Spanish header": lambda rows: table([["Ubicación", "Papel 1"], *rows], "\t"),
    "list header": lambda rows: "Location: role, role\n" + listed(rows),
    "roles in one cell": lambda rows: table(
        [["Name", "Roles"], *([n, ", ".join(r)] for n, *r in rows)]
    ),
    "Markdown table": markdown_table,
    "code fence": lambda rows: f"```csv\n{table(rows)}```\n",
    "json": as_json,
    "indented json": lambda rows: as_json(rows, indent=2, ensure_ascii=False),
    "json map": lambda rows: json.dumps({name: roles for name, *roles in rows}),
    "json rows": json.dumps,
}
TITLED = {
    "over a header": lambda rows: table(padded([["Friday, at Åsa’s"], [], HEADER, *rows])),
    "over bullets": lambda rows: "Friday, at Åsa’s\n" + listed(rows, "- "),
    "Markdown heading": lambda rows: "# Friday\n" + listed(rows),
    "underlined": lambda rows: "Friday\n======\n" + listed(rows),
    "with a colon": lambda rows: "For Friday:\n" + listed(rows),
    "that says so": lambda rows: "Our favourite places\n" + listed(rows),
    "over a table": lambda rows: "Kenneth deck\n\n" + table(rows),
}
SAVINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "unmarked utf-16-le": lambda text: text.encode("utf-16-le"),
    "unmarked utf-16-be": lambda text: text.encode("utf-16-be"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
}


def read(data):
    reading = read_deck(data)
    rows = [[location.name, *location.roles] for location in reading.locations]
    return rows, [warning.code for warning in reading.warnings]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_deck(form):
    for rows in SAMPLES.values():
        assert read(FORMS[form](rows).encode()) == (rows, [])


@pytest.mark.parametrize("form", TITLED)
def test_a_title_is_skipped_with_a_warning(form):
    for rows in SAMPLES.values():
        assert read(TITLED[form](rows).encode()) == (rows, ["deck.skipped"])


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_encoding_and_line_ending_reads_the_same(saving):
    for rows in SAMPLES.values():
        for form in ("lines", "Spanish header", "semicolons", "indented json"):
            assert read(SAVINGS[saving](FORMS[form](rows))) == (rows, [])


def test_an_old_mac_excel_file_keeps_its_accents():
    assert read(table(SAMPLES["haunts"]).encode("mac-roman")) == (SAMPLES["haunts"], [])


def test_only_an_unchanged_built_in_location_is_translated():
    first, second = SAMPLES["Everyday"][:2]
    reading = read_deck(table([first, second[:3]]).encode())
    assert reading.locations == (
        BUILTIN_DECKS[0].locations[0],
        Location(second[0], tuple(second[1:3])),
    )
