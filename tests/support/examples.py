"""The examples in the docs, so that tests run just what a reader would copy."""

import re

from tests.support.paths import ROOT


def example(page, language):
    """The first block in that language."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]
