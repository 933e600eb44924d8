"""From a stream of pages to templates."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2b

from unstencil.page import Page, PageLike, as_pages
from unstencil.templates.collection import Templates
from unstencil.templates.group.clustering import min_hash
from unstencil.templates.group.summary import Summary, originals
from unstencil.templates.group.variants import Group, find_groups
from unstencil.templates.parts import find_parts
from unstencil.templates.profile import Profile
from unstencil.templates.template import Member, Template

MOST_SAMPLES = 24
ID_BYTES = 6
# Pages that agree on a range of MinHash values are a bucket, which keeps so many. Wide ranges catch rare templates.
_BUCKETS = ((0, 1, MOST_SAMPLES), (1, 2, MOST_SAMPLES), (2, 6, 8), (6, 10, 8))
_EXACT_BUCKET = 2
_KEPT_FLAT = 800_000  # nodes, or about 100 MB; a small heap is mostly samples, each of which is read thrice
_SUMMARY_BYTES = 10_000  # with what clustering makes of it


def learn_templates(pages: Iterable[PageLike], known: Templates | None = None) -> Templates:
    """Group pages by template. The pages are read once, in any order. Templates that are `known` keep their ids."""
    learner = Learner()
    for page in as_pages(pages):
        learner.add(page)
    return learner.finish(known)


class Learner:
    """Keeps a summary of every page, and the HTML of a few of each kind. Learners of parts of a heap can be merged."""

    def __init__(self, host: str = "") -> None:
        self._host = host  # so that two sites' copies of one page give two ids
        self._summaries: dict[str, Summary] = {}
        self._sources: defaultdict[str, set[str]] = defaultdict(set)
        self._buckets: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
        self._samples: dict[str, Page] = {}
        self._holders: Counter[str] = Counter()
        self._sample_bytes = 0
        self._flat_sizes: dict[str, int] = {}  # of the samples that keep their arrays
        self._flat_nodes = 0

    def __len__(self) -> int:
        return sum(map(len, self._sources.values()))

    @property
    def digests(self) -> list[str]:
        return list(self._summaries)

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return _SUMMARY_BYTES * len(self._summaries) + self._sample_bytes

    def add(self, page: Page) -> None:
        if page.tree.text_within[0]:
            summary, has_room = Summary.of(page), self._flat_nodes < _KEPT_FLAT
            self._note(summary, {page.source}, page.flattened() if has_room else page.unparsed())
            if has_room and summary.digest in self._samples:
                self._flat_nodes += len(page.tree) - self._flat_sizes.get(summary.digest, 0)
                self._flat_sizes[summary.digest] = len(page.tree)

    def merge(self, other: "Learner") -> None:
        for digest, summary in other._summaries.items():
            self._note(summary, other._sources[digest], other._samples.get(digest))

    def _note(self, summary: Summary, sources: set[str], page: Page | None) -> None:
        """Each bucket keeps its lowest digests, which does not depend on the order of the pages."""
        digest = summary.digest
        self._sources[digest] |= sources
        if copied := self._summaries.get(digest):
            if (summary.source, summary.paths.tobytes()) < (copied.source, copied.paths.tobytes()):
                self._summaries[digest] = summary
                if page and digest in self._samples:
                    self._samples[digest] = page
            return
        self._summaries[digest] = summary
        if page is None:
            return
        self._samples[digest], signature = page, min_hash(summary.paths)
        keys = {(low, int(signature[low:high].sum())): room for low, high, room in _BUCKETS}
        keys[-1, int(summary.paths.sum())] = _EXACT_BUCKET
        self._holders[digest] = len(keys)
        self._sample_bytes += len(page.html)
        for key, room in keys.items():
            insort(bucket := self._buckets[key], digest)
            if len(bucket) > room:
                self._holders[dropped := bucket.pop()] -= 1
                if not self._holders[dropped]:
                    self._sample_bytes -= len(self._samples.pop(dropped).html)
                    self._flat_nodes -= self._flat_sizes.pop(dropped, 0)
                    del self._holders[dropped]

    def finish(self, known: Templates | None = None) -> Templates:
        earlier = known.groups if known is not None else ()
        group_of = {member.digest: group for group in earlier for member in group.members}
        fresh = [self._summaries[digest] for digest in sorted(self._summaries.keys() - group_of.keys())]
        grouped, lengths = find_groups(earlier, fresh)
        seen_again = defaultdict(list)
        for digest in self._summaries.keys() & group_of.keys():
            seen_again[group_of[digest]].append(digest)
        groups = [self._template(each, [digest for old in each.old for digest in seen_again[old]]) for each in grouped]
        found = Templates(groups, lengths)
        return Templates(groups, lengths, find_parts(found, known.parts)) if known else found

    def _template(self, alike: Group, seen_again: Sequence[str]) -> Template:
        old, new = alike.old, alike.new
        digests = [*seen_again, *(summary.digest for summary in new)]
        added = {Member(digest, source) for digest in digests for source in self._sources[digest]}
        members = tuple(sorted(added.union(*(group.members for group in old))))
        if len(old) == 1 and not new:
            return replace(old[0], members=members)
        if old and len(old[0].samples) == MOST_SAMPLES:
            pages, profile = sum(group.pages for group in old), replace(old[0].profile, variants=alike.variants)
            return replace(old[0], pages=pages + len(originals(new)), members=members, profile=profile)

        # Earlier samples stay, so that a template's fields change as little as they can.
        earlier = {Summary.of(page.unparsed()): page for group in old for page in group.samples}
        distinct = [summary for summary in originals([*earlier, *new]) if summary not in earlier]
        offered = [self._samples[each.digest] for each in distinct if each.digest in self._samples]
        samples = [*earlier.values(), *offered] or [
            self._samples[each.digest] for each in new if each.digest in self._samples
        ]
        pages = sum(group.pages for group in old) + len(distinct)
        profile = Profile.of(alike.variants, alike.body_class, samples, pages)
        name = old[0].id if old else blake2b(f"{self._host}{new[0].digest}".encode(), digest_size=ID_BYTES).hexdigest()
        return Template(name, pages if samples else 1, members, tuple(samples[:MOST_SAMPLES]), profile)
