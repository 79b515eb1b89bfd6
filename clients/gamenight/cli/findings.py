"""What `gamenight doctor` finds, and how it is printed."""

import shutil
import textwrap
from enum import Enum
from typing import NamedTuple

import click

from gamenight.schemas.text import printable

_MARGIN = 25
_WIDEST = 100


class Verdict(Enum):
    """Only a fault is sure to stop play or lose moves. A warning may be the operator's choice."""

    OK = "green"
    SKIPPED = "reset"
    WARNING = "yellow"
    FAULT = "red"


class Finding(NamedTuple):
    verdict: Verdict
    topic: str
    text: str
    cure: str = ""
    """Empty if there is nothing to cure, or if `text` is a store's own sentence, which has one."""


def show(finding: Finding) -> None:
    """Some of the text comes from a server, so it is made safe for a terminal."""
    width = max(min(shutil.get_terminal_size().columns, _WIDEST) - _MARGIN, 30)
    paragraphs = [finding.text, *([f"Cure: {finding.cure}"] if finding.cure else [])]
    lines = [
        line
        for paragraph in map(printable, paragraphs)
        for line in textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
    ]
    label = click.style(f"{finding.verdict.name.lower():<9}", fg=finding.verdict.value)
    click.echo(f"{label}{finding.topic:<{_MARGIN - 9}}" + f"\n{'':<{_MARGIN}}".join(lines))
