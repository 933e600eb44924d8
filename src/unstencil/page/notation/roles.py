"""Elements whose ARIA role is that of a table or a heading get its tag, and ruby's readings get brackets."""

from functools import partial

from turbohtml import Element, Text

from unstencil.page.notation.rule import Edit, Rule

_TAG_OF_ROLE = {
    "rowgroup": "tbody",
    "row": "tr",
    "columnheader": "th",
    "rowheader": "th",
    "cell": "td",
    "gridcell": "td",
}
_CELLS = "[role=cell], [role=gridcell], [role=columnheader], [role=rowheader]"


def _table(table: Element) -> Edit | None:
    def edit() -> None:
        table.tag = "table"
        for part in table.select("[role]"):
            part.tag = _TAG_OF_ROLE.get(part.attr("role") or "", part.tag)
            for span in ("colspan", "rowspan"):
                if count := part.attr(f"aria-{span}"):
                    part.attrs[span] = count

    return edit if table.tag != "table" and table.select_one(f"[role=row] :is({_CELLS})") is not None else None


def _heading(heading: Element) -> Edit | None:
    level = heading.attr("aria-level") or "2"
    return partial(setattr, heading, "tag", f"h{level}") if heading.tag == "div" and level in {*"123456"} else None


def _ruby(ruby: Element) -> Edit:
    """The readings follow the whole word, so that a search still finds it."""

    def edit() -> None:
        reading = "".join(each.text.strip() for each in ruby.iter_elements("rt"))
        ruby.replace_with(Text(ruby.remove("rt, rp, rtc, script, style").text + f"({reading})" * bool(reading)))

    return edit


SIGNS = "[role=row], [role=heading], ruby"
RULES = (Rule("[role=table], [role=grid]", _table), Rule("[role=heading]", _heading), Rule("ruby", _ruby))
