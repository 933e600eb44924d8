"""The little that learning keeps of each page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from unstencil import arrays
from unstencil.arrays import Hashes, where
from unstencil.page import Page
from unstencil.templates.group.paths import paths_of

LONGEST_TEXTS = 24
SAME_TEXT = 0.8


@dataclass(frozen=True, eq=False)
class Summary:
    digest: str  # of its text, so the same for exact copies
    source: str
    paths: Hashes
    body_class: int  # the first, which often names its template
    heading: str
    long_texts: dict[int, int]  # the hashes of its longest texts, and their lengths

    @classmethod
    def of(cls, page: Page) -> "Summary":
        tree = page.tree
        texts = where(tree.is_text)
        digest = blake2b("".join(tree.text[texts].tolist()).encode(errors="replace"), digest_size=12).hexdigest()
        longest = texts[(-tree.length[texts]).argsort(kind="stable")[:LONGEST_TEXTS]]
        long_texts = zip(arrays.hash_texts(tree.text[longest]).tolist(), tree.length[longest].tolist(), strict=True)
        heading = " ".join(tree.text[texts[tree.under(tree.is_tag("h1"))[texts]]].tolist())
        return cls(
            digest,
            page.source,
            paths_of(tree),
            int(tree.token[0]),
            (heading or page.meta.get("<title>", ""))[:200],
            dict(long_texts),
        )


def originals(summaries: Sequence[Summary]) -> list[Summary]:
    """Of one template's pages, those that do not repeat an earlier one: the same heading over much the same text."""
    headings = defaultdict(set)
    for summary in summaries:
        for text in summary.long_texts:
            headings[text].add(summary.heading)
    holders = Counter(text for summary in summaries for text in summary.long_texts)
    is_template = {
        text for text, count in holders.items() if len(headings[text]) > 1 or count > max(4, len(summaries) / 2)
    }

    found: list[Summary] = []
    earlier: defaultdict[tuple[str, int], list[Summary]] = defaultdict(list)
    for summary in summaries:
        own = {text: length for text, length in summary.long_texts.items() if text not in is_template}
        keys = [(summary.heading, text) for text in list(own)[:3]]
        shared = (
            sum(own[text] for text in own if text in other.long_texts) for key in keys for other in earlier[key][-3:]
        )
        if max(shared, default=0) <= SAME_TEXT * sum(own.values()):
            found.append(summary)
            for key in keys:
                earlier[key].append(summary)
    return found
