"""Figures, the targets that they are held to, and the Markdown that shows both."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Literal

TARGET_COLUMNS = ("Measure", "Figure", "Against", "Ratio", "Target", "Result")


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def p99(samples: Sequence[float]) -> float:
    """By the nearest rank."""
    return sorted(samples)[(len(samples) * 99 - 1) // 100]


def times(ratio: float) -> str:
    """Two decimals, or as many more as a small ratio needs to show two digits."""
    decimals = 1 - math.floor(math.log10(ratio)) if 0 < ratio < 0.1 else 2
    return f"{ratio:.{decimals}f}x"


@dataclass(frozen=True)
class Figure:
    """Shown as the median of its samples, with the quartiles in brackets."""

    name: str
    samples: Sequence[float]
    unit: str

    @property
    def value(self) -> float:
        return median(self.samples)

    @property
    def brief(self) -> str:
        return f"{number(self.value)} {self.unit}".strip()

    def __str__(self) -> str:
        if len(self.samples) == 1:
            return self.brief
        low, _, high = quantiles(self.samples, method="inclusive")
        return f"{self.brief} ({number(low)}-{number(high)})"


@dataclass(frozen=True)
class Target:
    bound: Literal["at most", "at least", "below"]
    ratio: float

    def is_met(self, ratio: float) -> bool:
        met = {
            "at most": ratio <= self.ratio,
            "at least": ratio >= self.ratio,
            "below": ratio < self.ratio,
        }
        return met[self.bound]


@dataclass(frozen=True)
class Row:
    """One line of the table of targets."""

    measure: str
    figure: Figure
    against: Figure | None = None
    target: Target | None = None

    def cells(self) -> tuple[str, ...]:
        if self.against is None:
            return (self.measure, str(self.figure), "", "", "", "")
        ratio = self.figure.value / self.against.value
        verdict = ("", "")
        if self.target:
            met = "met" if self.target.is_met(ratio) else "**missed**"
            verdict = (f"{self.target.bound} {self.target.ratio:g}x", met)
        against = f"{self.against.name}: {self.against}"
        return (self.measure, str(self.figure), against, times(ratio), *verdict)


def markdown(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
