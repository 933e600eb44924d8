"""Two ways to use the web app in tests: by its requests alone, and as a person does, in a browser."""

import csv
import io
import os
import re
import subprocess
import sys

from playwright.sync_api import expect
from starlette.testclient import TestClient

from unstencil import Store
from unstencil.web.app import make_app


class RefusedError(Exception):
    pass


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


class Requests:
    """The app in this process. It remembers the job that it opened."""

    def __init__(self, location):
        self.location, self.job = location, None
        self.restart()

    def restart(self):
        (store := Store(self.location)).create()
        self.client = TestClient(make_app(store, delay=0), "http://127.0.0.1", headers={"X-Unstencil": "1"})

    def settled(self, response):
        while response.status_code == 202:
            response = self.client.get(f"/tasks/{response.json()['task']}")
        if response.is_error:
            raise RefusedError(response.json()["error"])
        return response.json()

    def ask(self, request, /, **arguments):
        job = {} if request in {"open", "jobs", "example"} else {"job": self.job}
        answer = self.settled(self.client.post(f"/ask/{request}", json=job | arguments))
        self.job = answer.get("job", self.job)
        return answer

    def finish(self):
        """Wait for the run that is under way, and return the job."""
        while running := (job := self.ask("job"))["running"]:
            self.client.get(f"/tasks/{running}")
        return job

    def do(self, request, /, **arguments):
        self.ask(request, **arguments)
        return self.finish()

    def upload(self, files, **query):
        given = [("files", (name, data)) for name, data in (files.items() if isinstance(files, dict) else files)]
        self.job = self.settled(self.client.post("/upload", files=given, params=query))["job"]
        return self.finish()

    def correct(self, do, column, table="records", **more):
        self.ask("correct", table=table, correction={"do": do, "column": column, **more})

    def file(self, request, /, **arguments):
        answer = self.ask(request, **arguments)
        return answer["file"], self.client.get(f"/tasks/{answer['task']}/file").content

    def rows(self, table="records"):
        return rows_of(self.file("table_file", table=table, format="csv")[1])


class Server:
    """`unstencil serve`, which can be stopped and started again on the same store and port."""

    def __init__(self, folder, env=None):
        self.folder, self.env, self.port = folder, os.environ | {"no_proxy": "*"} | (env or {}), 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "unstencil", "serve", "--port", str(self.port), "--no-open", "--delay", "0"]
        self.process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True, env=self.env)
        self.address, self.port = re.search(r"http://[\d.]+:(\d+)/", self.process.stderr.readline()).group(0, 1)

    def stop(self):
        self.process.terminate()
        errors = self.process.communicate()[1]
        assert "Traceback" not in errors, errors


class Person:
    """Uses the app in a browser's tab, by what the screen says."""

    def __init__(self, tab, server, folder):
        self.tab, self.server, self.folder = tab, server, folder
        self.page = tab.frame_locator(".split iframe")
        tab.goto(server.address)

    def restart(self, job=None):
        """Come back another day, and open a job from the home screen."""
        self.tab.goto("about:blank")
        self.server.stop()
        self.server.start()
        self.tab.goto(self.server.address)
        if job:
            self.tab.get_by_role("link", name=job).first.click()

    def open(self, address):
        self.tab.get_by_label("Address").fill(address)
        self.tab.keyboard.press("Enter")

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def choose(self, name, files):
        with self.tab.expect_file_chooser() as chooser:
            self.press(name)
        chooser.value.set_files(files)

    def upload(self, files):
        given = [{"name": name, "mimeType": "text/html", "buffer": html.encode()} for name, html in files.items()]
        self.choose("Choose files", given)

    def go(self, screen):
        self.tab.get_by_role("link", name=screen, exact=True).click()
        expect(self.tab.locator(f"main.{screen.lower()}:not([aria-busy])")).to_be_visible()

    def sees(self, heading):
        expect(self.tab.get_by_role("heading", name=heading, exact=True)).to_be_visible()

    def sees_columns(self, *names):
        expect(self.tab.locator(".head .name")).to_have_text(list(names))

    def download(self, *buttons):
        with self.tab.expect_download() as started:
            self.press(*buttons)
        started.value.save_as(path := self.folder / started.value.suggested_filename)
        return path

    @property
    def command(self):
        return self.tab.locator(".command code").inner_text()
