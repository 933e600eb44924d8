"""Marks in the content that link to notes further down the page."""

import re
from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Bools, where
from unstencil.content.blocks import Leaves
from unstencil.page import Tree, tags

LONGEST_MARK = 10  # characters
LONGEST_NOTE = 3000

_LABEL = re.compile(r"(\[)?\(?((?:\w{1,5} )?\d{1,4}|[a-z]{1,4}|[*†‡§]{1,3})\)?\]?")
_SAYS_NOTE = re.compile(r"note|(?<![a-z])(?:fn|ftn|edn)", re.IGNORECASE)
_OWN_NUMBER = re.compile(r"\d{0,3}")
_AROUND_LABEL = " []().:^↑↩\ufe0e\ufe0f,"


@dataclass(frozen=True)
class Footnotes:
    marks: dict[int, int]  # each mark's outermost node -> its note's number, from 1
    notes: dict[int, int]  # each note's element -> its number

    @classmethod
    def of(cls, leaves: Leaves, kept: Bools) -> "Footnotes":
        tree, marks, notes = leaves.tree, dict[int, int](), dict[int, int]()
        links = _possible_marks(leaves, kept)
        targets = _targets(tree, set(links.values())) if links else {}
        in_note = np.zeros(len(tree), dtype=np.bool_)
        for link, name in links.items():
            note = int(leaves.holder[targets.get(name, 0)])
            is_note = link < note and 0 < tree.text_within[note] <= LONGEST_NOTE and not tags.HEADING[tree.tag[note]]
            if is_note and not in_note[link] and (note in notes or not in_note[note : tree.end[note]].any()):
                in_note[note : tree.end[note]] = True
                marks[_outermost(tree, link)] = notes.setdefault(note, len(notes) + 1)
        return cls(marks, notes)

    def leaves(self, leaves: Leaves) -> Bools:
        """Those that lie in a note."""
        found = np.zeros(len(leaves), dtype=np.bool_)
        for note in self.notes:
            found[leaves.before[note] : leaves.before[leaves.tree.end[note]]] = True
        return found

    def labels(self, tree: Tree) -> Bools:
        """The nodes in marks, and in what a note has besides its text: its own number, and its links back."""
        found = tree.marked(list(self.marks))
        for note in self.notes:
            inside = np.arange(note + 1, tree.end[note])
            for link in inside[
                (tree.tag[inside] == tags.CODE["a"]) & (tree.text_within[inside] <= LONGEST_MARK)
            ].tolist():
                found[link] = (tree.element[link].attr("href") or "").startswith("#")
            for text in inside[tree.is_text[inside]].tolist():
                bare, parent = tree.text[text].strip(_AROUND_LABEL), tree.parent[text]
                if not (_OWN_NUMBER.fullmatch(bare) or found[parent] or found[tree.parent[parent]]):
                    break
                found[text] = True
        return tree.under(found)


def _possible_marks(leaves: Leaves, kept: Bools) -> dict[int, str]:
    """Short links in kept text that are raised, bracketed or named as marks, each with its fragment."""
    tree, found = leaves.tree, {}
    links, texts = where(tree.is_tag("a") & (tree.text_within <= LONGEST_MARK)), leaves.nodes_in(kept)
    links = links[texts.searchsorted(links) < texts.searchsorted(tree.end[links])]
    for link, address in zip(links.tolist(), tree.attribute(links, "href"), strict=True):
        name = (address or "").partition("#")[2]
        if name and (label := _LABEL.fullmatch("".join(tree.text[link : tree.end[link]].tolist()))):
            is_raised = tags.CODE["sup"] in tree.tag[[tree.parent[link], link + 1]].tolist()
            if is_raised or label[1] or _SAYS_NOTE.search(f"{name} {tree.classes[link]}"):
                found[link] = name
    return found


def _targets(tree: Tree, names: set[str]) -> dict[str, int]:
    elements = where(~tree.is_text)[::-1]  # of two with one name, the first counts
    links = elements[tree.tag[elements] == tags.CODE["a"]]
    named = (
        zip(tree.attribute(nodes, name), nodes.tolist(), strict=True)
        for name, nodes in (("name", links), ("id", elements))
    )
    return {name: node for pairs in named for name, node in pairs if name in names}


def _outermost(tree: Tree, link: int) -> int:
    parent = int(tree.parent[link])
    is_alone = tree.text_within[parent] <= tree.text_within[link] + len("[]")
    return parent if is_alone and tree.tag[parent] == tags.CODE["sup"] else link
