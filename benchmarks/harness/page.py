"""Figures as Markdown, and their places in the manual."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

from . import plot
from .platforms import ROOT


@dataclass(frozen=True)
class Section:
    text: str
    failed: bool = False
    # The ratios to the fastest peer that the README sums up, by workload.
    headline: dict[str, list[float]] = field(default_factory=dict)


def ratio(time: float, *others: float) -> float:
    """Infinite if the first failed, and NaN if only the others did."""
    if math.isinf(time):
        return math.inf
    return time / min(others) if math.isfinite(min(others)) else math.nan


def comparable(ratios: list[float]) -> list[float]:
    return [value for value in ratios if not math.isnan(value)] or [math.nan]


def mean(ratios: list[float]) -> float:
    """A failure stays in the mean, so that it cannot improve it."""
    return geometric_mean(comparable(ratios))


def number(value: float) -> str:
    if not math.isfinite(value):
        return "fails" if math.isinf(value) else "none"
    return f"{value:,.0f}" if value >= 10 else f"{value:#.2g}".rstrip(".")


def table(heading: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def headline(workloads: dict[str, list[float]]) -> str:
    return table(["Cruller's time divided by the faster peer's", "geometric mean", "best", "worst"], [
        [title, number(mean(ratios)), number(min(comparable(ratios))), number(max(comparable(ratios)))]
        for title, ratios in workloads.items()])


def fill(file: Path, texts: dict[str, str]) -> None:
    """Replaces what stands between `<!-- figures: NAME -->` and `<!-- end -->`."""
    file.write_text(re.sub(r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)",
                           lambda place: f"{place[1]}\n{texts[place[2]]}\n\n{place[3]}",
                           file.read_text(encoding="utf-8"), flags=re.S), encoding="utf-8")


def write(sections: dict[str, Section]) -> None:
    fill(ROOT / "docs/performance.md", {name: section.text for name, section in sections.items()})
    workloads = {title: ratios for section in sections.values() for title, ratios in section.headline.items()}
    fill(ROOT / "README.md", {"headline": headline(workloads)})
    (ROOT / "docs/performance.svg").write_text(plot.draw(workloads), encoding="utf-8")
