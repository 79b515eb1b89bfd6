"""The apostrophe that makes a spreadsheet take a cell for text, not a formula, number or date."""

import re

# After a semicolon too, since much of Europe's Excel starts a new cell there.
_FORMULA_START = r"""(?=['" ]*+[-=+@－＝＋＠])"""
_NUMBER = r"(?='*+[0-9][-0-9.,:/%eE ]*+$)"
_NEEDS_GUARD = re.compile(rf"(?:^|(?<=;)){_FORMULA_START}|^{_NUMBER}")
_GUARD = re.compile(rf"(?:^|(?<=;))'{_FORMULA_START}|^'{_NUMBER}")
_TEXT_FORMULA = re.compile(r'="([^"]*+)"')


def guarded(name: str) -> str:
    return _NEEDS_GUARD.sub("'", name)


def unguarded(cell: str) -> str:
    """The name in a cell. An apostrophe that guards nothing, as in "'90s disco", stays."""
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1]
    return _GUARD.sub("", cell)
