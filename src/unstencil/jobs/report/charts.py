"""The report's charts, as markup that takes its colours from the page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import cast

from markupsafe import Markup

from unstencil.arrays import thinned
from unstencil.jobs.report.report import NO_TEMPLATE, Report

WIDTH, HEIGHT = 420, 150
MOST_BARS = 12
MOST_POINTS = 200

_FIGURE = Markup("<figure><figcaption>{}</figcaption><p>{}</p>{}</figure>")
_DRAWING = Markup('<svg role="img" aria-label="{}" viewBox="0 0 {} {}">{}</svg>')
_BAR = Markup('<tr><th dir="auto" title="{0}">{0}</th><td><meter value="{1:.3f}"></meter></td><td>{2}</td></tr>')
_TEXT = Markup('<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>')


def charts(report: Report) -> Markup:
    shares = defaultdict(list)
    for row in report.rows:
        shares[str(row["template_name"] or NO_TEMPLATE)].append(cast(float, row["template_share"]))
    names = sorted(shares, key=lambda name: -len(shares[name]))[:MOST_BARS]
    counts = {name: len(shares[name]) for name in names}
    return Markup().join(
        [
            _FIGURE.format(
                "Pages by template",
                "Pages that the site made from one layout share a template.",
                _bars(counts, max(counts.values(), default=1), "{:,}"),
            ),
            _FIGURE.format(
                "Text that is not content",
                "The mean share of a page's text that is menus, footers and the like.",
                _bars({name: fmean(shares[name]) for name in names}, 1, "{:.0%}"),
            ),
            _FIGURE.format(
                "What grouping the pages saves",
                "The paths needed to describe all the pages. The further it falls, the more the pages have in common.",
                _line("Paths needed, as pages are grouped", report.lengths),
            ),
        ]
    )


def _bars(values: Mapping[str, float], most: float, style: str) -> Markup:
    rows = (_BAR.format(name, value / most, style.format(value)) for name, value in values.items())
    return Markup("<div><table>{}</table></div>").format(Markup().join(rows))


def _line(title: str, values: Sequence[float]) -> Markup:
    values = thinned(values, MOST_POINTS)
    if len(values) < 2:
        return Markup("<p>No two pages were alike enough to be grouped.</p>")
    left, right, top, bottom = 60, WIDTH - 10, 10, HEIGHT - 24
    step, scale = (right - left) / (len(values) - 1), (bottom - top) / max(values)
    points = " ".join(f"{left + place * step:.1f},{bottom - value * scale:.1f}" for place, value in enumerate(values))
    marks = [
        Markup('<path d="M{} {}V{}H{}"/><polyline points="{}"/>').format(left, top, bottom, right, points),
        _TEXT.format(left - 6, top + 4, "end", f"{max(values):,.0f}"),
        _TEXT.format(left - 6, bottom, "end", 0),
        _TEXT.format(right, top + 4, "end", f"ends at {values[-1]:,.0f} paths"),
        _TEXT.format(left, HEIGHT - 6, "start", "each page apart"),
        _TEXT.format(right, HEIGHT - 6, "end", "all grouped"),
    ]
    return _DRAWING.format(title, WIDTH, HEIGHT, Markup().join(marks))
