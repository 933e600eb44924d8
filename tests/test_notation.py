"""Maths, ruby, code, tables and footnotes keep their meaning."""

import pytest
from pages import page, paragraph, sentence

from unstencil import Page, extract_content, learn_templates

LEAD = sentence(1)


def html_of(middle, number=0):
    before, after = (f"<p>{paragraph((side, 0, number))}</p><p>{paragraph((side, 1, number))}</p>" for side in "ab")
    return page(f"<article>{before}{middle}{after}</article>")


def content_of(middle, **options):
    return extract_content(Page(html_of(middle), "https://site.example/"), **options)


SQUARE = "<math><msup><mi>x</mi><mn>2</mn></msup></math>"
FORMULAS = [
    (SQUARE, "$x^{2}$"),
    ("<math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", r"$3\frac{1}{2}$"),
    (
        "<math><munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><msqrt><mi>a</mi></msqrt></math>",
        r"$∑_{i}^{n}\sqrt{a}$",
    ),
    ("<math><mi>sin</mi><mover><mi>v</mi><mo>→</mo></mover><mtext>50%</mtext></math>", r"$\sin \vec{v}\text{50\%}$"),
    (
        '<span class="katex"><span class="katex-mathml"><math><semantics><mi>x</mi><annotation encoding='
        '"application/x-tex">x_1^2</annotation></semantics></math></span><span class="katex-html">x12</span></span>',
        "$x_1^2$",
    ),
    (
        f"<mjx-container><mjx-math>x2</mjx-math><mjx-assistive-mml>{SQUARE}</mjx-assistive-mml></mjx-container>",
        "$x^{2}$",
    ),
    (
        f'<span class="MathJax_Preview">x2</span><span class="MathJax" data-mathml="{SQUARE}">x2{SQUARE}</span>'
        '<script type="math/tex">x^2</script>',
        "$x^2$",
    ),
    (
        r'<span class="mwe-math-element"><span style="display: none"><math alttext="{\displaystyle a_{1}}"><mi>a</mi>'
        '</math></span><img src="/a.svg" alt="a1"></span>',
        "$a_{1}$",
    ),
    ('<img class="latex" src="/tex.png" alt="a_1 * b_2">', "$a_1 * b_2$"),
    ("$a_1 * b_2$", "$a_1 * b_2$"),
]


@pytest.mark.parametrize(("html", "tex"), FORMULAS)
def test_a_formula_is_written_once_as_tex(html, tex):
    content = content_of(f"<p>{LEAD} It is {html} in all.</p>")
    assert f"It is {tex} in all." in content.markdown
    assert f"It is {tex} in all." in content.text


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (rf"<p>{LEAD} So \(a_1\) and \[b_2\] hold.</p>", "So $a_1$ and $$b_2$$ hold."),
        (r"<div>\begin{align} a_1 &amp;= b \end{align}</div>", r"$$\begin{align} a_1 &= b \end{align}$$"),
        (f"<p>{LEAD} Pay $5 for a_b or $6 for *c*.</p>", r"Pay $5 for a\_b or $6 for \*c\*."),
        (
            f"<p>{LEAD} È <b>così</b>, <i>è</i> <b>“x”</b>y <b>a</b><b>b</b></p>",
            "È **così**, *è* <strong>“x”</strong>y **ab**",
        ),
        (f'<p>{LEAD} Yes <img class="emoji" src="/s.png" alt="🌟"> indeed.</p>', "Yes 🌟 indeed."),
        (
            "<figure><img src=a.jpg><figcaption><span>A pier.</span><span>Parish</span></figcaption></figure>",
            "A pier. Parish",
        ),
        (f"<p>{LEAD} Write <code>$a_1$</code> there.</p>", "Write `$a_1$` there."),
        (f'<p>{LEAD}</p><script type="math/tex; mode=display">a_1 % note\n+ b</script>', "\n\n$$a_1 + b$$\n\n"),
        (f"<p>{LEAD} See $_&lt;img src=x&gt; [a](javascript:b)$ now.</p>", "$_< img src=x> [a] (javascript:b)$"),
        (f"<p>{LEAD} <ruby>職<rp>(</rp><rt>しょく</rt><rp>)</rp>員<rt>いん</rt></ruby>は</p>", "職員(しょくいん)は"),
    ],
)
def test_notation_in_markdown(html, markdown):
    assert markdown in content_of(html).markdown


def test_exponents_stay_apart_in_plain_text():
    html = f"<p>{LEAD} So x<sup>n</sup> and e<sup>ix</sup> on the 4<sup>th</sup> of 10<sup>4</sup>.</p>"
    assert "So x^n and e^(ix) on the 4th of 10⁴." in content_of(html).text


