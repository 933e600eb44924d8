"""The report as one HTML file."""

from pathlib import Path

from jinja2 import Template

from unstencil.columns.table.display import as_html
from unstencil.jobs.report.charts import charts
from unstencil.jobs.report.report import Report

CHART_STYLE = Path(__file__).with_name("charts.css")


def write_document(report: Report) -> str:
    document: Template = Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8"), autoescape=True)
    return document.render(
        pages=len(report.rows),
        templates=len(report.pages_by_template.keys() - {"none"}),
        chart_style=CHART_STYLE.read_text(encoding="utf-8"),
        charts=charts(report),
        table=as_html(report.table.series, "the share is of the page's visible text", most=len(report.rows)),
    )
