"""Wrappers on a site's other pages and after a redesign, and the next link."""

import re
import time
from collections import Counter, defaultdict
from hashlib import blake2b
from statistics import fmean
from urllib.parse import unquote

from labelled import read_heap, read_set

import unstencil
from unstencil import Page, Wrapper
from unstencil.columns.names import PLAIN
from unstencil.columns.table.cells import as_text
from unstencil.records.find.regions import Search, main_region


def listings(corpus):
    by_template = defaultdict(list)
    for case in read_heap(corpus):
        if "page" in case.gold:
            by_template[case.gold["template"]].append(case)
    return [sorted(cases, key=lambda case: (case.gold["page"], case.gold["path"])) for cases in by_template.values()]


def on_its_site(case):
    return Page(case.html, f"https://site.example/{case.gold['path']}", case.gold.get("encoding"), source=case.name)


def has_same_rows(saved, fresh):
    """The same records, with the same text in each column that both name. Fresh columns vary from page to page."""
    texts = [{each.name: list(map(as_text, each.cells)) for each in table.series} for table in (saved, fresh)]
    shared = [name for name in texts[0] if name in texts[1] and not name.startswith(PLAIN)]
    return bool(shared) and all(texts[0][name] == texts[1][name] for name in shared)


def other_pages(corpus, worst):
    same, spent = [], {"wrapper": 0.0, "fresh": 0.0}
    for first, *others in listings(corpus):
        wrapper = Wrapper.learn(on_its_site(first))
        for case in others:
            start = time.process_time()
            saved = wrapper.apply(on_its_site(case)).table
            middle = time.process_time()
            fresh = unstencil.extract_records(on_its_site(case))
            spent["wrapper"] += middle - start
            spent["fresh"] += time.process_time() - middle
            if len(fresh):
                same.append(has_same_rows(saved, fresh))
                worst += [f"other rows: {case.name}"] * (not same[-1])
    return {"wrapper.same_rows": fmean(same), "wrapper.time_of_fresh": spent["wrapper"] / spent["fresh"]}


def next_links(corpus, worst):
    """The link is right if it names the next saved page, or else holds that page's number or offset."""
    right = []
    for cases in listings(corpus):
        series = defaultdict(dict)
        for case in cases:
            series[re.sub(r"(?:page[-_/]?)?\d+/?|index|\.html", "", case.gold["path"])][case.gold["page"]] = case
        for pages in series.values():
            for number, case in pages.items():
                link = unquote(unstencil.next_link(on_its_site(case)) or "")
                if number + 1 in pages:
                    offsets = {number + 1, *(number * size for size in (10, 20, 25))}
                    right.append(bool(offsets & set(map(int, re.findall(r"(?<=[=/_e-])\d+", link)))))
                    worst += [f"next link: {case.name} {case.gold['path']} {link}"] * (not right[-1])
    return {"next_link.right": fmean(right)}


def rename_classes(page):
    for element in page.document.select("[class], [id]"):
        for name in {"class", "id"} & set(element.attrs):
            words = (element.attr(name) or "").split()
            # A class that hides an element stands for a style sheet, which a redesign would rename along with it.
            hiding = [word for word in words if unstencil.page.visibility.hides_by_class(element.attr("class") or "")]
            renamed = [f"q{blake2b(word.encode(), digest_size=6).hexdigest().translate(_LETTERS)}" for word in words]
            element.attrs[name] = " ".join(renamed)
            if hiding and name == "class":
                element.attrs["hidden"] = ""


_LETTERS = str.maketrans("0123456789", "ghjkmnpvwx")


def with_records(case, part, *, redesigned):
    """The page with a slice of its records. A redesign renames all classes, adds wrappers and swaps two fields."""
    page = case.page()
    tree, region = page.tree, main_region(Search(page))
    kept = range(len(region))[part]
    # A table's columns move with their headers. Where cells span, the first two of each row are not two columns.
    table = next(
        (tree.element[row].closest("table") for row in region.start[:1] if tree.name[row] in {"tr", "tbody"}), None
    )
    headers = [row for row in table.select("tr") if not row.select("td")] if table else []
    can_swap = not (headers and table.select("[rowspan], [colspan]"))
    for cells in (row.select("th") for row in headers if redesigned and can_swap):
        cells = [cell for cell in cells if cell.text.strip()]
        cells[0].insert_before(cells[1]) if len(cells) > 1 else None
    for number, (start, stop) in enumerate(zip(region.start.tolist(), region.stop.tolist(), strict=True)):
        if number not in kept:
            for node in range(start, stop):
                if tree.parent[node] < start and tree.end[node] <= stop:
                    tree.element[node].extract()
        elif redesigned:
            rearrange(tree, start, can_swap)
    if redesigned:
        rename_classes(page)
        page.body.wrap_children(type(page.body)("div"))
    return Page(page.document.html, page.url, source=case.name)


def rearrange(tree, node, can_swap):
    def fields(parent):
        return [child for child in tree.children(parent) if tree.text_within[child] and not tree.is_text[child]]

    while len(fields(node)) == 1:
        [node] = fields(node)
    children = [tree.element[child] for child in fields(node)]
    if len(children) > 1:
        if can_swap:
            children[0].insert_before(children[1])
        for child in children:
            if child.tag in {"td", "th", "tr", "li", "dt", "dd"}:
                child.wrap_children(type(child)("div")) if child.tag != "tr" else None
            else:
                child.wrap(type(child)("span" if child.tag in {"a", "span", "b", "time"} else "div"))


def redesigns(corpus, worst):
    """Saved from the first two thirds of a page's records, and applied to the last two thirds, redesigned."""
    found, total, mixed_up = 0, 0, 0
    for case in read_set(corpus / "records/modern"):
        third = len(unstencil.extract_records(case.page())) // 3
        before = with_records(case, slice(2 * third), redesigned=False)
        if third < 2 or not len(unstencil.extract_records(before)):
            continue
        wrapper = Wrapper.learn(before)
        truth = wrapper.apply(with_records(case, slice(third, 3 * third), redesigned=False)).table
        got = wrapper.apply(with_records(case, slice(third, 3 * third), redesigned=True)).table
        for column, read in zip(truth.series, got.series, strict=True):
            if any(column.cells):
                shares = {each.name: agreement(each.cells, read.cells) for each in truth.series}
                is_found, is_mixed_up = (
                    shares[column.name] >= 0.8,
                    max(shares.values()) > max(0.5, shares[column.name] + 0.2),
                )
                found, total, mixed_up = found + is_found, total + 1, mixed_up + is_mixed_up
                worst += [f"redesign: {case.name} {column.name} {shares[column.name]:.2f} {is_mixed_up}"] * (
                    not is_found
                )
    return {"redesign.columns_found": found / total, "redesign.columns_mixed_up": mixed_up}


def agreement(wanted, read):
    """The share of the filled cells that both have, in any row."""
    first, second = (Counter(re.sub(r"\W", "", str(cell)) for cell in cells if cell) for cells in (wanted, read))
    return (first & second).total() / max(first.total(), second.total(), 1)


def score(corpus, worst):
    return other_pages(corpus, worst) | next_links(corpus, worst) | redesigns(corpus, worst)
