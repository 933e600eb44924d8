"""Content on sites that the model has not seen, beside trafilatura. Run: python benchmarks/content.py CORPUS [FOLDS]

With 0 folds, it trains on all the pages and writes the weights that ship.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import trafilatura
from scoring.cells import f1
from scoring.text_metrics import WORD, WORD_OR_CHARACTER, shingle_f1, snippet_counts, word_f1

from unstencil.content.classifier.model import WEIGHTS
from unstencil.training import classifier
from unstencil.training.corpus import read_examples
from unstencil.training.lessons import lessons_from


def trafilatura_text(example):
    return trafilatura.extract(example.page.html, include_comments=False) or ""


def labelled(example):
    """Where only passages are labelled, trafilatura's text is the label if it agrees with all of them."""
    if "with" in (labels := example.labels):
        text = trafilatura_text(example)
        if len(set(snippet_counts(labels["with"], labels["without"], text))) == 1:
            labels["text"] = text
    return example


def figures(examples, texts):
    """Each set by its own measure."""
    scores, pairs, counts = defaultdict(list), [], []
    for example in examples:
        name, labels, text = example.name.partition("/")[0], example.labels, texts.get(example.name, "")
        if "with" in labels:
            counts.append(snippet_counts(labels["with"], labels["without"], text))
        elif name == "articles":
            pairs.append((labels["text"], text))
        else:
            optional = " ".join(labels.get("optional_text", []))
            score = word_f1(labels["text"], text, optional, WORD if name == "wcxb" else WORD_OR_CHARACTER)
            for figure in (name, f"{name}.{labels['kind']}") if name == "wcxb" else (name,):
                scores[figure].append(score)
    pooled = {"articles": shingle_f1(pairs), "snippets": f1(*map(sum, zip(*counts, strict=True)))}
    return {name: fmean(values) for name, values in sorted(scores.items())} | pooled


if __name__ == "__main__":
    folders = sorted(labels.parent for labels in Path(sys.argv[1]).glob("content/*/gold.jsonl"))
    examples = [labelled(example) for folder in folders for example in read_examples(folder)]
    lessons, folds = lessons_from(examples), int(sys.argv[2]) if len(sys.argv) > 2 else 5
    if not folds:
        sys.exit(classifier.fit(lessons).save(WEIGHTS))
    ours = figures(examples, classifier.held_out_texts(lessons, examples, folds))
    theirs = figures(examples, {example.name: trafilatura_text(example) for example in examples})
    print(*(f"{name:24}{ours[name]:8.3f}{theirs[name]:8.3f}" for name in ours), sep="\n")