CODE = "if a:\n    b(1)"
LISTINGS = [
    f'<table class="highlighttable"><tr><td class="linenos"><div><pre>1\n2</pre></div><td><pre>{CODE}</pre></table>',
    f'<table><tr><td><pre><code><span class="lnt">1\n</span><span class="lnt">2\n</span></code></pre><td><pre>{CODE}</pre></table>',
    '<pre><span class="ln"> 9</span>if a:\n<span class="ln">10</span>    b(1)</pre>',
    '<div class="fragment"><div class="line"><span class="lineno"> 1</span>if a:</div>'
    '<div class="line"><span class="lineno"> 2</span>&#160;   b(1)</div><div class="ttc">A tooltip</div></div>',
    '<table><tr><td class="blob-num" data-line-number="1"><td class="blob-code">if a:'
    '<tr><td class="blob-num" data-line-number="2"><td class="blob-code">    b(1)</table>',
]


@pytest.mark.parametrize("html", LISTINGS)
def test_code_has_no_line_numbers(html):
    assert f".\n\n```\n{CODE}\n```\n\n" in content_of(html).markdown


def test_a_table_of_numbers_and_code_is_no_listing():
    rows = "".join(f"<tr><td>{code}<td><code>E_{code}</code>" for code in (404, 500, 503))
    assert "| 500 | `E_500` |" in content_of(f"<table>{rows}</table>").markdown


TABS = '<div><div><pre>pip add a</pre></div><div class="hidden"><pre>uv add a</pre></div><div hidden><pre>conda add a</pre></div></div>'


def test_every_tab_keeps_its_code():
    assert "pip add a\n\nuv add a\n\nconda add a" in content_of(TABS).text


def test_a_template_gives_the_same_notation_quickly_and_leaves_the_page_whole():
    middle = f"<p>{LEAD} {' and '.join(html for html, _ in FORMULAS)}.</p>{''.join(LISTINGS)}{TABS}"
    templates = learn_templates(html_of("", number) for number in range(1, 7))
    quick, flat = Page(html_of(middle)), Page(html_of(middle))
    size = len(flat.tree)
    content = extract_content(quick, templates)
    assert content.template
    assert content.text == extract_content(flat, templates).text
    assert content.text.count(CODE) == len(LISTINGS)
    assert len(quick.tree) == size


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            "<table><caption>Tides</caption><tr><th rowspan=2>Pier<th colspan=2>Height<tr><th>low<th>high"
            "<tr><td rowspan=2>North<td>1<td>2<tr><td colspan=2>dry</table>",
            "Tides\n\n| Pier | Height low | Height high |\n| --- | --- | --- |\n| North | 1 | 2 |\n| North | dry |  |",
        ),
        (
            '<div role="grid"><div role="row"><span role="columnheader">A</span><span role="columnheader">B</span></div>'
            '<div role="row"><span role="gridcell">1</span><span role="gridcell">a|b</span></div></div>',
            "| A | B |\n| --- | --- |\n| 1 | a\\|b |",
        ),
        ("<table><tr><th>A<th>B<tr><td><p>one<p>two<td><pre>x\ny</pre></table>", "| one two | `x y` |"),
        (r"<table><tr><th>A<th>B<tr><td>1<td><math alttext='|x|'></math></table>", r"| 1 | $\vert x\vert $ |"),
    ],
)
def test_a_table_is_a_pipe_table(html, markdown):
    assert markdown in content_of(html).markdown


def test_a_table_marked_as_layout_is_no_table():
    cells = "".join(f"<tr><td>{sentence((row, 0))}<td>{sentence((row, 1))}" for row in range(3))
    markdown = content_of(f'<table role="presentation">{cells}</table>').markdown
    assert sentence((1, 1)) in markdown
    assert "|" not in markdown


@pytest.mark.parametrize(
    ("mark", "notes"),
    [
        ('<sup><a href="#fn1">1</a></sup>', '<ol><li id="fn1"><p>Parish minutes. <a href="#r1">↩</a></p></li></ol>'),
        (
            '<sup class="reference"><a href="#cite-4"><span>[</span>4<span>]</span></a></sup>',
            '<ol class="references"><li id="cite-4"><b><a href="#r">^</a></b> <span>Parish minutes.</span></li></ol>',
        ),
        ('<a href="#_ftn1">[1]</a>', '<p><a name="_ftn1" href="#_ftnref1">[1]</a> Parish minutes.</p>'),
        (
            '<a class="footnote-anchor" href="https://site.example/#footnote-1">1</a>',
            '<div class="footnote"><a id="footnote-1" href="#r">1</a><div><p>Parish minutes.</p></div></div>',
        ),
    ],
)
def test_footnotes(mark, notes):
    body = f"<article><p>{paragraph(0)} It was built in 1902{mark} of oak.</p><p>{paragraph(1)}</p></article>"
    content = extract_content(page(f"{body}<footer>{notes}</footer>"), links=False)
    assert "in 1902[^1] of oak." in content.markdown
    assert content.markdown.endswith("\n\n[^1]: Parish minutes.")
    assert "Parish minutes." in content.text
    assert "19021" not in content.text


def test_links_and_images_can_be_left_out():
    html = f'<p>{LEAD} See <a href="/map">the map</a>.</p><figure><img src="a.jpg"><figcaption>A pier</figcaption></figure>'
    assert (
        "[the map](https://site.example/map).\n\n![](https://site.example/a.jpg)\n\nA pier" in content_of(html).markdown
    )
    assert "See the map.\n\nA pier" in content_of(html, links=False, images=False).markdown
