"""From a file's bytes to its text, whichever encoding an editor or a spreadsheet chose."""

import codecs
import re

from gamenight.schemas.decks import DeckError
from gamenight.schemas.errors import Refusal

_SIGNATURES = {
    "XLSX/DOCX/ZIP": re.compile(rb"PK\x03\x04"),
    "XLS/DOC": re.compile(rb"\xd0\xcf\x11\xe0"),
    "PDF": re.compile(rb"%PDF-"),
    "RTF": re.compile(rb"\{\\rtf"),
    "PNG": re.compile(rb"\x89PNG"),
    "JPEG": re.compile(rb"\xff\xd8\xff"),
    "GIF": re.compile(rb"GIF8[79]a"),
    "WebP": re.compile(rb"RIFF.{4}WEBP", re.DOTALL),
    "HEIC/MP4": re.compile(rb"\x00.{3}ftyp", re.DOTALL),
    "GZIP": re.compile(rb"\x1f\x8b"),
    "HTML/XML": re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml)", re.IGNORECASE),
}
# UTF-32's mark begins with UTF-16's, so it goes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_ASCII_LETTER = re.compile(rb"[A-Za-z]")
_WINDOWS_LETTER = re.compile(rb"[\xc0-\xff]")
_WINDOWS_SMALL_LETTER = re.compile(rb"[\xe0-\xff]")
# Mac Roman's á, ä, å, ç, é, è, ê and ü, which Windows-1252 would read as capitals or not at all.
_MAC_LETTER = re.compile(rb"[A-Za-z][\x87\x8a\x8c-\x90\x9f]")
_DOS_END_OF_FILE = "\x1a"


def decoded(data: bytes) -> str:
    for kind, signature in _SIGNATURES.items():
        if signature.match(data):
            raise Refusal(DeckError.NOT_TEXT, kind=kind)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise Refusal(DeckError.BAD_ENCODING, line=len(f"{before}.".splitlines())) from None
    return text.replace("\N{BYTE ORDER MARK}", "").rstrip(_DOS_END_OF_FILE)


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    return _unmarked_utf16(data) or _single_byte(data) or "utf-8"


def _unmarked_utf16(data: bytes) -> str | None:
    """UTF-16 shows in its line breaks, each of which comes with a zero byte."""
    if b"\0" not in data:
        return None
    little_endian = data[1::2].count(0) > data[::2].count(0)
    encoding = "utf-16-le" if little_endian else "utf-16-be"
    text = data.decode(encoding, "replace")
    broken_into_lines = "\n" in text or "\r" in text
    return encoding if broken_into_lines or data.count(0) > len(data) / 4 else None


def _single_byte(data: bytes) -> str | None:
    """The Western encoding that the data is in, if it is neither UTF-8 nor damaged UTF-8."""
    if data.decode(errors="ignore").encode() == data or _UTF8_LETTER.search(data):
        return None
    if len(_WINDOWS_LETTER.findall(data)) > len(_ASCII_LETTER.findall(data)):
        return None  # Another script's code page, which Windows-1252 would turn into nonsense.
    if _MAC_LETTER.search(data) and not _WINDOWS_SMALL_LETTER.search(data):
        return "mac-roman"
    return "cp1252"
