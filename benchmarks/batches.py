"""Many pages: workers, the command's own cost, and growth. Run: python benchmarks/batches.py FOLDER OF 10,000 PAGES"""

import sys
import tempfile
import time
from pathlib import Path

from scaling import COMMAND, measure

from unstencil import Batch, Page, extract_content, read_pages
from unstencil.sources.warc import packed_record

BARE = "import sys, unstencil\nfor page in unstencil.read_pages(sys.argv[1]): unstencil.extract_content(page).row()"
LEARNING = """import itertools, sys, unstencil
unstencil.learn_templates(itertools.islice(unstencil.read_pages(sys.argv[1]), 0, None, int(sys.argv[2])))"""


def report(label, *command):
    seconds, memory = measure(*command, repeats=1)
    print(f"{label:48}{seconds:7.1f} s {memory:6.0f} MB", flush=True)
    return seconds


def content(label, source, output, jobs):
    return report(
        label,
        COMMAND,
        "content",
        source,
        "-o",
        f"{output}/",
        "--format",
        "parquet",
        "--jobs",
        str(jobs),
        "-q",
        "--overwrite",
    )


def archive(pages, path, host):
    with path.open("wb") as stream:
        for number, page in enumerate(pages):
            stream.write(packed_record(Page(page.html, f"https://{host(number)}/{number}")))
    return path


def against_bare_calls(pages, share=125):
    """The CPU time of a batch's `content(single=True)` over that of a loop, on the same pages and by turns.

    Each goes first as often as the other, since the second finds the pages' words and dates in the caches.
    """
    ways = (
        lambda some: list(Batch(some, on_error=lambda _: None).content(single=True)),
        lambda some: [extract_content(page.unparsed()).row() for page in some],
    )
    spent = [0, 0]
    for way in ways:
        way(pages[:20])
    for turn, start in enumerate(range(0, len(pages), share)):
        for place in (turn % 2, 1 - turn % 2):
            before = time.process_time()
            ways[place](pages[start : start + share])
            spent[place] += time.process_time() - before
    return spent[0] / spent[1]


def main(folder, scratch):
    one_site = archive(read_pages(folder), scratch / "site.warc.gz", lambda _: "docs.example")
    times = {}
    for name, source in (("folder", folder), ("WARC", one_site)):
        times[name] = [content(f"{name}, {jobs} workers", source, scratch / "out", jobs) for jobs in (1, 2)]
        print(f"  two workers are {times[name][0] / times[name][1]:.2f} times as fast")
    bare = report("bare calls", sys.executable, "-c", BARE, folder)
    print(f"  the command takes {times['folder'][0] / bare:.2f} times that")

    print(f"a batch of single pages takes {against_bare_calls(list(read_pages(folder))):.2f} times the CPU of a loop")

    tenth, whole = (
        report(f"learning every {step}. page", sys.executable, "-c", LEARNING, folder, str(step)) for step in (10, 1)
    )
    print(f"  ten times the pages take {whole / tenth:.1f} times as long")

    # Small pages, each on a site of its own, so that nothing can be shared.
    small = sorted(read_pages(folder), key=lambda page: len(page.html))[:2000]
    few, many = (archive(small * times, scratch / f"{times}.warc.gz", "site{}.example".format) for times in (5, 50))
    first, second = (
        content(f"content of {count:,} sites", path, scratch / "out", 2)
        for count, path in ((10_000, few), (100_000, many))
    )
    print(f"  ten times the pages take {second / first:.1f} times as long")
    one_pair = archive(small[:20], scratch / "pair.warc.gz", lambda _: "docs.example")  # or it would find nothing
    first, second = (
        report(f"learning {count:,} sites", COMMAND, "learn", path, "--store", scratch / f"{count}.db", "-q", one_pair)
        for count, path in ((10_000, few), (100_000, many))
    )
    print(f"  ten times the pages take {second / first:.1f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
