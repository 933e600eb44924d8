"""Write a set of templates as Jinja files, in which those of one site extend a base layout with their shared parts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from unstencil.columns.names import as_name, numbered
from unstencil.templates.group.clustering import Unions
from unstencil.templates.matching import are_of_one_site
from unstencil.templates.parts import Part, find_parts, kind_by_hints, parts_on
from unstencil.templates.stencil.places import Branch, Child, Fixed, Place
from unstencil.templates.stencil.skeleton import END, Scope, head_of, start_of
from unstencil.templates.template import Template

ENDING = ".html.j2"
MOSTLY = 0.6  # of a piece's text must lie in a part, for the piece to be that part


class _Piece(NamedTuple):
    """A stretch of a skeleton. Pieces of two templates with the same key stand in the same place of the layout."""

    text: str
    key: Hashable
    part: str = ""  # the kind of part that it is, if it is one
    shows: Hashable = None  # for a fixed part: its text and links, since its classes may mark the current page


def write_layouts(templates: Sequence[Template]) -> dict[str, str]:
    """By file name. With several sites, each has a folder."""
    parts = find_parts(templates, ())
    sites = _sites(templates, parts)
    names = numbered(as_name(site[0].name.partition(":")[0]) or "site" for site in sites)
    files: dict[str, str] = {}
    for site, name in zip(sites, names, strict=True):
        files |= _site_files(site, parts, f"{name}/" if len(sites) > 1 else "")
    return files


def _sites(templates: Sequence[Template], parts: Sequence[Part]) -> list[list[Template]]:
    """Templates that share a part are one site's, unless that is all they share."""
    number = {template.id: place for place, template in enumerate(templates)}
    unions, sites = Unions(len(templates)), defaultdict(list)
    for part in parts:
        for one, other in combinations(map(number.__getitem__, part.templates), 2):
            if are_of_one_site(*(templates[each].profile.marks for each in (one, other))):
                unions.join(one, other)
    for place, template in enumerate(templates):
        sites[unions.root(place)].append(template)
    return list(sites.values())


def _site_files(site: list[Template], parts: Sequence[Part], folder: str) -> dict[str, str]:
    skeletons = [list(_pieces(template, parts)) for template in site]
    shared = reduce(_common, ([piece.key for piece in pieces if piece.key] for pieces in skeletons))
    # Each skeleton becomes a gap, a shared piece, a gap, and so on.
    cut = [_cut(pieces, shared) for pieces in skeletons]
    base, own = [], [list[str]() for _ in site]
    for versions, name in zip(zip(*cut, strict=True), _block_names(cut), strict=True):
        usual = versions[0] if versions[0].part else _Piece("", None)
        if not name:
            base.append(versions[0].text)
            continue
        base.append(_block(name, usual.text))
        for blocks, piece in zip(own, versions, strict=True):
            if piece.text != usual.text and (piece.shows is None or piece.shows != usual.shows):
                blocks.append(_block(name, piece.text))
    names = numbered(["base", *(as_name(template.name.rpartition(": ")[2]) or "page" for template in site)])
    files = {f"{folder}base{ENDING}": "".join(base) + "\n"}
    for template, name, blocks in zip(site, names[1:], own, strict=True):
        opening = f'{{# Template {template.id} #}}\n{{% extends "{folder}base{ENDING}" %}}'
        files[f"{folder}{name}{ENDING}"] = "\n\n".join([opening, *blocks]) + "\n"
    return files


def _block(name: str, text: str) -> str:
    """An `autoescape` around a block does not reach into it."""
    body = f"{{% autoescape true %}}{text}{{% endautoescape %}}" if "{{" in text else text
    return f"{{% block {name} %}}{body}{{% endblock %}}"


def _common(one: list[Hashable], other: list[Hashable]) -> list[Hashable]:
    runs = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    return [key for start, _, size in runs for key in one[start : start + size]]


