"""Presentation MathML to TeX. Symbols stay in Unicode, which KaTeX and MathJax read."""

import re

from turbohtml import Element

from unstencil.page.notation.rule import elements_in

DEEPEST = 60

_LAYOUTS = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "munderover": r"\underset{{{1}}}{{\overset{{{2}}}{{{0}}}}}",
}
_SCRIPTS = {"msup": "^", "msub": "_", "msubsup": "_^"}
_LIMITS = {"mover": "^", "munder": "_", "munderover": "_^"}
_TAKES_LIMITS = {*"∑∏∐∫∬∮⋃⋂", r"\lim ", r"\max ", r"\min ", r"\sup ", r"\inf "}
_ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "bar", "‾": "bar", "~": "tilde", "˜": "tilde", "˙": "dot", "¨": "ddot"}
_ACCENTS |= {"→": "vec", "\u20d7": "vec", "⏞": "overbrace"}
_FUNCTIONS = frozenset(
    "sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan exp log ln lim max min sup inf det".split()
)
_INVISIBLE_OPERATORS = "\u2061\u2062\u2063\u2064"
_ESCAPES = str.maketrans(
    {each: f"\\{each}" for each in "{}%$#&_"}
    | {"\\": r"\backslash ", "−": "-"}
    | dict.fromkeys(_INVISIBLE_OPERATORS, "")
)
_UNSEEN = {"annotation", "annotation-xml", "mphantom", "none", "mprescripts"}
_ATOM = re.compile(r".|\\[a-zA-Z]+ ?|[\d.]+")


def to_tex(element: Element, depth: int = 0) -> str:
    tag, children = element.tag, elements_in(element)
    if tag in _UNSEEN:
        return ""
    if not children or depth == DEEPEST:
        return _token(tag, " ".join(element.text.split()))
    parts = [to_tex(child, depth + 1) for child in children]
    base, marks = parts[0], [*parts[1:], "", ""]
    if tag == "mover" and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{base}}}"
    if signs := _SCRIPTS.get(tag) or (base in _TAKES_LIMITS and _LIMITS.get(tag)):
        scripts = "".join(f"{sign}{{{mark}}}" for sign, mark in zip(signs, marks, strict=False))
        return (base.rstrip() if _ATOM.fullmatch(base) else f"{{{base}}}") + scripts
    if tag == "mfrac" and (element.attr("linethickness") or "").rstrip("ptxem") == "0":
        return rf"{{{base} \atop {marks[0]}}}"
    if tag in _LAYOUTS:
        return _LAYOUTS[tag].format(base, *marks)
    return _row(element, parts)


def _row(element: Element, parts: list[str]) -> str:
    match element.tag:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr" | "mlabeledtr":
            return " & ".join(parts)
        case "mfenced":
            opening, closing = (
                str(element.attr(*side)).translate(_ESCAPES) for side in (("open", "("), ("close", ")"))
            )
            return opening + str(element.attr("separators", ","))[:1].join(parts) + closing
        case "mmultiscripts":
            return _multiscripts([child.tag for child in elements_in(element)], parts)
    # Two numbers side by side must not read as one.
    return "".join(
        r"\," * (before[-1:].isdigit() and part[:1].isdigit()) + part
        for before, part in zip(["", *parts], parts, strict=False)
    )


def _multiscripts(tags: list[str], parts: list[str]) -> str:
    split = tags.index("mprescripts") if "mprescripts" in tags else len(tags)
    before, after = (
        "".join(f"{{}}_{{{low}}}^{{{high}}}" for low, high in zip(each[::2], each[1::2], strict=False))
        for each in (parts[split + 1 :], parts[1:split])
    )
    return before + parts[0] + after


def _token(tag: str, text: str) -> str:
    if text in _FUNCTIONS:
        return f"\\{text} "
    if tag == "mspace":
        return r"\,"
    escaped = text.translate(_ESCAPES)
    if tag in {"mtext", "ms"} and text:
        return rf"\text{{{escaped}}}"
    return rf"\mathrm{{{escaped}}}" if tag == "mi" and len(text) > 1 else escaped
