"""How time and memory grow, and what the command costs beyond its imports. Run: python benchmarks/scaling.py"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = Path(sys.executable).with_name("unstencil")


def measure(*command, repeats=3):
    """The least wall time in seconds over the repeats, and the peak memory in MB."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {command}")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(runs)


def list_page(records):
    cards = (
        f'<li class="card"><a href="/p/{n}"><img src="/i/{n}.jpg"></a><h2><a href="/p/{n}">Model {n} of a kind</a></h2>'
        f'<span class="price">${n % 300}.99</span>{"<del>$400.00</del>" * (n % 3 == 0)}'
        f"<p>{n % 50} reviews · {n % 28 + 1} May 2026</p><div>{'<a class=tag href=/t>red</a> ' * (n % 4)}</div></li>\n"
        for n in range(records)
    )
    return f"<html><body><ul>{''.join(cards)}</ul></body></html>"


def records(folder):
    timings = {}
    script = "import sys, unstencil; unstencil.extract_records(open(sys.argv[1], 'rb').read()).rows"
    imports, _ = measure(sys.executable, "-c", "import unstencil.records", repeats=10)
    for size in (5_000, 50_000):
        (path := folder / f"{size}.html").write_text(list_page(size), encoding="utf-8")
        seconds, memory = measure(sys.executable, "-c", script, path)
        timings[size] = seconds - imports
        print(f"{size:>6} records: {timings[size]:.2f} s without imports, {memory:.0f} MB")
    print(f"ten times the records take {timings[50_000] / timings[5_000]:.1f} times as long")


def start_up():
    floor, _ = measure(sys.executable, "-c", "import numpy, turbohtml", repeats=10)
    whole, _ = measure(COMMAND, "records", ROOT / "examples/shop.html", repeats=10)
    print(f"the command takes {whole:.2f} s, {whole / floor:.1f} times the import of numpy and turbohtml")


if __name__ == "__main__":
    start_up()
    with tempfile.TemporaryDirectory() as temporary:
        records(Path(temporary))
