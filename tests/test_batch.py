import json
import ntpath
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client, LocalCluster
from pages import EXAMPLES, ROOT, product, save, shop, story

from unstencil import Batch, Page, Store, UnstencilError, Workers, collect_records, extract_content, read_pages
from unstencil.content.classifier import Classifier, classify, classify_all, selection
from unstencil.jobs.batch import folder
from unstencil.jobs.batch import workers as workers_module
from unstencil.page import page as page_module
from unstencil.page.embedded import Embedded
from unstencil.sources import reading


@pytest.fixture
def heap(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "SHARD_PAGES", 8)
    return save(tmp_path / "heap", [*map(product, range(20)), *map(story, range(12))])


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as started:
        yield started


def everything(batch, store):
    batch.learn(store)
    learned = [(each.id, list(each.members)) for each in store.templates()]
    return list(batch.content()), list(batch.content(store)), batch.fields().rows, batch.report().rows, learned


@pytest.mark.slow
def test_any_executor_gives_the_same(heap, workers, tmp_path):
    alone = everything(Batch(heap), Store(tmp_path / "0.db"))
    assert [len(each) for each in alone] == [32, 32, 32, 32, 2]
    assert everything(Batch(heap, executor=workers), Store(tmp_path / "1.db")) == alone
    with ThreadPoolExecutor(3) as threads:
        assert everything(Batch(heap, executor=threads, ahead=1), Store(tmp_path / "2.db")) == alone


def test_records_of_all_shards_are_aligned_together(heap, workers, tmp_path):
    def sale(number):
        return "<del>$99.00</del>" * (number > 70)

    lists = save(tmp_path / "lists", [shop(range(n, n + 5), sale) for n in range(0, 100, 5)])
    assert Batch(lists, executor=workers).records() == collect_records(read_pages(lists))


def troubled(page):
    if page.source.endswith("/3.html"):
        os._exit(1)
    if page.source.endswith("/21.html"):
        time.sleep(600)
    return 1 / (not page.source.endswith("/30.html")) and page.source


@pytest.mark.slow
def test_a_page_that_kills_hangs_or_raises_costs_only_itself(heap, workers):
    errors = []
    found = list(Batch(heap, executor=workers, patience=3, on_error=errors.append).map(troubled))
    assert found == [f"{heap}/{number}.html" for number in range(32) if number not in {3, 21, 30}]
    assert [str(error).partition(":")[0] for error in errors] == [f"{heap}/{number}.html" for number in (3, 21, 30)]


def test_a_dask_cluster_gives_the_same_also_when_a_worker_is_killed(cli, heap, tmp_path):
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        victims = list(client.run(os.getpid).values())[:1]

        def kill(pages, share):
            while victims:
                os.kill(victims.pop(), signal.SIGKILL)

        batch = Batch(heap, executor=client.get_executor(pure=False), ahead=3, on_progress=kill)
        assert (list(batch.content()), victims) == (list(Batch(heap).content()), [])
        many = save(tmp_path / "many", map(story, range(520)))
        done = cli("content", many, "--scheduler", cluster.scheduler_address)
        assert (done.returncode, done.out) == (0, cli("content", many, "--jobs", 1).out)


def test_a_killed_job_resumes_with_no_page_lost_or_doubled(cli, tmp_path):
    save(tmp_path / "heap", map(story, range(1600)))
    (tmp_path / "heap/7.html").write_bytes(b"")
    arguments = ["content", "heap", "-o", "out/", "--format", "jsonl", "--jobs", "1"]
    process = subprocess.Popen([sys.executable, "-m", "unstencil", *arguments], cwd=tmp_path)
    while not (tmp_path / "out/part-00001.jsonl").exists() and process.poll() is None:
        time.sleep(0.01)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    written = (tmp_path / "out/part-00000.jsonl").stat().st_ino
    done = cli(*arguments)
    assert (done.returncode, "7.html: the file is empty" in done.err, "earlier run" in done.err) == (1, True, True)
    assert (tmp_path / "out/part-00000.jsonl").stat().st_ino == written

    def sources():
        parts = sorted(Path(tmp_path / "out").iterdir())
        return [json.loads(line)["source"] for part in parts for line in part.read_text().splitlines()]

    assert sources() == [f"heap/{number}.html" for number in range(1600) if number != 7]
    done = cli("content", "heap/1.html", *arguments[2:])
    assert (done.returncode, "larger job" in done.err, len(sources())) == (1, True, 1599)
    cli("content", "heap/1.html", *arguments[2:], "--overwrite")
    assert sources() == ["heap/1.html"]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_a_finished_folder_is_not_replaced_unawares(cli, tmp_path, format):
    save(tmp_path / "heap", map(story, range(3)))
    output = ["-o", "out/", "--format", format]
    assert "replacing" not in cli("content", "heap", *output).err
    assert "replacing the output" in cli("content", "heap", *output).err
    assert "larger job" in cli("content", "heap/1.html", *output).err
    with folder.claimed(tmp_path / "out"):
        assert "another job is writing" in cli("content", "heap", *output).err


