"""The report's charts, as inline SVG that takes its colours from the page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import cast

from markupsafe import Markup

from unstencil.arrays import thinned
from unstencil.jobs.report.report import Report

WIDTH, HEIGHT, ROW, LABEL = 420, 220, 22, 104
MOST_BARS = 12
MOST_POINTS = 200

_FRAME = Markup(
    '<figure><figcaption>{0}</figcaption><svg role="img" aria-label="{0}" viewBox="0 0 {1} {2}">{3}</svg></figure>'
)
_TEXT = Markup('<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>')


def charts(report: Report) -> Markup:
    counts, shares = dict(list(report.pages_by_template.items())[:MOST_BARS]), defaultdict(list)
    for row in report.rows:
        shares[row["template"] or "none"].append(cast(float, row["template_share"]))
    return (
        _bars("Pages by template", counts, max(counts.values(), default=1), "{:,}")
        + _bars("Template share of text", {name: fmean(shares[name]) for name in counts}, 1, "{:.0%}")
        + _line("Description length as clusters merge", report.lengths)
    )


def _bars(title: str, values: Mapping[str, float], most: float, style: str) -> Markup:
    marks, row = [], min(HEIGHT / max(len(values), 1), 2 * ROW)
    for place, (name, value) in enumerate(values.items()):
        top, size = place * row, (WIDTH - LABEL - 50) * value / most
        marks += [
            _TEXT.format(LABEL - 8, top + row / 2 + 4, "end", name),
            Markup('<rect x="{}" y="{}" width="{:.1f}" height="{:.0f}" rx="2"/>').format(
                LABEL, round(top + row / 6), max(size, 1), row * 2 / 3
            ),
            _TEXT.format(LABEL + size + 6, top + row / 2 + 4, "start", style.format(value)),
        ]
    return _FRAME.format(title, WIDTH, HEIGHT, Markup().join(marks))


def _line(title: str, values: Sequence[float]) -> Markup:
    values = thinned(values, MOST_POINTS)
    if len(values) < 2:
        return _FRAME.format(title, WIDTH, ROW, _TEXT.format(0, 14, "start", "No two pages were merged."))
    left, right, top, bottom = 60, WIDTH - 10, 10, HEIGHT - 24
    step, scale = (right - left) / (len(values) - 1), (bottom - top) / max(values)
    points = " ".join(f"{left + place * step:.1f},{bottom - value * scale:.1f}" for place, value in enumerate(values))
    marks = [
        Markup('<path d="M{} {}V{}H{}"/><polyline points="{}"/>').format(left, top, bottom, right, points),
        _TEXT.format(left - 6, top + 4, "end", f"{max(values):,.0f}"),
        _TEXT.format(left - 6, bottom, "end", 0),
        _TEXT.format(right, top + 4, "end", f"ends at {values[-1]:,.0f} paths"),
        _TEXT.format(left, HEIGHT - 6, "start", "each page apart"),
        _TEXT.format(right, HEIGHT - 6, "end", "after the last merge"),
    ]
    return _FRAME.format(title, WIDTH, HEIGHT, Markup().join(marks))
