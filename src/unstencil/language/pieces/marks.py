"""Keep a raised or lowered mark apart from the digits beside it, by writing it in Unicode's raised or lowered forms."""

import re
from collections.abc import Iterator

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
    """A mark then joins the text before it, so that no stage can part `m` from `²`. A link to a note stays a link."""
    marks = dict(_raised_by_style(run))
    if _SHIFTS[run.tree.tag].any():
        marks |= _shifted_by_tag(run)
    joined: list[int] = []
    host = -1
    for at, mark in sorted(marks.items()):
        if run.gap_before[at] == Gap.NONE and all(run.tree.name[holder] != "a" for holder in run.holders(at)):
            host = host if joined[-1:] == [at - 1] else at - 1
            run[host] += mark
            joined.append(at)
        else:
            run[at] = mark
    run.remove(joined)


def _shifted_by_tag(run: Run) -> Iterator[tuple[int, str]]:
    tree, is_inline = run.tree, run.gap_before <= int(Gap.SPACE)
    is_raised, is_shifted = tree.under(tree.is_tag("sup"))[run.nodes], tree.under(_SHIFTS[tree.tag])[run.nodes]
    for at in where(is_shifted & (run.length <= LONGEST_MARK) & (is_inline[:-1] | is_inline[1:])).tolist():
        if not _MARK.fullmatch(text := run[at]) or run[at - 1].endswith(("[", "(")):
            continue
        # `CO2` is read rightly as it is, and is what people search for.
        if _touches_a_digit(run, at) or (is_raised[at] and text[-1].isdecimal()):
            yield at, text.translate(_RAISED if is_raised[at] else _LOWERED)


def _raised_by_style(run: Run) -> Iterator[tuple[int, str]]:
    touching = where((run.length <= LONGEST_MARK) & (run.gap_before[:-1] == int(Gap.NONE)))
    before, texts = run.text[run.nodes[touching - 1]].tolist(), run.text[run.nodes[touching]].tolist()
    for at, previous, text in zip(touching.tolist(), before, texts, strict=True):
        if text[0].isdecimal() and previous[-1].isdecimal() and _MARK.fullmatch(text) and _is_styled_raised(run, at):
            yield at, text.translate(_RAISED)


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
