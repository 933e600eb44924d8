import pickle

import pytest
from ada_url import join_url
from hypothesis import given
from hypothesis import strategies as st
from pages import EXAMPLES, page
from selectolax.lexbor import LexborHTMLParser

from unstencil import Page, UnstencilError
from unstencil.page import Role
from unstencil.page.links import Links
from unstencil.page.parsing import PIECE, is_utf8
from unstencil.page.selectors import Selectors
from unstencil.page.spacing import collapse


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("un<b>break</b>able", "unbreakable"),
        ("un<!-- note -->broken", "unbroken"),
        ("<i>two</i> <i>words</i>", "two words"),
        ("a\r\n\t b&nbsp;c", "a b c"),
        ("APT: &rlm;<b>x</b>&lrm; y&rlm;<b>z</b>", "APT: x yz"),
        ("<div>one</div><div>two</div>", "one\ntwo"),
        ("<p>one<br>two<p>three", "one\ntwo\n\nthree"),
        ("<table><tr><td>1<td>2</table>", "1 2"),
        ("<pre>a\n  b</pre>", "a\n  b"),
        ("a<script>b</script><style>c</style><template>d</template>", "a"),
        ('a <span hidden>b</span><i style="DISPLAY: none">c</i><i class="sr-only">d</i>', "a"),
        ('<p class="hidden md:block">wide</p><p class="md:hidden">narrow</p>', "wide"),
    ],
)
def test_text_is_what_a_reader_sees(html, text):
    assert Page(f"<body>{html}").tree.text_of(0) == text


def lexbor_outline(node, depth=0):
    yield depth, node.tag
    for child in node.iter():
        if child.tag not in {"-comment", "script", "style"}:
            yield from lexbor_outline(child, depth + 1)


def outline(html):
    tree = Page(html).tree
    return list(zip(tree.depth[~tree.is_text].tolist(), tree.name[~tree.is_text].tolist(), strict=True))


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.html")), ids=lambda path: path.name)
def test_tree_agrees_with_another_parser(path):
    html = path.read_text(encoding="utf-8")
    assert outline(html) == list(lexbor_outline(LexborHTMLParser(html).body))


TAGS = "a b div p li ul table tr td h2 span form br".split()


@given(st.lists(st.sampled_from([*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "x"]), max_size=25))
def test_tag_soup_agrees_with_another_parser(pieces):
    html = "<!doctype html><body>" + "".join(pieces)
    assert outline(html) == list(lexbor_outline(LexborHTMLParser(html).body))


@pytest.mark.parametrize(
    ("html", "url", "link"),
    [
        (page(""), "https://given.example/a/b", "https://given.example/a/x"),
        (page("", '<base href="/c/">'), "https://given.example/a/b", "https://given.example/c/x"),
        ('<p>early</p><base href="https://late.example/">', None, "https://late.example/x"),
        (page("", '<link rel="canonical" href="https://own.example/d/e">'), None, "https://own.example/d/x"),
        ("<!-- saved from url=(0024)https://saved.example/f/ -->" + page(""), None, "https://saved.example/f/x"),
        (page(""), None, "x"),
    ],
)
def test_base_url(html, url, link):
    assert Page(html, url).links.absolute("x") == link


@given(st.lists(st.sampled_from(["a", "b.html", "/", "./", "../", "?q=1", "#top"]), min_size=1, max_size=5))
def test_quick_links_agree_with_the_standard(pieces):
    base, reference = "https://site.example/one/two?page=3#here", "".join(pieces)
    assert "//" in reference or Links(base).absolute(reference) == join_url(base, reference)


@pytest.mark.parametrize("base", ["https://site.example/one/two", "http://site.example/?a=b#c", "https://Site.example"])
def test_links_that_only_look_plain_are_normalised(base):
    origins = ["", "//a.example", "https://a.example", "https://A.example", "http://a.example:80", "http://0x7f.1"]
    paths = ["/", "/a,b%20c/", "/a/%2e%2E/b", "/a/../b", "/a//b", "/a?b=c&d=/e:f", "/a?b='c'", "/a?", "/a:b#c", "/#a b"]
    for reference in (origin + path for origin in origins for path in paths):
        assert Links(base).absolute(reference) == join_url(base, reference)


@pytest.mark.parametrize("reference", ["javascript:go()", " JaVa\nScript:go()", "data:text/html,x", "#", ""])
def test_links_that_lead_nowhere_or_run_code_are_dropped(reference):
    assert Links("https://site.example/").absolute(reference) is None


@pytest.mark.parametrize(
    ("html", "cause"),
    [(b"%PDF-1.7 ...", "PDF"), (bytes(range(256)), "binary"), (b" " * (2**26 + 1), "64 MiB"), (EXAMPLES, "read_pages")],
    ids=["pdf", "binary", "oversized", "path"],
)
def test_what_is_no_page_is_refused(html, cause):
    with pytest.raises(UnstencilError, match=cause):
        Page(html)


def test_a_parsed_page_can_be_pickled():
    original = Page(page("<p>text</p>"), "https://site.example/")
    text = original.tree.text_of(0)
    copy = pickle.loads(pickle.dumps(original))
    assert (copy.url, copy.tree.text_of(0)) == (original.url, text)


def test_aria_roles_hint_as_their_tags_do():
    tree = Page('<div role="navigation">a</div><p hidden role="dialog">b</p><div role="banner">c</div>d').tree
    assert tree.text[tree.under(tree.hinted(Role.FURNITURE)) & tree.is_text].tolist() == ["a", "b"]
    assert tree.text[tree.hidden & tree.is_text].tolist() == ["b"]


@pytest.mark.parametrize(("wanted", "other"), [('class=""', 'class="icon"'), ("", 'class=""')])
def test_a_selector_tells_an_empty_class_from_none(wanted, other):
    parsed = Page(f"<p><img {other}><img {wanted}><p><img {wanted}><img {other}>")
    images = parsed.tree.is_tag("img").nonzero()[0][1:3]
    selectors = Selectors(parsed.tree)
    css = selectors.of(images)
    assert parsed.document.select(css) == parsed.tree.element[selectors.matched(css)].tolist()


@given(st.lists(st.text("ab\u00e9\U0001f600 \n\t\xa0\u3000").filter(str.strip)))
def test_white_space_is_collapsed_as_in_each_text_alone(texts):
    collapsed = collapse(texts)
    assert collapsed.texts == [" ".join(text.split()) for text in texts]
    assert collapsed.length.tolist() == list(map(len, collapsed.texts))
    assert collapsed.had_leading_space.tolist() == [text[0].isspace() for text in texts]
    assert collapsed.had_trailing_space.tolist() == [text[-1].isspace() for text in texts]


def test_utf8_is_told_across_pieces_and_to_the_end():
    html = b"a" * (PIECE - 1) + "é€".encode()
    assert (is_utf8(html), is_utf8(html[:-1]), is_utf8(html + b"\xe9 ")) == (True, False, False)


def test_what_a_template_holds_stays_in_it():
    tree = Page("<div><template><b>a</b><i>b</i></template><p>c</p></div><p>d</p>").tree
    assert tree.name.tolist() == ["body", "div", "p", "#text", "p", "#text"]
    assert tree.parent.tolist() == [-1, 0, 1, 2, 0, 4]
