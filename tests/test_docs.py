"""The manual's examples run, and nothing public goes without a mention."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import time
from importlib.metadata import version
from inspect import isclass

import pytest
import typer
from pages import EXAMPLES, ROOT

import unstencil
from unstencil import errors
from unstencil.cli.app import app
from unstencil.web import example

DOCS = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", DOCS[name], re.DOTALL)


@pytest.fixture
def shop(site, tmp_path, monkeypatch):
    """The example shop on loopback, and a folder with the examples in it."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    site.routes = {url.removeprefix(example.ORIGIN): page.html for url, page in example.pages().items()}
    site.routes |= dict.fromkeys(("/socks", "/packs", "/returns", "/contact"), "<p>Not yet stocked.")
    site.routes["/shoes"] = site.routes["/shoes?page=1"]
    return lambda text: text.replace(example.ORIGIN, site.url)


@pytest.mark.parametrize("name", [name for name in DOCS if "```sh\nunstencil" in DOCS[name]])
def test_the_commands_run(cli, shop, name):
    for line in "".join(blocks(name, "sh")).splitlines():
        if line.startswith("unstencil "):
            done = cli(*shlex.split(shop(line), comments=True)[1:], *["--delay", "0"] * (example.ORIGIN in line))
            assert done.returncode == 0, (line, done.err)


def test_the_readme_shows_real_output(cli, shop):
    for session in blocks("README.md", "console")[0].split("$ unstencil ")[1:]:
        command, _, shown = session.partition("\n")
        assert cli(*command.split()).out.startswith(shown.strip().removesuffix("…").strip())


def test_the_python_runs(shop, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    names = {}
    exec(shop("\n".join(blocks("python.md", "python"))), names)
    assert names["again"].table == names["result"].table


def recipe(library):
    [code] = [each for each in blocks("recipes.md", "python") if library in each]
    return code


def test_the_scrapy_recipe(cli, shop, tmp_path):
    assert cli(*shlex.split(shop(blocks("recipes.md", "sh")[0]))[1:]).returncode == 0
    (tmp_path / "spider.py").write_text(shop(recipe("scrapy")))
    settings = ["-s", "TELNETCONSOLE_ENABLED=0", "-s", "REMOTE_CONTROL_ENABLED=0", "-s", "DOWNLOAD_DELAY=0"]
    subprocess.run([sys.executable, "-m", "scrapy", "runspider", "spider.py", "-o", "o.jsonl", *settings], check=True)
    rows = list(map(json.loads, (tmp_path / "o.jsonl").read_bytes().splitlines()))
    assert (len({row["url"] for row in rows}), {tuple(row) for row in rows}) == (27, {("title", "price", "url")})
    assert all(row["price"].startswith("$") for row in rows)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_the_data_frame_recipes(shop, library):
    exec(recipe(library), names := {})
    rows = unstencil.extract_records(names["page"]).rows
    prices = sorted(((float(row["price"][1:]), row["brand"]) for row in rows), reverse=True)
    assert {brand: float(price) for brand, price in names["cheapest"].items()} == {
        brand: price for price, brand in prices
    }


def test_the_index_recipe(shop):
    exec(recipe("sqlite3"), names := {})
    source, headings = names["best"][0]
    assert (source.endswith("article.html"), headings) == (True, "Keeping a sourdough starter alive > Feeding")


def test_the_wrapper_works(tmp_path):
    (tmp_path / "w.json").write_text(blocks("scraping.md", "json")[0])
    rows = unstencil.Wrapper.load(tmp_path / "w.json").apply(next(iter(example.pages().values()))).table.rows
    assert [float(row["Stars"]) > 3 and row["Link"].startswith(example.ORIGIN) for row in rows] == [True] * 9


def commands(command=None, words=("unstencil",)):
    command = command or typer.main.get_command(app)
    for name, inner in getattr(command, "commands", {}).items():
        yield " ".join((*words, name)), inner
        yield from commands(inner, (*words, name))


@pytest.mark.parametrize(("name", "command"), list(commands()), ids=lambda each: each if isinstance(each, str) else "")
def test_each_command_has_an_example_and_docs(name, command):
    assert f"Example: {name}" in command.help
    assert name in DOCS["cli.md"]
    assert [
        each.opts
        for each in command.params
        if each.opts[0][0] == "-" and not any(option in DOCS["cli.md"] for option in (*each.opts, *each.secondary_opts))
    ] == []


@pytest.mark.parametrize("name", unstencil.__all__)
def test_each_public_name_has_docs(name):
    named = getattr(unstencil, name)
    if name not in {"Cell", "Row"}:  # aliases
        assert named.__name__ == name
        # A dataclass or named tuple without a docstring gets its signature as one.
        assert named.__doc__ and not named.__doc__.startswith(f"{name}(")
    assert re.search(rf"[`.=]{name}\b", DOCS["python.md"])


def test_every_error_and_the_version_are_public():
    assert {name for name, each in vars(errors).items() if isclass(each) and issubclass(each, Exception)} <= {
        *unstencil.__all__
    }
    assert unstencil.__version__ == version("unstencil")


@pytest.mark.parametrize("name", DOCS)
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", DOCS[name]):
        target = (ROOT if name == "README.md" else ROOT / "docs") / (path or name)
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", DOCS.get(target.name, ""), re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (
            path,
            anchor,
        )
