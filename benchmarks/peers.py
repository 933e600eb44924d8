"""Other tools, each called as its own documentation says."""

from functools import partial
from io import StringIO
from unittest import mock

import pandas
import trafilatura
from autoscraper import AutoScraper
from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree


def with_trafilatura(case):
    return trafilatura.extract(case.html) or ""


def with_resiliparse(case):
    return extract_plain_text(HTMLTree.parse_from_bytes(case.html), main_content=True)


def _read_html(case, **options):
    try:
        tables = pandas.read_html(StringIO(_decoded(case)), flavor="lxml", **options)
    except (ValueError, IndexError):  # it has none
        return []
    cells = (table.fillna("").astype(str).to_numpy().tolist() for table in tables)
    return [[{str(place): cell for place, cell in enumerate(row)} for row in rows] for rows in cells]


def tables_of_pandas(case):
    """With its conversion of numbers turned off, since the labels are the cells' texts."""
    with mock.patch("pandas.io.html.TextParser", partial(pandas.io.html.TextParser, dtype=str)):
        return _read_html(case, thousands=None, keep_default_na=False)


def with_pandas(case):
    """The page's largest `<table>`."""
    return max(_read_html(case), key=lambda rows: sum(map(len, rows)), default=[])


def with_autoscraper(case):
    """It is given the first labelled record's values as its example, which no other tool here gets."""
    first = next(iter(case.gold["records"]), {})
    wanted = {
        name: [value] for name, value in first.items() if value and isinstance(value, str) and not name.endswith("_url")
    }
    scraper, html = AutoScraper(), _decoded(case)
    try:
        if not wanted or not scraper.build(html=html, wanted_dict=wanted):
            return []
    except ValueError:  # its parser fails on some attributes
        return []
    columns = {
        name: values for name, values in scraper.get_result_similar(html=html, group_by_alias=True).items() if values
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=False)]


def _decoded(case):
    return case.html.decode(case.gold.get("encoding") or "utf-8", errors="replace")