@pytest.mark.slow
def test_a_job_starts_over_once_its_store_was_relearned(cli, tmp_path):
    save(tmp_path / "heap", map(story, range(501)))
    (store := Store(tmp_path / "s.db")).learn(map(product, range(4)))
    command = ["content", "heap", "-o", "out/", "--format", "jsonl", "--store", "s.db", "--jobs", 1, "--overwrite"]
    (obstacle := tmp_path / "out/part-00001.jsonl").mkdir(parents=True)
    assert cli(*command).returncode == 1
    obstacle.rmdir()
    store.learn(map(story, range(6)))
    assert cli(*command).returncode == 0
    lines = [line for part in (tmp_path / "out").iterdir() for line in part.read_text().splitlines()]
    assert {json.loads(line)["template"] for line in lines} == {store.templates()[0].id}


@pytest.mark.slow
def test_a_scheduler_without_workers(monkeypatch):
    monkeypatch.setattr(workers_module, "PATIENCE", 2)
    with (
        LocalCluster(n_workers=0, processes=True, host="127.0.0.1", dashboard_address=None) as empty,
        pytest.raises(UnstencilError, match="no workers"),
        workers_module.cluster(empty.scheduler_address),
    ):
        pass


@pytest.mark.slow
def test_the_limits_of_windows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        count = Workers(128).count
    monkeypatch.setattr(folder, "os", SimpleNamespace(path=ntpath))
    names, _ = folder.relative_names([r"C:\a\x\1.html", r"c:\a\y\1.html", r"D:\b\1.html"])
    assert (count, list(names.values())) == (61, [r"c\x\1.html", r"c\y\1.html", r"d\1.html"])


def test_a_batch_of_single_pages_parses_each_once(monkeypatch):
    pages, parsed, parse = [Page(story(number)) for number in range(3)], [], page_module.parse
    monkeypatch.setattr(page_module, "parse", lambda html, *rest: parsed.append(html) or parse(html, *rest))
    rows = list(Batch(pages).content(single=True))
    assert parsed == [page.html for page in pages]
    assert rows == [extract_content(page).row() for page in pages]


def unlike_pages():
    saved = sorted([*EXAMPLES.glob("*.html"), *ROOT.glob("tests/regressions/content-*/page.html")])
    written = ["<p>One leaf.", "", story(1), story(1), "<img src=a.png>", product(2), shop()]
    return [*map(Page, written), *(Page(path.read_bytes()) for path in saved)]


def test_pages_in_a_stack_are_judged_as_they_are_alone():
    pages = unlike_pages()
    for page, stacked in zip(pages, classify_all(pages, list(map(Embedded, pages)), None), strict=True):
        alone = classify(page)
        assert stacked.kept.tolist() == alone.kept.tolist()
        assert stacked.chance == pytest.approx(alone.chance, abs=1e-5)


def test_a_batch_judges_its_pages_in_one_stack(monkeypatch):
    pages, sizes, judge = unlike_pages(), [], Classifier.judge
    expected = [extract_content(page).row() for page in pages]
    monkeypatch.setattr(Classifier, "judge", lambda self, it: sizes.append(len(it.stack.pages)) or judge(self, it))
    assert list(Batch(pages, on_error=lambda _: None).content(single=True)) == expected
    assert sizes == [len(pages) - 2]  # two have no text


def test_a_page_that_breaks_its_stack_costs_only_itself(monkeypatch):
    pages, problems, select = (
        [Page(story(number), source=f"{number}.html") for number in range(3)],
        [],
        selection.select,
    )
    monkeypatch.setattr(selection, "select", lambda page, *rest: 1 / 0 if "1" in page.source else select(page, *rest))
    rows = list(Batch(pages, on_error=problems.append).content(single=True))
    assert [row["source"] for row in rows] == ["0.html", "2.html"]
    assert [str(problem).partition(":")[0] for problem in problems] == ["1.html"]
