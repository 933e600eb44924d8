"""All the figures on a corpus, with charts. Run: python benchmarks/run.py CORPUS [FOLDER FOR THE CHARTS]"""

import sys
from pathlib import Path

import accuracy
import columns
import peers
import speed
import wrappers
from labelled import read_heap
from matplotlib.figure import Figure
from published import extract_as_published

import unstencil

STAGES = {
    "as published": lambda case: extract_as_published(case.page()).rows,
    "spectral": lambda case: unstencil.extract_records(case.page(), method="spectral").rows,
    "anchored": lambda case: unstencil.extract_records(case.page()).rows,
}
LIST_PEERS = {"pandas.read_html": peers.with_pandas, "autoscraper": peers.with_autoscraper}
TEXT_PEERS = {"trafilatura": peers.with_trafilatura, "resiliparse": peers.with_resiliparse}


def show(heading, figures):
    print(f"\n{heading}", *(f"  {name:40}{value:9.3f}" for name, value in figures.items()), sep="\n", flush=True)
    return figures


def draw(path, panels, style="%.2f"):
    figure = Figure(figsize=(3.6 * len(panels), 2.3), layout="constrained")
    for axes, (title, values) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
        colours = ["#9aa5ad" if name in TEXT_PEERS | LIST_PEERS else "#14776d" for name in values]
        axes.bar_label(axes.barh(list(values), list(values.values()), color=colours), fmt=style, padding=3)
        axes.set(title=title, xticks=[], xlim=(0, 1.25 * max(values.values())))
        axes.invert_yaxis()
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, dpi=90)


def main(corpus, folder):
    folder.mkdir(exist_ok=True)
    timed = {"Records": speed.records, "Content": speed.content, "By templates": speed.sites}
    times = {}
    for name, measure in timed.items():
        ratios, times[f"{name} (ms a page)"] = measure(corpus)
        show(f"{name}: speed", ratios | times[f"{name} (ms a page)"])
    draw(folder / "speed.png", times, "%.1f")

    lists = {name: show(f"Records: {name}", accuracy.records(corpus, extract)) for name, extract in STAGES.items()}
    for name, extract in LIST_PEERS.items():  # only the modern pages have fields, of which autoscraper needs an example
        lists[name] = show(f"Records: {name}", accuracy.records(corpus, extract, ["modern"]))
    titles = {"Precision": "modern.precision", "Recall": "modern.recall", "Found (F1)": "modern.found"}
    draw(
        folder / "records.png",
        {title: {name: each[key] for name, each in lists.items()} for title, key in titles.items()},
    )

    show("Columns", columns.figures(corpus))
    show("Real tables", accuracy.tables(corpus))
    show("Real tables: pandas.read_html", accuracy.tables(corpus, peers.tables_of_pandas))

    show("Content, on its training pages", accuracy.content(corpus))
    for name, extract in TEXT_PEERS.items():
        show(f"Content: {name}", accuracy.content(corpus, extract))
    show("Items", accuracy.items(corpus))
    show("Sites", accuracy.sites(corpus))
    heap = read_heap(corpus)
    show("Sites' text: peers", {name: accuracy.site_text(heap, extract) for name, extract in TEXT_PEERS.items()})
    show("Wrappers", wrappers.score(corpus, []))


if __name__ == "__main__":
    if len(sys.argv) not in {2, 3}:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) == 3 else "charts"))
