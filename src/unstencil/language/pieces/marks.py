"""Keep a raised or lowered mark apart from the digits beside it, by writing it in Unicode's raised or lowered forms."""

import re

from unstencil.arrays import where
from unstencil.language.pieces.run import Run
from unstencil.page import Gap, tags

LONGEST_MARK = 12

_RAISED = str.maketrans(
    "0123456789+-−–=abcdefghijklmnoprstuvwxyz",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
)
_LOWERED = str.maketrans("0123456789+-−–=aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")

# Brackets set `[1]` apart as it is, and neither `.99` nor the `th` of `4th` is a mark.
_MARK = re.compile(r"(?:[-−–+]|[a-z][-−+]?)?\d[-−–+=\d,./) ]*[a-z]?\)?|[-−–+a-z]")
_SHIFTED_BY_STYLE = re.compile(r"vertical-align: *(?:super|top|text-top)|(?<![-\w])top: *-", re.IGNORECASE)
_SHIFTED_BY_CLASS = re.compile(r"(?<![a-z])(?:sup|super(?:script)?|exponent|footnote\w*|fn|fnref|noteref)(?![a-z])")
_SHIFTS = tags.any_of("sup sub")


def spell_marks(run: Run) -> None:
    tree = run.tree
    is_short, is_inline = run.length <= LONGEST_MARK, run.gap_before <= int(Gap.SPACE)
    is_shifted = _SHIFTS[tree.tag]
    if is_shifted.any():
        raised = tree.under(tree.is_tag("sup"))[run.nodes]
        for at in where(tree.under(is_shifted)[run.nodes] & is_short & (is_inline[:-1] | is_inline[1:])).tolist():
            text = run[at]
            if run[at - 1].endswith(("[", "(")):
                continue
            # `CO2` is read rightly as it is, and is what people search for.
            if _MARK.fullmatch(text) and (_touches_a_digit(run, at) or (raised[at] and text[-1].isdecimal())):
                run[at] = text.translate(_RAISED if raised[at] else _LOWERED)
    touching = where(is_short & (run.gap_before[:-1] == int(Gap.NONE)))
    before, marks = run.text[run.nodes[touching - 1]].tolist(), run.text[run.nodes[touching]].tolist()
    for at, previous, text in zip(touching.tolist(), before, marks, strict=True):
        if text[0].isdecimal() and previous[-1].isdecimal() and _MARK.fullmatch(text) and _is_styled_raised(run, at):
            run[at] = text.translate(_RAISED)


def _touches_a_digit(run: Run, at: int) -> bool:
    before = run[at - 1][-1] if run.gap_before[at] <= Gap.SPACE else ""
    after = run[at + 1][0] if run.gap_before[at + 1] == Gap.NONE else ""
    return before.isdecimal() or after.isdecimal() or "⁄" in (before, after)


def _is_styled_raised(run: Run, at: int) -> bool:
    """Raised by a style or a class, or a link to a note on the same page."""
    for holder in run.holders(at):
        element = run.tree.element[holder]
        if _SHIFTED_BY_CLASS.search(run.tree.classes[holder].lower()):
            return True
        if element is not None and (
            _SHIFTED_BY_STYLE.search(element.attr("style", "")) or element.attr("href", "").startswith("#")
        ):
            return True
    return False
