import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pages import EXAMPLES, paragraph

from unstencil import Batch, UnstencilError, extract_content
from unstencil.content.chunks import Chunk, _parsed_text, cut_into_chunks

ARTICLE = EXAMPLES / "article.html"


def kinds(markdown):
    return [
        token.type for token in MarkdownIt().enable("table").parse(markdown) if token.level == 0 and token.nesting >= 0
    ]


def test_each_section_has_its_path():
    markdown = "Intro.\n\n# A *b*\n\n## C\n\nOne.\n\n```\n# no heading\n```\n\n### D\n\nTwo.\n\n## E\n\nThree."
    assert [(chunk.headings, chunk.markdown) for chunk in cut_into_chunks(markdown, 200)] == [
        ((), "Intro."),
        (("A b", "C"), "# A *b*\n\n## C\n\nOne.\n\n```\n# no heading\n```"),
        (("A b", "C", "D"), "### D\n\nTwo."),
        (("A b", "E"), "## E\n\nThree."),
    ]


def test_long_code_is_split_between_lines_and_each_part_is_fenced():
    lines = [f"    line({number})" for number in range(60)]
    chunks = cut_into_chunks("\n".join(["```python", *lines, "```"]), 150)
    assert all(chunk.markdown.startswith("```python\n") and chunk.markdown.endswith("\n```") for chunk in chunks)
    assert [line for chunk in chunks for line in chunk.text.split("\n")] == lines


def test_code_in_a_list_stays_code():
    markdown = "\n".join(["1. Run:", "", "   - This:", "", "     ```", *["     step()"] * 40, "     ```"])
    chunks = cut_into_chunks(markdown, 120)
    assert all(kinds(chunk.markdown) == ["fence"] for chunk in chunks[1:])
    assert sum(chunk.text.count("step()") for chunk in chunks) == 40


def test_a_long_table_keeps_its_header_in_each_part():
    head, rows = "| A | B |\n| --- | --- |\n", [f"| {number} | x |" for number in range(40)]
    chunks = cut_into_chunks(head + "\n".join([*rows, f"| last | {'word ' * 60}|"]), 100)
    assert all(chunk.markdown.startswith(head) and kinds(chunk.markdown) == ["table_open"] for chunk in chunks)
    assert [row for chunk in chunks for row in chunk.markdown.split("\n")[2:]][:40] == rows
    assert sum(chunk.markdown.count("word") for chunk in chunks) == 60
    assert chunks[0].text.startswith("A\tB\n")


def test_a_block_that_fits_alone_is_not_split():
    code = "```\n" + "line\n" * 17 + "```"
    assert [chunk.markdown for chunk in cut_into_chunks(f"## Heading\n\n{code}", 95)] == ["## Heading", code]


def test_prose_is_cut_between_sentences_and_never_in_a_link_or_formula():
    link, formula = "[the tide. tables](https://a.example/x)", r"$a_1 + \{b\}$"
    chunks = cut_into_chunks(f"First we walk. Then see {link} and {formula} again. The end is near.", 50)
    assert [chunk.text for chunk in chunks] == [
        "First we walk. Then see",
        "the tide. tables and",
        f"{formula} again. The end is near.",
    ]


BLOCKS = st.sampled_from(
    [
        paragraph(0),
        "## Head",
        "# Top",
        "川沿いの道を歩く" * 30,
        f"- one\n  - {paragraph(1)}\n- two",
        f"> {paragraph(2)}",
        "[^1]: note",
    ]
)


@given(st.lists(BLOCKS, max_size=6), st.integers(20, 600))
def test_no_text_is_lost_or_repeated_and_no_chunk_is_too_long(blocks, size):
    markdown = "\n\n".join(blocks)
    chunks = [chunk.markdown for chunk in cut_into_chunks(markdown, size)]
    assert all(0 < len(chunk) <= size for chunk in chunks)
    assert re.sub(r"\s", "", "".join(chunks)) == re.sub(r"\s", "", markdown)


def test_a_size_that_holds_nothing_is_refused():
    with pytest.raises(UnstencilError, match="from 20 up"):
        extract_content(ARTICLE.read_bytes()).chunks(0)


def test_a_batch_gives_a_row_for_each_chunk():
    content = extract_content(ARTICLE.read_bytes())
    rows = list(Batch(ARTICLE).content(chunks=400))
    assert [(row["chunk"], row["markdown"], tuple(row["headings"])) for row in rows] == [
        (number, chunk.markdown, chunk.headings) for number, chunk in enumerate(content.chunks(400))
    ]
    assert {row["title"] for row in rows} == {row["headings"][0] for row in rows} == {content.title}


@pytest.mark.slow
def test_the_command_writes_chunks(cli, tmp_path):
    import pyarrow.parquet

    rows = [json.loads(line) for line in cli("content", ARTICLE, "--chunks", "400", "--no-links").out.splitlines()]
    cli("content", ARTICLE, "--chunks", "400", "--no-links", "-o", tmp_path / "a.parquet")
    assert len(rows) > 3
    assert not any("](" in row["markdown"] and "![" not in row["markdown"] for row in rows)
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist() == rows


@pytest.mark.slow
def test_front_matter(cli):
    lines = cli("content", ARTICLE, "--front-matter").out.split("\n")
    assert lines[0] == "---"
    assert {'title: "Keeping a sourdough starter alive"', 'date: "2026-03-09"'} < set(lines[: lines.index("---", 1)])
    assert lines[lines.index("---", 1) + 2] == "# Keeping a sourdough starter alive"


PIECES = ["word", "é", "1", " ", "\n\n", "## ", "**", "**bold**", "[a b](/c_d)", "[", "](//e)", *"!.-|>:(\xa0\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_the_quick_way_to_a_chunks_text_agrees_with_the_parser(markdown):
    assert Chunk(markdown, ()).text == _parsed_text(markdown)
