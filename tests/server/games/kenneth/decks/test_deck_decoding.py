"""Files that are not Unicode text: old code pages, and Excel workbooks."""

import io
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.reading import read_deck

ROWS = [["Café", "Smith, Jr.", 'The "boss"'], ["1984", "Clerk"]]


def rows_of(reading):
    return [[place.name, *place.roles] for place in reading.locations]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("Windows-1250", "Plaża;Złodziej\nSzkoła;Woźny"),
        ("Windows-1251", "Банк;Кассир\nПляж;Спасатель"),
        ("Windows-1252", "Crèche;Garçon\nHôtel;Maître"),
        ("Windows-1253", "Τράπεζα;Ταμίας\nΠαραλία;Ναυαγοσώστης"),
        ("Windows-1254", "Çarşı;Satıcı\nOkul;Öğretmen"),
        ("Cp932", "銀行;警備員\n学校;せいと"),
    ],
)
def test_an_old_code_page_is_read_with_a_warning_that_names_it(encoding, text):
    reading = read_deck(text.encode(encoding))
    assert rows_of(reading) == [line.split(";") for line in text.splitlines()]
    assert [warning.details for warning in reading.warnings] == [{"encoding": encoding}]


def test_letters_that_could_be_western_can_be_switched():
    data = "Nádraží;Průvodčí\nŠkola;Učitel".encode("cp1250")
    assert read_deck(data).others == ("other-alphabet",)
    assert rows_of(read_deck(data, ["other-alphabet"]))[1] == ["Škola", "Učitel"]


@pytest.mark.parametrize("text", ["Stajnia;Koń\nKlasa;Uczeń", "Urząd;Urzędnik\nLas;Zwierzę"])
def test_western_letters_are_named_as_a_guess_whenever_they_could_be_others(text):
    rows = [line.split(";") for line in text.splitlines()]
    assert read_deck(text.encode("cp1250")).warnings[0].code == "deck.assumed-encoding"
    assert rows_of(read_deck(text.encode("cp1250"), ["other-alphabet"])) == rows


def workbook(rows, *other_sheets):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for name in other_sheets:
        book.create_sheet(name).append(["Elsewhere"])
    book.active = len(other_sheets)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        [ROWS[0], [1984, "Clerk"]],
        [[], [None, "Place", "Role 1", "Role 2"], *([None, *row] for row in ROWS)],
        [["Location", "Roles"], ["Café", '"Smith, Jr."\nThe "boss"'], ROWS[1]],
        [['Café: "Smith, Jr.", The "boss"'], ["1984: Clerk"]],
    ],
)
def test_a_workbook_reads_like_its_cells(rows):
    reading = read_deck(workbook(rows))
    assert (rows_of(reading), reading.warnings) == (ROWS, ())


def test_a_workbook_may_have_roles_indented_by_a_column():
    rows = [["Mill"], [None, "Cat"], ["Inn"], [None, "Cook"]]
    assert rows_of(read_deck(workbook(rows))) == [["Mill", "Cat"], ["Inn", "Cook"]]


def test_a_workbook_may_hold_no_more_text_than_any_other_deck():
    with pytest.raises(Refusal, match="too-big"):
        read_deck(workbook([["x" * 30_000] * 9]))


def test_only_the_first_sheet_is_read_and_the_others_are_named():
    reading = read_deck(workbook(ROWS, "Spare"))
    assert (rows_of(reading), reading.warnings[0].details) == (ROWS, {"name": "Spare"})


def test_a_workbook_may_unpack_to_only_so_much():
    with ZipFile(file := io.BytesIO(workbook(ROWS)), "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(8 * 2**20))
    with pytest.raises(Refusal, match="big-workbook"):
        read_deck(file.getvalue())


def test_a_workbook_may_span_only_so_many_cells():
    with pytest.raises(Refusal, match="big-workbook"):
        read_deck(workbook([{"XFD": "far"}] * 13))


def test_a_workbook_is_unpacked_once_however_many_readings_it_has():
    file = workbook([["Paris, France"], ["Rome, Italy"]], "Spare")
    with patch.object(openpyxl, "load_workbook", wraps=openpyxl.load_workbook) as load:
        reading = read_deck(file)
    assert (reading.others, load.call_count) == (("whole",), 1)
