"""Pages that once gave a wrong result. regressions/README.md says how to add one."""

import pytest
from pages import EXAMPLES
from regression import CASES, add, faults


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_a_page_gives_what_its_case_expects(folder, tmp_path):
    assert list(faults(folder, tmp_path)) == []


@pytest.mark.parametrize(
    ("page", "command", "text"), [("shop.html", "records", "Fellgate"), ("article.html", "content", "Feeding")]
)
def test_a_new_case_passes_until_the_output_changes(tmp_path, page, command, text):
    add(folder := tmp_path / "case", EXAMPLES / page, command)
    assert list(faults(folder, tmp_path)) == []
    (folder / page).write_bytes((folder / page).read_bytes().replace(text.encode(), text[:-1].encode()))
    [fault] = faults(folder, tmp_path)
    assert text in fault


def test_a_page_that_gives_nothing_makes_a_failing_case(tmp_path):
    add(folder := tmp_path / "case", EXAMPLES / "article.html")
    assert "Put a text" in (folder / "case.json").read_text(encoding="utf-8")
