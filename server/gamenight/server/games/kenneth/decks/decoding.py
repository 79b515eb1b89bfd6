"""From a file's bytes to its text, whether it is in some encoding or in an Excel workbook."""

import csv
import io
import re
import warnings
from zipfile import ZipFile

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal
from gamenight.server.games.kenneth.decks.draft import Draft
from gamenight.server.games.kenneth.decks.limits import check_size

MAX_UNPACKED_MB = 8
MAX_CELLS = 200_000

_NOT_TEXT = re.compile(
    rb"(?s)(?P<XLS_DOC>\xd0\xcf\x11\xe0)|(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<PNG>\x89PNG)"
    rb"|(?P<JPEG>\xff\xd8\xff)|(?P<GIF>GIF8[79]a)|(?P<WebP>RIFF.{4}WEBP)|(?P<HEIC_MP4>\0.{3}ftyp)"
    rb"|(?P<GZIP>\x1f\x8b)|(?P<HTML_XML>(?:\xef\xbb\xbf)?\s*<(?i:!doctype|html|\?xml))"
)
# UTF-32's byte order mark begins with UTF-16's, so it goes first.
_UNICODE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_CODE_PAGES = [f"cp{page}" for page in (*range(1250, 1258), 850, 874, 932, 949)] + ["gbk", "big5"]
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# Mac Roman's á, ä, å, ç, é, è, ê and ü, which Windows-1252 would read as capitals or not at all.
_MAC_ROMAN = re.compile(rb"[^\xe0-\xff]*?[A-Za-z][\x87\x8a\x8c-\x90\x9f][^\xe0-\xff]*+")
_UNFAMILIAR = re.compile(  # Polish ń and ę read as ñ and ê, but stand where those never do.
    r"(?i)[^\0-\x7fåäöüßáéêíóúñ\xa0‘’„“”–—…•€£¿¡]|\w[„“”¿¡£]\w|[À-ÿ]{4}|ñ(?![aeiouá-ú])|ê(?![clmnptv])"
)
_NOT_WESTERN = re.compile(r"(?i)[ðþý∂-≥\ufffd]|[À-ÿ]{4}|[a-z][¡-¿„“”†‡][a-z]|[£¥³¹¯¼¾][a-z]")


def opened(data: bytes, draft: Draft) -> bytes | str:
    """A text's bytes, or the text of a workbook's first sheet. Any other file is refused."""
    if other := _NOT_TEXT.match(data):
        raise Refusal(DeckError.NOT_TEXT, kind=str(other.lastgroup).replace("_", "/"))
    try:
        return _first_sheet(io.BytesIO(data), draft) if data.startswith(b"PK\x03\x04") else data
    except Exception as error:  # A damaged or foreign archive raises a dozen kinds.
        foreign = Refusal(DeckError.NOT_TEXT, kind="XLSX/DOCX/ZIP")
        raise error if isinstance(error, Refusal) else foreign from None


def text_of(data: bytes, draft: Draft) -> str:
    encoding = _unicode_form(data) or _code_page(data, draft)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise Refusal(DeckError.BAD_ENCODING, line=len(f"{before}.".splitlines())) from None
    return text.replace("\N{BYTE ORDER MARK}", "").rstrip("\x1a")  # DOS ends a file with that.


def _unicode_form(data: bytes) -> str | None:
    if marked := [form for form in _UNICODE if data.startswith("\N{BYTE ORDER MARK}".encode(form))]:
        return marked[0]
    # Unmarked UTF-16 shows in its line breaks, each of which comes with a zero byte.
    utf16 = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    breaks = len(re.findall("[\r\n]", data.decode(utf16, "replace")))
    if data.count(0) > len(data) / 4 or breaks > len(re.findall(b"[\r\n]", data)) / 2:
        return utf16
    # Damaged UTF-8 is still UTF-8, to be refused, unless it is far more damaged than whole.
    strays = len(data) - len(data.decode(errors="ignore").encode())
    return "utf-8" if strays <= 4 * len(_UTF8_LETTER.findall(data)) else None


def _code_page(data: bytes, draft: Draft) -> str:
    """Western, if that spells as the catalogue's languages do. All else is a guess, and named."""
    western = "mac-roman" if _MAC_ROMAN.fullmatch(data) else "windows-1252"
    if not _UNFAMILIAR.search(text := data.decode(western, "replace")):
        return western
    import chardet

    guesses = chardet.detect(data, include_encodings=_CODE_PAGES)["encoding"], "windows-1250"
    other = next((g for g in guesses if g and data.decode(g, "replace") != text), western)
    likely = "other-alphabet" if other == guesses[0] and _NOT_WESTERN.search(text) else "western"
    encoding = western if draft.choose(likely, "western", "other-alphabet") == "western" else other
    draft.warn(DeckError.ASSUMED_ENCODING, 0, encoding=encoding.title())
    return encoding


def _first_sheet(file: io.BytesIO, draft: Draft) -> str:
    """The text that copying the sheet's cells would give."""
    import openpyxl

    too_big = Refusal(DeckError.BIG_WORKBOOK, limit=MAX_UNPACKED_MB, cells=MAX_CELLS)
    # The zipfile module never unpacks more than the size that a member declares.
    if sum(part.file_size for part in ZipFile(file).infolist()) > MAX_UNPACKED_MB * 2**20:
        raise too_big
    warnings.filterwarnings("ignore", module="openpyxl")  # They are about styles and the like.
    book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    sheet, *others = [each for each in book.worksheets if each.sheet_state == "visible"]
    for other in others:
        draft.warn(DeckError.SKIPPED_SHEET, 0, name=other.title)
    sheet.reset_dimensions()  # Some programs declare wrong ones.
    rows, cells = [], 0
    for row in sheet.iter_rows(values_only=True):
        if (cells := cells + max(len(row), 1)) > MAX_CELLS:
            raise too_big
        rows.append(["" if cell is None else str(cell) for cell in row])
    check_size(sum(len(cell) for row in rows for cell in row))  # Cells can share one long text.
    if all(sum(map(bool, row)) < 2 for row in rows):
        return "\n".join("\t".join(row).rstrip() for row in rows)
    csv.writer(text := io.StringIO(), "excel-tab").writerows(rows)
    return text.getvalue()
