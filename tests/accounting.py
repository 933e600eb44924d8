"""Each visible character of a list must be in a cell, in a column's name, or in `left_out`."""

import unicodedata
from collections import Counter

from unstencil import arrays, extract_records
from unstencil.records.find.regions import Search, main_region
from unstencil.records.lists import main_list


def letters(text):
    """Raised digits count as digits, and a name is in lower case."""
    return Counter(unicodedata.normalize("NFKC", "".join(text.split())).casefold())


def texts_in(cell):
    if isinstance(cell, dict):
        return [text for name, value in cell.items() for text in (name, *texts_in(value))]
    return [text for item in cell for text in texts_in(item)] if isinstance(cell, list) else [cell] * bool(cell)


def unaccounted(page):
    """The characters that the page's main list shows and its table lacks."""
    table, region, tree = extract_records(page), main_list(page, main_region(Search(page))), page.tree
    shown = Counter()
    for start, stop in zip(region.start, region.stop, strict=True):
        # A style sheet hides the keys by which a table is sorted.
        hides = tree.hides[start:stop] | arrays.bools("sortkey" in each for each in tree.classes[start:stop])
        hides[:1] = False  # a record shown on demand is still a record
        shown += letters("".join(tree.text[start:stop][~arrays.covered(hides, tree.end[start:stop] - start)]))
    # A link's address is not shown, so it must not stand in for text.
    columns = [each for each in table.series if each.type not in {"url", "image"}]
    kept = [text for each in columns for cell in each.cells for text in texts_in(cell)]
    kept += [text for each in table.left_out for text in each.texts]
    # A caption that names a column stands beside each of its values, with its punctuation.
    named = [f"{each.name}:" * len(texts_in(list(each.cells))) for each in columns if each.basis == "caption"]
    lacking = shown - letters("".join(kept + named))
    return Counter({each: count for each, count in lacking.items() if each.isalnum() or not named})
