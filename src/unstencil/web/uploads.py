"""Read the files that the user has dropped. A file's name is only ever a label."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import IO

from unstencil.errors import InputError, UsageError
from unstencil.page import Page
from unstencil.sources.defects import defects_of_saved
from unstencil.sources.saved import read_stream
from unstencil.web.tasks import Task

MOST_UNPACKED = 2**30  # bytes of pages in one upload
PROBLEMS_NAMED = 3

Files = Sequence[tuple[str, IO[bytes]]]

NO_PAGES = "These files hold no web pages. Drop HTML, MHTML or WARC files."
_WRAPPER_ADVICE = "If it is a wrapper, open the page first, and then choose Settings and “Load a wrapper file”."


def name_of(files: Files) -> str:
    folder = files[0][0].partition("/")[0]
    is_one = len(files) == 1 or all(name.startswith(f"{folder}/") for name, _ in files)
    return folder if is_one else f"{files[0][0]} and {len(files) - 1:,} more"


def read_files(files: Files, problems: list[str], task: Task) -> Iterator[Page]:
    """Each page, under a source of its own. What cannot be read is added to `problems`."""
    seen, size = Counter[str](), 0
    for found in (each for name, stream in files for each in _read_file(name, stream)):
        if isinstance(found, InputError):
            problems.append(str(found))
            continue
        if (size := size + len(found.html)) > MOST_UNPACKED:
            raise UsageError("These files unpack to over 1 GiB. Use the unstencil command for so much.")
        problems += map(str, defects_of_saved(found))
        source = found.source
        while found.source in seen:
            seen[source] += 1
            found.source = f"{source} ({seen[source]})"
        seen[found.source] = 1
        task.report(f"{len(seen):,} pages read")
        yield found
    if not seen:
        raise InputError(" ".join(problems[:PROBLEMS_NAMED]) or NO_PAGES)


def _read_file(name: str, stream: IO[bytes]) -> Iterator[Page | InputError]:
    if name.lower().endswith(".json"):
        yield InputError(f"{name}: this is JSON, not a web page. {_WRAPPER_ADVICE}")
        return
    try:
        yield from read_stream(stream, name, None, None)
    except InputError as error:
        yield error
