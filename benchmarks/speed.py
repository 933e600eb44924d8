"""CPU time from bytes to result. The tools take turns on each page, so that noise hits all alike."""

import time

import peers
import turbohtml
from labelled import read_heap, read_set

import unstencil


def milliseconds(jobs, cases):
    totals = dict.fromkeys(jobs, 0.0)
    for place, case in enumerate(cases):
        for name, job in jobs.items():
            start = time.process_time()
            job(case)
            totals[name] += (time.process_time() - start) * (place > 0)  # the first page pays for imports
    return {name: 1000 * total / (len(cases) - 1) for name, total in totals.items()}


def parse(case):
    return turbohtml.parse(case.html, detect_encoding=True, positions=False)


def records(corpus):
    lists, ours = (
        read_set(corpus / "records/modern"),
        {"unstencil": lambda case: unstencil.extract_records(case.page()).rows},
    )
    floor = milliseconds({"parse": parse, **ours}, lists)
    ms = milliseconds({**ours, "pandas.read_html": peers.with_pandas, "autoscraper": peers.with_autoscraper}, lists)
    return {"records.times_parse": floor["unstencil"] / floor["parse"]}, ms


def content(corpus):
    jobs = {
        "trafilatura": peers.with_trafilatura,
        "resiliparse": peers.with_resiliparse,
        "unstencil": lambda case: unstencil.extract_content(case.page()).text,
        "unstencil, Markdown": lambda case: unstencil.extract_content(case.page()).markdown,
    }
    ms = milliseconds(jobs, read_set(corpus / "content/wcxb")[:300])
    ratios = {f"content.speedup_{peer}": ms[peer] / ms["unstencil"] for peer in ("trafilatura", "resiliparse")}
    return ratios | {"content.markdown_times_text": ms["unstencil, Markdown"] / ms["unstencil"]}, ms


def sites(corpus):
    heap, start = read_heap(corpus), time.process_time()
    templates = unstencil.learn_templates(case.page(with_url=False) for case in heap[::2])
    for case in {case.gold["template"]: case for case in heap[::2]}.values():  # work that is put off counts too
        unstencil.extract_fields(case.page(with_url=False), templates)
    learning = 1000 * (time.process_time() - start) / len(heap[::2])
    jobs = {
        "parse": parse,
        "resiliparse": peers.with_resiliparse,
        "unstencil": lambda case: unstencil.extract_content(case.page(with_url=False), templates).text,
    }
    ms = milliseconds(jobs, heap[1::2])
    return {
        "learn.times_parse": learning / ms.pop("parse"),
        "site_content.speedup_resiliparse": ms["resiliparse"] / ms["unstencil"],
    }, ms
