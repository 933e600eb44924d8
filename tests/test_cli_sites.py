"""The commands for content, blocks, templates, fields and the report."""

import csv
import io
import json

import jinja2
import pyarrow.parquet
import pytest
from pages import EXAMPLES, paragraph, product, save, story, title

FIELDS = ["source", "url", "title", "author", "date", "language", "template", "markdown", "text"]


@pytest.fixture
def heap(tmp_path):
    return save(tmp_path / "heap", [*map(product, range(8)), *map(story, range(5))])


def rows(done):
    assert done.returncode == 0, done.err
    return list(map(json.loads, done.out.splitlines()))


def test_content_is_markdown_under_its_title(cli):
    html = f"<title>A &lt;b&gt; title</title><p>{paragraph(1)}<br><br>{paragraph(2)}"
    assert cli("content", "-", stdin=html.encode()).out == f"# A \\<b> title\n\n{paragraph(1)}\n\n{paragraph(2)}\n"
    assert cli("content", EXAMPLES / "article.html").out.count("\n# ") == 0


def test_content_learns_from_its_inputs(cli, heap):
    learned, alone = (rows(cli("content", "heap", "--format", "jsonl", *more)) for more in ([], ["--single"]))
    assert list(learned[0]) == FIELDS
    assert (len({row["template"] for row in learned}), {row["template"] for row in alone}) == (2, {None})
    cli("learn", "heap")
    assert rows(cli("content", "heap/9.html", "--store", "unstencil.db", "--format", "jsonl")) == [learned[9]]


def test_content_to_files_and_folders(cli, heap, tmp_path):
    cli("content", "heap", "-o", "all.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "all.parquet").to_pylist() == rows(
        cli("content", "heap", "--format", "jsonl")
    )
    assert cli("content", "heap", "-o", "out/").returncode == 0
    assert {path.name for path in (tmp_path / "out").iterdir()} == {f"{number}.md" for number in range(13)}
    assert (tmp_path / "out/8.md").read_text().startswith(f"# {title(('story', 0))}\n\n{paragraph((0, 0))}")
    assert cli("content", "heap", "-o", "heap", "--format", "html").returncode == 2
    assert (heap / "8.html").read_text() == story(0)


def test_a_page_that_needs_its_scripts_gets_advice(cli):
    for command in ("content", "records"):
        done = cli(command, "-", stdin=b"<div id=app>Loading</div><script src=app.js></script>")
        assert (done.returncode, "--render" in done.err) == (1, True)
    done = cli("content", "-", EXAMPLES / "article.html", "--format", "jsonl", stdin=b"<script>go()</script>")
    assert ([bool(row["text"]) for row in rows(done)], "--render" in done.err) == ([False, True], True)


def test_render_serves_every_command(cli, browser, tmp_path):
    script = f"document.body.innerHTML = {json.dumps(story(1))}".replace("</", "<\\/")
    (tmp_path / "app.html").write_text(f"<body><script>{script}</script>")
    assert paragraph((1, 0)) in cli("content", "app.html", "--render").out


def test_blocks(cli, tmp_path):
    root = json.loads(cli("blocks", EXAMPLES / "article.html").out)
    assert {child["is_content"] for child in root["children"]} == {True, False}
    assert "children" not in json.loads(cli("blocks", EXAMPLES / "article.html", "--granularity", "1").out)
    cli("blocks", EXAMPLES / "article.html", "-o", "blocks.html")
    assert "<iframe" in (tmp_path / "blocks.html").read_text()


def test_templates_are_listed_shown_exported_and_removed(cli, heap):
    assert "2 templates" in cli("learn", "heap").err
    first, second = json.loads(cli("templates", "list", "--format", "json").out)
    assert (first["pages"], first["kind"], first["url_pattern"], first["slots"][0]) == (8, "detail", "heap/*", "title")
    assert all(word in cli("templates", "show", first["id"][:6]).out for word in ("isbn", "footer", "8 detail pages"))
    [row] = json.loads(cli("fields", "heap/1.html", "--store", "unstencil.db", "--format", "json").out)
    assert f"<h1>{title(1)}</h1>" in jinja2.Template(cli("templates", "export", first["id"]).out).render(row)
    cli("templates", "remove", first["id"])
    done = cli("templates", "show", first["id"])
    assert (done.returncode, second["id"] in done.err) == (2, True)


def test_fields_takes_the_largest_template_and_names_the_others(cli, heap):
    done = cli("fields", *(f"heap/{number}.html" for number in range(10)))
    table = list(csv.DictReader(io.StringIO(done.out)))
    assert [(row["title"], row["isbn"], row["source"]) for row in table] == [
        (title(number), f"978-{1000 + number}", f"heap/{number}.html") for number in range(8)
    ]
    other = done.err.partition("left out: ")[2].split()[0]
    assert len(json.loads(cli("fields", "heap", "--template", other, "--format", "json").out)) == 5


def test_report(cli, heap, tmp_path):
    form = (
        "<form><input><input type=EMAIL><textarea></textarea><input type=password><input type=checkbox><input type=radio>"
        "<input type=radio><input type=hidden><select><option>a<option>b<option>c</select><button>Go</button>"
        "<input type=submit><button type=button>x</button></form><button>y</button><img src=a.png>"
    )
    (heap / "<i>form.html").write_text(form)
    *found, last = json.loads(cli("report", "heap", "--format", "json").out)
    assert last | {"template_share": 0} == {
        "source": "heap/<i>form.html",
        "template": None,
        "template_name": None,
        "template_share": 0,
        "text_box": 3,
        "button": 2,
        "option": 3,
        "image": 1,
        "password_box": 1,
        "check_box": 1,
        "radio_button": 2,
        "submit_button": 2,
    }
    assert all(row["template"] and 0.05 < row["template_share"] < 0.5 for row in found)
    cli("report", "heap", "-o", "report.html")
    document = (tmp_path / "report.html").read_text()
    assert (document.count("<figure"), "<i>" in document, "src=" in document) == (3, False, False)


def test_no_output_costs_a_file(cli, heap, tmp_path):
    (heap / "0.html").rename(heap / "part-00007.html")
    cli("content", "heap", "-o", "out/", "--format", "html")
    assert len(list((tmp_path / "out").iterdir())) == 13
    cli("learn", "heap/1.html", "heap/2.html")
    assert cli("content", "heap", "--store", "unstencil.db", "-o", "unstencil.db", "--format", "jsonl").returncode == 2
    assert cli("templates", "remove", "").returncode == 2


def test_a_password_in_the_pages_address_goes_nowhere(cli):
    for done in (
        cli("records", EXAMPLES / "shop.html", "--url", "https://bob:s3cret@shop.example/"),
        cli("records", "htps://bob:s3cret@shop.example/"),
    ):
        assert ("shop.example/" in done.out + done.err, "s3cret" in done.out + done.err) == (True, False)


def test_a_mirror_is_read_whole_and_once(cli, tmp_path):
    (tmp_path / "site/a").mkdir(parents=True)
    for number, name in enumerate(["index.html", "index.html?page=2", "about", "list.php"]):
        (tmp_path / "site/a" / name).write_text(story(number))
    assert len(rows(cli("content", "site/**", "--format", "jsonl"))) == 4
    (tmp_path / "site/LICENSE").write_text("No page")
    assert len(rows(cli("content", "site", "--format", "jsonl"))) == 4
