"""Records, content, templates and fields against their labels."""

import json
import re
from collections import defaultdict
from statistics import fmean, median

import jinja2
from labelled import read_heap, read_set
from scoring.cells import flat
from scoring.record_metrics import score_page
from scoring.site_metrics import adjusted_rand, field_f1
from scoring.text_metrics import shingle_f1, word_f1

import unstencil
from unstencil.content.blocks.leaves import visible_text
from unstencil.items.keys import key_of

NAMES = {
    "title": "title name",
    "title_url": "url link",
    "image_url": "image",
    "price": "price",
    "date": "date time",
    "author": "author user",
}


def means(scores):
    return {name: fmean(values) for name, values in scores.items()}


def records(corpus, extract=lambda case: unstencil.extract_records(case.page()).rows, sets=("modern", "public")):
    """Precision and recall are the paper's: records rightly extracted and aligned, of those extracted or actual."""
    figures = {}
    for name in sets:
        scores, widths, right, extracted, actual = defaultdict(list), [], 0, 0, 0
        for case in read_set(corpus / "records" / name):
            rows, gold = extract(case), case.gold["records"]
            if not gold:
                scores["no_list"].append(not rows)
                continue
            score = score_page(gold, rows)
            right, extracted, actual = right + score.right, extracted + len(rows), actual + len(gold)
            scores["found"].append(score.found)
            if score.aligned is not None:
                scores["aligned"].append(score.aligned)
                scores["cells"].append(score.cells)
                widths.append(len({column for row in rows for column in row}))
                for field in (
                    NAMES.keys() & {field for record in gold for field in record}
                    if case.gold["kind"] != "table"
                    else ()
                ):
                    scores["named"].append(
                        any(word in score.columns.get(field, "").lower() for word in NAMES[field].split())
                    )
        found = means(scores) | {"precision": right / max(extracted, 1), "recall": right / actual}
        found |= {"median_columns": median(widths)} if widths else {}
        figures |= {f"{name}.{figure}": value for figure, value in found.items()}
    return figures


def tables(corpus, extract=lambda case: [table.rows for table in unstencil.find_tables(case.page())]):
    """One table of each page is labelled. It is compared with the best of those offered that are not far larger."""
    scores = defaultdict(list)
    for case in read_set(corpus / "tables/wikipedia"):
        gold = [{str(place): cell for place, cell in enumerate(row) if flat(cell)} for row in case.gold["rows"]]
        gold = list(filter(None, gold))
        offered = (score_page(gold, rows) for rows in extract(case) if len(rows) <= 3 * len(gold))
        cells, aligned = max(((score.cells, score.aligned) for score in offered), default=(0, 0))
        scores["tables.cells"].append(cells)
        scores["tables.aligned"].append(aligned)
    return means(scores)


def content(corpus, extract=lambda case: unstencil.extract_content(case.page()).text):
    wcxb = fmean(word_f1(case.gold["text"], extract(case)) for case in read_set(corpus / "content/wcxb"))
    articles = shingle_f1((case.gold["text"], extract(case)) for case in read_set(corpus / "content/articles"))
    return {"wcxb": wcxb, "articles": articles}


def site_text(heap, extract):
    labelled = (case for case in heap if case.gold.get("text"))
    return fmean(
        word_f1(case.gold["text"], extract(case), " ".join(case.gold.get("optional_text", []))) for case in labelled
    )


VAGUE = re.compile(r"^(details?|label|number|items|other|field)(_|$)|_\d+(_|$)")


def sites(corpus):
    heap = read_heap(corpus)
    gold = [case.gold["template"] for case in heap]
    templates, from_half = (
        unstencil.learn_templates(case.page(with_url=False) for case in some) for some in (heap, heap[::2])
    )
    scores, widths = defaultdict(list), []
    for name in dict.fromkeys(gold):
        cases = [case for case in heap if case.gold["template"] == name and case.gold.get("fields")]
        rows = [unstencil.extract_fields(case.page(with_url=False), templates) for case in cases]
        if names := {column for row in rows for column in row}:
            widths.append(len(names))
            scores["fields.vague"].append(fmean(bool(VAGUE.search(each)) for each in names))
        for field in {field for case in cases for field in case.gold["fields"]}:
            accepted = [case.gold["fields"].get(field, []) for case in cases]
            if len(set(map(flat, accepted))) > 1:  # a constant cannot be told from the template
                scores["fields.swde" if name.startswith("swde-") else "fields.modern"].append(field_f1(accepted, rows))
    return means(scores) | {
        "fields.median_columns": median(widths),
        "grouping": adjusted_rand(gold, _groups(templates, heap)),
        "grouping.unseen_pages": adjusted_rand(gold[1::2], _groups(from_half, heap[1::2])),
        "text": site_text(heap, lambda case: unstencil.extract_content(case.page(with_url=False), templates).text),
        "text.without_templates": site_text(
            heap, lambda case: unstencil.extract_content(case.page(with_url=False)).text
        ),
        **_round_trips(templates, heap),
    }


def _groups(templates, cases):
    return [template.id if (template := templates.match(case.page(with_url=False))) else case.name for case in cases]


def _round_trips(templates, heap):
    """A skeleton, rendered with a page's fields, against that page's visible text and links."""
    skeletons, scores = {each: jinja2.Template(each.skeleton) for each in templates}, defaultdict(list)
    for page in (case.page(with_url=False) for case in heap):
        is_exact = is_plain = False
        if template := templates.match(page):
            row = template.fields(page)
            again = unstencil.Page(skeletons[template].render(row), page.url)
            is_exact = _shown(page) == _shown(again)
            is_plain = is_exact and '_as_shown": "' not in json.dumps(row)
        scores["skeleton.pages_exact"].append(is_exact)
        scores["skeleton.pages_exact_with_no_block_given_whole"].append(is_plain)
    return means(scores)


def _shown(page):
    links = (page.tree.is_tag("a") & ~page.tree.hidden).nonzero()[0]
    targets = filter(None, map(page.links.absolute, page.tree.attribute(links, "href")))
    return "".join(visible_text(page.tree).split()), list(targets)


def items(corpus):
    """F1 of each page's labelled values, read with no template. The shipped weights were trained on these pages."""
    right = given = 0
    for case in (*read_set(corpus / "items/zyte"), *read_set(corpus / "items/pages")):
        row = unstencil.extract_fields(case.page())
        for field, values in case.gold["fields"].items():
            key = key_of(field, str(row.get(field) or ""))
            right += 2 * (bool(key) and key in {key_of(field, value) for value in values})
            given += bool(key) + bool(values)
    return {"items.all": right / given}
