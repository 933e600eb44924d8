"""Cut Markdown into pieces for a search index, each small enough and each valid alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from unstencil.errors import UsageError
from unstencil.memory import without_collections
from unstencil.page.markdown import text_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

SMALLEST_CHUNK = 20  # characters

_CONTAINERS = {"bullet_list", "ordered_list", "list_item", "blockquote"}
_IN_TABLE = {"thead", "tbody", "tr", "th", "td"}
_FORMULA = r"\$\$[^$]+\$\$|\$(?=[^$\n]*[\\_^])[^$\s][^$\n]*\$(?!\w)"
_WHOLE = rf"\[?!?\[[^\[\]]*\]\([^()\s]*\)(?:\]\([^()\s]*\))?|`[^`\n]+`|\*\*[^*\n]{{1,80}}\*\*|{_FORMULA}|\\."
# Ever finer places to cut prose. A link, a formula or a piece of code is passed over whole.
_CUTS = [re.compile(rf"{_WHOLE}|({cut})") for cut in (r"\n|(?<=[.!?؟।])\s|[。！？]", r"\s|[、，]", r".")]
_FORMULAS = re.compile(_FORMULA)

# A heading or a paragraph that has no markup but plain links and bold words. Most have no other.
_WORDS = r"(?:[^\x00-\x1f\\`*_\[\]<&$~#!]|!(?!\[))++"
_TARGET = r"\]\((?:https?:)?/[^\x00-\x20\x7f()\\]*\)"
_BOLD = rf"(?<![^ ])\*\*(?=\w){_WORDS}(?<=\w)\*\*"
_SIMPLE = re.compile(rf"(?:#{{1,6}} (?=\w)|(?=[^\W\d]|\[|\*\*))(?:{_WORDS}|\[{_WORDS}{_TARGET}|{_BOLD})++(?<!\s)")
_SIMPLE_MARKUP = re.compile(rf"^#+ |\*\*|\[|{_TARGET}", re.MULTILINE)


@dataclass(frozen=True)
class Chunk:
    """A part of a page's Markdown. `headings` are those that it stands under or opens with, the outermost first."""

    markdown: str
    headings: tuple[str, ...]

    @property
    def text(self) -> str:
        return _plain(self.markdown)


def check_chunk_size(size: int) -> None:
    if not isinstance(size, int) or size < SMALLEST_CHUNK:
        raise UsageError(f"A chunk's size is a number of characters, from {SMALLEST_CHUNK} up, not {size!r}. Try 2000.")


@without_collections()
def cut_into_chunks(markdown: str, size: int) -> list[Chunk]:
    from markdown_it.tree import SyntaxTreeNode

    check_chunk_size(size)
    lines, chunks = markdown.split("\n"), list[Chunk]()
    tokens = _parser(reads_inline=False).parse(markdown)
    blocks = SyntaxTreeNode([token for token in tokens if token.tag not in _IN_TABLE]).children
    for headings, opening, body in _sections(_with_lines(blocks, 0, len(lines)), lines):
        # A block that must be split anyway leaves room for its heading.
        room = size - len(opening) if len(opening) <= size / 2 else size
        pieces = [*_prose(opening, size), *(piece for block in body for piece in _split(block, lines, size, room))]
        chunks += (Chunk(text, headings) for each in _packed(pieces, size) if (text := _standing_alone(each)))
    return chunks


@dataclass(frozen=True)
class _Block:
    node: "SyntaxTreeNode"
    start: int  # lines
    stop: int


def _with_lines(nodes: Sequence["SyntaxTreeNode"], start: int, stop: int) -> list[_Block]:
    """Every line belongs to a block, also the blank ones that follow it."""
    edges = [start, *(node.map[0] for node in nodes[1:] if node.map), stop]
    return [_Block(node, *edge) for node, *edge in zip(nodes, edges, edges[1:], strict=False)]


def _sections(blocks: list[_Block], lines: list[str]) -> Iterator[tuple[tuple[str, ...], str, list[_Block]]]:
    """Each one's path, its opening headings as written, and its other blocks. A subheading joins its bare heading."""
    path, opening, body = dict[str, str](), "", list[_Block]()
    for block in blocks:
        if block.node.type != "heading":
            body.append(block)
            continue
        rank = block.node.tag
        if body or (opening and rank <= max(path)):
            yield tuple(path.values()), opening, body
            opening, body = "", []
        path = {other: text for other, text in path.items() if other < rank} | {rank: _plain(lines[block.start])}
        opening += _written(lines[block.start : block.stop])
    yield tuple(path.values()), opening, body


