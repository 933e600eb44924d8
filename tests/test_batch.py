import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from pages import product, save, shop, story

from unstencil import Batch, Store, Workers, collect_records, read_pages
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


def test_any_executor_gives_the_same(heap, workers, tmp_path):
    alone = everything(Batch(heap), Store(tmp_path / "0.db"))
    assert [len(each) for each in alone] == [32, 32, 20, 32, 2]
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
    cli("content", "heap/1.html", *arguments[2:])
    assert sources() == ["heap/1.html"]
