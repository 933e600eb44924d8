"""The web app's CPU time beside the library's, for the same result. Run: python benchmarks/app.py FOLDER OF PAGES"""

import io
import sys
import tempfile
import time
from pathlib import Path

from starlette.testclient import TestClient

import unstencil
from unstencil.web.app import make_app

LONG_LIST = "<table><tr><th>Name<th>Price" + "".join(f"<tr><td>Item {n}<td>${n % 977}.50" for n in range(50_000))


class App:
    """Makes the requests that the browser makes for each screen."""

    def __init__(self, folder, pages):
        (store := unstencil.Store(folder / "store.db")).create()
        self.client = TestClient(make_app(store), "http://127.0.0.1", headers={"X-Unstencil": "1"})
        self.files = [("files", (f"{number}.html", io.BytesIO(page.html))) for number, page in enumerate(pages)]

    def settled(self, response):
        while response.status_code == 202:
            response = self.client.get(f"/tasks/{response.json()['task']}")
        return response.raise_for_status().json()

    def ask(self, name, **arguments):
        return self.settled(self.client.post(f"/ask/{name}", json={"job": self.job, **arguments}))

    def upload(self):
        self.job = self.settled(self.client.post("/upload", files=self.files))["job"]

    def records(self):
        run, page = self.ask("job")["run"], self.ask("records")["pages"][0][0]
        self.client.get(f"/pages/{run}/{page}")
        self.columns = self.ask("table", table="records")["columns"]
        self.ask("marks", table="records", page=page)

    def sort(self):
        for column in self.columns[:1]:
            self.ask("sort", table="records", column=column["name"], order="descending")
            self.ask("table", table="records")
            self.ask("marks", table="records", page=0)

    def templates(self):
        for template in self.ask("templates")["templates"][:1]:
            if template["is_template"]:
                self.ask("table", table=f"fields {template['id']}")

    def content(self):
        self.ask("content_file", format="jsonl")


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def measure(name, pages):
    def batch():
        return unstencil.Batch(*map(unstencil.Page.unparsed, pages), on_error=lambda _: None)

    library = {"records": lambda: batch().records(), "content": lambda: list(batch().content())}
    with tempfile.TemporaryDirectory() as folder:
        app = App(Path(folder), pages)
        print(name)
        for step in ("upload", "records", "sort", "templates", "content"):
            own = seconds(getattr(app, step))
            ratio = f"{own / seconds(library[step]):6.1f} times the library's" if step in library else ""
            print(f"  {step:10}{1000 * own:8.0f} ms {ratio}", flush=True)


if __name__ == "__main__":
    small = list(unstencil.read_pages(Path(__file__).parent.parent / "examples/shop.html"))
    measure("Loading the libraries", [*small, *unstencil.read_pages(Path(__file__).parent.parent / "examples/shoes")])
    measure("One small page", small)
    measure("One page of 50,000 rows", [unstencil.Page(LONG_LIST.encode())])
    measure(f"{len(heap := list(unstencil.read_pages(sys.argv[1]))):,} pages", heap)
