"""How many lists are ready to use. Run: python benchmarks/columns.py CORPUS (it needs the `train` extra)"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from accuracy import means
from labelled import read_set
from scoring.cells import flat, leaves
from scoring.column_metrics import score_columns

from unstencil import Wrapper, extract_records

ROOT = Path(__file__).parents[1]
LISTS = "columns/lists"

sys.path.append(str(ROOT / "tests"))
from accounting import unaccounted  # noqa: E402


def score(cases, extract=lambda case: extract_records(case.page()).rows, prefix="columns"):
    scores = defaultdict(list)
    for case in cases:
        for name, value in score_columns(case.gold["records"], case.gold["optional"], extract(case)).items():
            scores[f"{prefix}.{name}"].append(value)
    return means(scores)


def with_examples(case):
    """Each wanted field's first value is given."""
    examples = {}
    for record in case.gold["records"]:
        for field, cell in record.items():
            if field not in case.gold["optional"] and flat(cell):
                examples.setdefault(field.partition("|")[0], next(filter(None, leaves(cell))))
    return extract_records(case.page(), examples=examples).rows


def own_pages(cases):
    """Whether a saved wrapper gives its page's table back, and the share of its columns that selectors alone read."""
    same, by_selectors = [], []
    for page in (case.page() for case in cases):
        if len(table := extract_records(page)):
            wrapper = Wrapper.from_json(Wrapper.learn(page).as_json(), "saved")
            same.append(wrapper.apply(page).table.rows == table.rows)
            by_selectors += [not rule.afresh for rule in wrapper.columns]
    return {"wrapper.own_page": fmean(same), "wrapper.by_selectors": fmean(by_selectors)}


def figures(corpus):
    cases = read_set(corpus / LISTS)
    return score(cases) | own_pages(cases) | {"examples.held": score(cases, with_examples)["columns.held"]}


def cross_validated(corpus):
    """Each page is named by a model that has not seen its site."""
    from unstencil.training import names
    from unstencil.training.corpus import read_examples

    examples = list(read_examples(corpus / LISTS))
    lessons = names.lessons_from(examples) + names.further_lessons(ROOT / "labels", corpus)
    models = [names.fit([each for each in lessons if each.fold != fold]) for fold in range(names.FOLDS)]
    model_of = {each.name: models[each.fold(names.FOLDS)] for each in examples}

    def extract(case):
        with patch("unstencil.columns.finishing.shipped_model", lambda: model_of[case.name]):
            return extract_records(case.page()).rows

    return score(read_set(corpus / LISTS), extract, "cross_validated")


def without_value_similarity(corpus):
    with patch("unstencil.records.align.pairwise.similarity", lambda *_: 0.0):
        return score(read_set(corpus / LISTS), prefix="no_value_similarity")


def accounting(corpus):
    """Every page of the corpus counts, since any page may have a list."""
    sets = (read_set(labels.parent) for labels in sorted(corpus.glob("*/*/gold.jsonl")))
    lost = [bool(unaccounted(case.page())) for cases in sets for case in cases]
    return {"accounting.pages": len(lost), "accounting.pages_with_lost_text": sum(lost)}


if __name__ == "__main__":
    for measure in (figures, without_value_similarity, cross_validated, accounting):
        for name, value in measure(Path(sys.argv[1])).items():
            print(f"{name:40}{value:9.3f}", flush=True)