def _cut(pieces: list[_Piece], shared: list[Hashable]) -> list[_Piece]:
    keys = [piece.key for piece in pieces]
    runs = SequenceMatcher(None, shared, keys, autojunk=False).get_matching_blocks()
    places = [place for _, start, size in runs for place in range(start, start + size)]
    if len(places) < len(shared):  # the longest runs need not make the longest subsequence
        remaining = iter(range(len(keys)))
        places = [next(place for place in remaining if keys[place] == key) for key in shared]
    cut, done = [], 0
    for place in (*places, len(pieces)):
        cut.append(_Piece("".join(piece.text for piece in pieces[done:place]), None))
        cut += pieces[place : place + 1]
        done = place + 1
    return cut


def _block_names(cut: list[list[_Piece]]) -> list[str]:
    """Empty for what is no block: a piece that all have word for word and that is no part, or a gap that none fills."""
    names, last, in_head = [], "start", True
    slots = [sum(piece.text.count("{{") for piece in versions) for versions in zip(*cut, strict=True)]
    gaps = range(0, len(slots), 2)
    content = max(gaps, key=slots.__getitem__)
    for place, versions in enumerate(zip(*cut, strict=True)):
        if part := versions[0].part:
            names.append(last := part if part != "block" else "part")
        elif place in gaps and any(piece.text for piece in versions):
            names.append("content" if place == content else "head" if in_head else f"after_{last}")
            last = "content" if place == content else last
        else:
            names.append("")
        in_head &= "</head>" not in versions[0].text
    distinct = iter(numbered(filter(None, names)))
    return [name and next(distinct) for name in names]


def _pieces(template: Template, parts: Sequence[Part]) -> Iterator[_Piece]:
    stencil = template.merged().deepened()
    page = stencil.first_page
    for text in (start_of(page), *head_of(stencil)):
        yield _plain(text)
    yield from _Splitter(parts_on(template.id, page, parts)).place(stencil.root, 0)
    yield _plain(END)


def _plain(text: str) -> _Piece:
    """What has a slot belongs to its template, even where another has the same."""
    return _Piece(text, None if "{{" in text else text.strip())


class _Splitter:
    """Cuts a skeleton between the children of the elements that lay the page out."""

    def __init__(self, part_of: Mapping[int, Part]) -> None:
        self._part_of, self._scope = part_of, Scope()

    def place(self, place: Place, depth: int) -> Iterator[_Piece]:
        if not isinstance(place, Branch):
            yield _plain("".join(self._scope.place(place, depth)))
            return
        yield _plain(self._scope.opening(place, depth))
        for child in place.children:
            yield from self._child(place, child, depth)
        yield _plain(self._scope.closing(place, depth))

    def _child(self, branch: Branch, child: Child, depth: int) -> Iterator[_Piece]:
        place, span = child.place, child.place.instances[0]
        amounts = Counter[Part | None]()
        for node in span.shown.texts(span.start, span.stop, span.stop) if 0 in child.holders else ():
            amounts[self._part_of.get(node)] += int(span.shown.tree.length[node])
        part, amount = next(iter(amounts.most_common(1)), (None, 0))
        is_part = part is not None and amount >= MOSTLY * amounts.total()
        can_split = isinstance(place, Branch) and not place.fallback and not child.condition
        if can_split and amounts.keys() - {None} and not (is_part and len(amounts) == 1):
            yield _plain(self._scope.before(branch, child, depth))
            yield from self.place(place, depth + branch.is_element)
            return
        text = self._scope.child(branch, child, depth)
        shows = (span.text, tuple(span.targets)) if isinstance(place, Fixed) and not child.condition else None
        if part and is_part:
            yield _Piece(text, part.id, part.kind, shows)
        elif shows and span.targets:  # a small menu, or several parts in one
            yield _Piece(text, shows, kind_by_hints(int(span.shown.tree.inherited_hints[span.start])), shows)
        else:
            yield _plain(text)
