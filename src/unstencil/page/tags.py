"""What each HTML tag means for a reader. Tags are small integers, so that a property is an array lookup."""

from enum import IntEnum

import numpy as np

from unstencil.arrays import Bools, Ints

NAMES = (
    "#text #other a abbr address area article aside audio b base bdi bdo big blockquote body br button canvas "
    "caption center cite code col colgroup data datalist dd del details dfn dialog dir div dl dt em embed fieldset "
    "figcaption figure font footer form h1 h2 h3 h4 h5 h6 header hgroup hr i iframe img input ins kbd label legend "
    "li link main map mark math menu meta nav nobr noembed noframes noscript object ol optgroup option p picture "
    "pre q rp rt ruby s samp script section select small source span strike strong style sub summary sup svg table "
    "tbody td template textarea tfoot th thead time title tr track tt u ul var video wbr xmp annotation"
).split()
CODE = {name: code for code, name in enumerate(NAMES)}
TEXT = CODE["#text"]
OTHER = CODE["#other"]


def any_of(names: str) -> Bools:
    """A table that says, for each tag code, whether it is one of the named tags."""
    table = np.zeros(len(NAMES), dtype=np.bool_)
    table[[CODE[name] for name in names.split()]] = True
    return table


def names_of(table: Bools) -> list[str]:
    return [name for name, is_one in zip(NAMES, table, strict=True) if is_one]


class Gap(IntEnum):
    """What a reader sees between two pieces of text."""

    NONE = 0
    SPACE = 1
    CELL = 2
    LINE = 3
    PARAGRAPH = 4


HEADING = any_of("h1 h2 h3 h4 h5 h6")
CELL = any_of("td th")
PREFORMATTED = any_of("pre xmp")
EMPHASIS = any_of("b big em font i mark nobr strong sub sup tt u wbr")
# No reader sees these, or what is in them.
UNSEEN = any_of("annotation datalist link noembed noframes rp script source style template title track")
# A reader sees these, but not their children as text.
OPAQUE = any_of("audio canvas embed iframe select svg textarea video")

GAP: Ints = np.zeros(len(NAMES), dtype=np.int64)
GAP[any_of("button img input select svg textarea")] = Gap.SPACE
GAP[CELL] = Gap.CELL
GAP[any_of("br caption center dd div dt figcaption legend li option summary tbody tfoot thead tr")] = Gap.LINE
GAP[
    HEADING
    | PREFORMATTED
    | any_of(
        "address article aside blockquote body details dialog dir dl fieldset figure footer form header hgroup hr "
        "main menu nav ol p section table ul"
    )
] = Gap.PARAGRAPH
BLOCK: Bools = GAP >= Gap.CELL
