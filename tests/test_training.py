import json
import subprocess
import sys
from dataclasses import replace

import pytest
from pages import page, paragraph, shop, title

from unstencil import Classifier, UnstencilError, extract_content
from unstencil.content.classifier.model import WEIGHTS
from unstencil.training import classifier, ranker
from unstencil.training.corpus import read_examples
from unstencil.training.labels import label_leaves
from unstencil.training.lessons import lessons_from


def two_texts(number):
    return page(f'<article><p>{paragraph(number)}</p></article><aside class="wanted">{paragraph(-number - 1)}</aside>')


def write_folder(folder, pages):
    for number, (html, _) in enumerate(pages):
        (folder / f"{number}.html").write_text(html)
    lines = (json.dumps({"id": number} | labels) for number, (_, labels) in enumerate(pages))
    (folder / "gold.jsonl").write_text("\n".join(lines))


@pytest.mark.slow
def test_a_model_learns_its_users_idea_of_content_and_the_same_each_time(tmp_path):
    write_folder(tmp_path, [(two_texts(number), {"text": paragraph(-number - 1)}) for number in range(12)])
    for name in ("first.npz", "second.npz"):
        classifier.fit(lessons_from(read_examples(tmp_path))).save(tmp_path / name)
    first, second = (Classifier.load(tmp_path / name) for name in ("first.npz", "second.npz"))
    assert (first.reviser.hear == second.reviser.hear).all()
    assert extract_content(two_texts(50), classifier=first).text == paragraph(-51)
    assert paragraph(50) in extract_content(two_texts(50)).text


@pytest.mark.slow
def test_the_ranker_learns_lists_and_their_absence(tmp_path, monkeypatch):
    for name in ("RANKING", "DETECTION", "MEMBERSHIP"):
        monkeypatch.setattr(ranker, name, replace(getattr(ranker, name), members=1, steps=100))
    lists = [(shop(range(n, n + 6)), {"records": [{"title": title(k)} for k in range(n, n + 6)]}) for n in range(15)]
    write_folder(tmp_path, lists)
    with pytest.raises(UnstencilError, match="pages without a list"):
        ranker.lessons_from(read_examples(tmp_path))
    articles = (page("".join(f"<p>{paragraph((n, each))}</p>" for each in range(4))) for n in range(15))
    write_folder(tmp_path, [*lists, *((html, {"kind": "article"}) for html in articles)])
    figures = ranker.cross_validate(ranker.lessons_from(read_examples(tmp_path)), read_examples(tmp_path))
    assert figures == {f"{tmp_path.name}.found": 1, f"{tmp_path.name}.no_list": 1}


@pytest.mark.slow
def test_the_command_names_what_a_folder_lacks(tmp_path):
    write_folder(tmp_path, [(two_texts(0), {})])
    done = subprocess.run([sys.executable, "-m", "unstencil.training", "content", tmp_path], capture_output=True)
    assert (done.returncode, b'needs the main text as "text"' in done.stderr) == (1, True)


def test_of_a_repeated_text_the_copy_amid_content_is_labelled():
    texts = ["Setup", *["menu"] * 6, "one two three four five", "Setup", "six seven eight nine"]
    assert label_leaves(texts, "one two three four five\nSetup\nsix seven eight nine").tolist() == [0] * 7 + [1] * 3


@pytest.mark.parametrize("content", [b"", b"not a model", WEIGHTS.read_bytes()[:5000]], ids=["empty", "text", "cut"])
def test_damaged_weights(tmp_path, content):
    (tmp_path / "model.npz").write_bytes(content)
    with pytest.raises(UnstencilError, match=r"model\.npz: not a content model"):
        Classifier.load(tmp_path / "model.npz")


def test_the_shipped_weights_are_small():
    assert WEIGHTS.stat().st_size < 2_000_000
