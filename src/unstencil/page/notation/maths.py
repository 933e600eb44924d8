"""Each formula becomes a `<math>` element that holds its TeX between dollar signs."""

import re
from functools import partial

from turbohtml import Element, Text, parse_fragment

from unstencil.page.notation.mathml import to_tex
from unstencil.page.notation.rule import Edit, Rule

_TEX_ATTRIBUTES = ("data-math", "data-latex", "data-tex", "data-formula", "alttext")
_MATHJAX_OUTPUT = "[class^=MathJax]"
_DISPLAYED = (
    "[display=block], [display=true], [type*=display], .katex-display, .math-display, .math-block, div[data-math]"
)
_DELIMITED = re.compile(r"\$\$?(.*?)\$?\$|\\[(\[](.*)\\[)\]]")
_STYLED = re.compile(r"\{\\(?:display|text)style (.*)\}")
_COMMENT = re.compile(r"(?<!\\)%.*\n")


def _formula(element: Element) -> Edit | None:
    """KaTeX, MathJax 3 and Wikipedia draw a formula beside its source, inside one element."""
    tex = _source(element)
    return partial(_replace, element, tex) if tex.strip() else None


def _source(element: Element) -> str:
    math = element if element.tag == "math" else element.find("math")
    if annotation := math and math.select_one("annotation[encoding*=tex i]"):
        return annotation.text
    stated = (each.attr(name) for each in (element, math) if each is not None for name in _TEX_ATTRIBUTES)
    if tex := next(filter(None, stated), None):
        return tex
    if math is None and (written := element.attr("data-mathml")):
        math = parse_fragment(written).find("math")
    return "" if math is None else to_tex(math)


def _mathjax_2(element: Element) -> Edit | None:
    """The source is a script that follows the drawings of it, if there are any yet."""
    if element.tag != "script":
        beside = (each for each in _drawing_of(element).next_siblings if isinstance(each, Element))
        following = next(beside, None)
        return None if following is not None and following.tag == "script" else _formula(element)

    def edit() -> None:
        while isinstance(drawing := element.previous_sibling, Element) and drawing.matches(_MATHJAX_OUTPUT):
            drawing.extract()
        is_mathml = "mml" in (element.attr("type") or "")
        _replace(element, _source(parse_fragment(element.text)) if is_mathml else element.text)

    return edit


def _drawing_of(element: Element) -> Element:
    parent = element.parent
    return parent if isinstance(parent, Element) and parent.matches(_MATHJAX_OUTPUT) else element


def _picture(image: Element) -> Edit | None:
    return partial(_replace, image, tex) if (tex := (image.attr("alt") or "").strip()) else None


def _replace(element: Element, tex: str) -> None:
    tex = " ".join(_COMMENT.sub(" ", tex).split())
    for wrapping in (_DELIMITED, _STYLED):
        if match := wrapping.fullmatch(tex):
            tex = "".join(filter(None, match.groups())).strip()
    is_displayed = element.matches(_DISPLAYED) or element.select_one(_DISPLAYED) is not None
    mark = "$$" if is_displayed else "$"
    formula = Element("math", children=[Text(f"{mark}{tex}{mark}" if tex else "")])
    element.replace_with(Element("p", children=[formula]) if is_displayed else formula)


_PICTURES = "img:is(.latex, .tex, .math, .formulaInl, .formulaDsp, .ql-img-inline-formula), .math > img"
_WITH_TEX = "[data-math], [data-latex], [data-tex]"
SIGNS = f"math, mjx-container, script[type^='math/'], [data-mathml], {_WITH_TEX}, {_PICTURES}"
RULES = (
    Rule("script[type^='math/'], [data-mathml]", _mathjax_2),
    Rule(
        f"math, mjx-container, span:is(.katex-display, .katex, .mwe-math-element), {_WITH_TEX}",
        _formula,
    ),
    Rule(_PICTURES, _picture),
)