def _split(block: _Block, lines: list[str], size: int, room: int) -> Iterable[str]:
    """The block whole if it fits in `size`, or else in parts that fit in `room`."""
    own, node = lines[block.start : block.stop], block.node
    if len((text := _written(own)).rstrip()) <= size:
        return [text]
    if node.type in _CONTAINERS and node.children:
        inner = _with_lines(node.children, block.start, block.stop)
        return [piece for child in inner for piece in _split(child, lines, size, room)]
    length = node.map[1] - block.start if node.map else 0
    if node.type == "fence" and length > 2:
        indent = re.sub(r"[^>]", " ", own[0].partition(node.markup)[0])
        return _framed(own[:1], own[1 : length - 1], [f"{indent}{node.markup}"], room) or _prose(text, room)
    if node.type == "table":
        return _framed(own[:2], own[2:length], [], room) or _prose(text, room)
    return _prose(text, room)


def _framed(head: list[str], lines: list[str], foot: list[str], size: int) -> list[str]:
    """Each part has the fences of its code, or the header of its table. Empty where those leave too little room."""
    before, after = _written(head), _written(foot)
    room, is_table = size - len(before) - len(after), not foot
    blank = head[0].count(" | ") * " |" if is_table else ""
    if room - 2 * len(blank) < SMALLEST_CHUNK / 2:
        return []
    fitting = (part for line in lines for part in (_row(line, room) if is_table else _cut(line, room - 1)))
    return [f"{before}{part}{after}\n" for part in _packed((f"{line}\n" for line in fitting), room, keeps_blanks=True)]


def _row(row: str, size: int) -> Iterator[str]:
    """A row that is too long alone goes on in further rows, each piece in its own column."""
    if len(row) < size:
        yield row
        return
    leader, *cells, _ = re.split(r"(?<!\\)\|", row)
    room = size - len(leader) - 3 * len(cells) - 2
    for column, cell in enumerate(cells):
        for piece in filter(str.strip, _packed(_prose(cell.strip(), max(room, 1)), max(room, 1))):
            yield f"{leader}|{' |' * column} {piece.strip()} |{' |' * (len(cells) - column - 1)}"


def _prose(text: str, size: int, fineness: int = 0) -> Iterator[str]:
    if len(text.rstrip()) <= size:
        yield text
    elif fineness == len(_CUTS):
        yield from _cut(text, size)
    else:
        edges = [0, *(cut.end() for cut in _CUTS[fineness].finditer(text) if cut[1]), len(text)]
        for start, stop in pairwise(edges):
            yield from _prose(text[start:stop], size, fineness + 1)


def _cut(text: str, size: int) -> list[str]:
    return [text[at : at + size] for at in range(0, len(text) or 1, size)]


def _packed(pieces: Iterable[str], size: int, *, keeps_blanks: bool = False) -> Iterator[str]:
    """As many pieces together as fit. White space at the end does not count, unless it is kept."""
    taken, length = list[str](), 0
    for piece in pieces:
        needed = len(piece if keeps_blanks else piece.rstrip())
        if taken and needed and length + needed > size:
            yield "".join(taken)
            taken, length = [], 0
        taken.append(piece)
        length += len(piece)
    yield "".join(taken)


def _standing_alone(text: str) -> str:
    """What opens inside a list is moved left, or it would be read as code."""
    lines = text.rstrip().lstrip("\n").split("\n")
    indent = len(lines[0]) - len(lines[0].lstrip(" "))
    return "\n".join(line[min(indent, len(line) - len(line.lstrip(" "))) :] for line in lines)


def _written(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _plain(markdown: str) -> str:
    """The parser is slow to start, and a long page has tens of thousands of headings and chunks."""
    if all(map(_SIMPLE.fullmatch, blocks := markdown.split("\n\n"))):
        return _SIMPLE_MARKUP.sub("", "\n".join(blocks))
    return _parsed_text(markdown)


def _parsed_text(markdown: str) -> str:
    return text_of(_parser(reads_inline=True).render(markdown))


@cache
def _parser(*, reads_inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # A footnote looks like a link's definition, which would give no block.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("reference")
    parser.inline.ruler.before("escape", "formula", _read_formula)
    return parser if reads_inline else parser.disable(["inline", "html_block"])


def _read_formula(state: "StateInline", is_silent: bool) -> bool:
    """TeX stays as it is written."""
    if not (formula := _FORMULAS.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += "" if is_silent else formula[0]
    state.pos = formula.end()
    return True
