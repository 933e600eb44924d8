"""Write a job's output to a folder, shard by shard, so that a killed job can go on where it stopped."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

from unstencil.errors import InputError, NoTextWarning, Notice, OutputError
from unstencil.jobs.batch.batch import Batch
from unstencil.jobs.batch.feed import Feed, Value
from unstencil.sources.names import ARCHIVE_SUFFIXES
from unstencil.sources.shards import File, Held, Piece

PROGRESS = ".unstencil-progress"
LOCK = ".unstencil-lock"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """For one job at a time. The system frees the folder if the job is killed."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, timeout=0):
            try:
                yield
            finally:
                with suppress(OSError):  # on Windows, releasing it does this
                    (folder / LOCK).unlink()
    except Timeout:
        raise OutputError(f"{folder}: another job is writing to it. Wait for that, or choose another folder.") from None
    except OSError as error:
        raise OutputError(f"{folder}: cannot be written: {error.strerror}. Mend that, and run it again.") from None


def check_replaceable(folder: Path, format: str, batch: Batch) -> None:
    """A finished job's numbered parts are replaced only by a job of at least its size, and that is said."""
    if not (parts := numbered_parts(folder, format)) or (folder / PROGRESS).exists():
        return
    pieces = [piece for shard in batch.shards for piece in shard.pieces]
    is_smaller = len(batch.shards) < len(parts)
    if len(batch.shards) == len(parts) and all(map(_is_one_page, pieces)):
        is_smaller = len(batch.shards[-1].pieces) < _page_count(parts[-1])
    if is_smaller:
        raise OutputError(f"{folder}: it holds the output of a larger job. Choose another folder, or add --overwrite.")
    batch.report_problems([Notice(f"{folder}: replacing the output of an earlier job.")])


def numbered_parts(folder: Path, format: str) -> list[Path]:
    """In the other formats, a file with such a name is a page's."""
    return sorted(folder.glob(f"part-{'[0-9]' * 5}.{format}")) if format in {"jsonl", "parquet"} else []


def _is_one_page(piece: Piece) -> bool:
    return isinstance(piece, Held) or (isinstance(piece, File) and not piece.path.lower().endswith(ARCHIVE_SUFFIXES))


def _page_count(part: Path) -> int:
    with suppress(ValueError, LookupError, TypeError):  # a damaged part is no loss
        if part.suffix == ".parquet":
            from pyarrow import parquet

            return len(parquet.read_table(part, columns=["source"])["source"].unique())
        return len({json.loads(line)["source"] for line in part.read_bytes().splitlines()})
    return 0


def run_into(
    folder: Path, batch: Batch, job: Callable[[Feed], Value], write: Callable[[int, Value], object], settings: str
) -> int:
    """`write` gets a shard's number and result, and must write whole files. Returns how many shards were done before.

    A shard is done again if its inputs or the `settings` have changed. The notes of progress go when the job ends.
    """
    keys = [
        blake2b(f"{settings}{number}{shard}".encode(errors="replace")).hexdigest()[:32]
        for number, shard in enumerate(batch.shards)
    ]
    with (folder / PROGRESS).open("a+", encoding="utf-8") as notes:
        notes.seek(0)
        # The last note on a shard counts, since that run's files replaced the earlier ones.
        done = {
            int(number): (key, problems)
            for number, key, problems in re.findall(r"^(\d+) (\w+) (.*\])\n", notes.read(), re.MULTILINE)
        }
        left = [number for number, key in enumerate(keys) if done.get(number, ("",))[0] != key]
        for number in sorted(set(range(len(keys))) - set(left)):
            batch.report_problems([InputError(each) for each in json.loads(done[number][1])])
        for number, outcome in zip(left, batch.outcomes(job, [batch.shards[each] for each in left]), strict=True):
            print(f"\n{number} writing []", file=notes, flush=True)
            write(number, outcome.value)
            batch.report_problems(outcome.problems)
            failures = [str(each) for each in outcome.problems if not isinstance(each, NoTextWarning | Notice)]
            print(number, keys[number], json.dumps(failures), file=notes, flush=True)
    (folder / PROGRESS).unlink()
    return len(keys) - len(left)


def relative_names(files: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Each absolute path from the folder that holds them all, and that folder. Each drive has its own."""
    drives = defaultdict(list)
    for file in files:
        drives[os.path.splitdrive(file)[0].lower()].append(file)
    names, roots = dict[str, str](), []
    for drive, some in sorted(drives.items()):
        roots.append(os.path.commonpath(list(map(os.path.dirname, some))))
        lead = re.sub(r"\W+", "-", drive).strip("-") if len(drives) > 1 else ""
        names |= {file: os.path.join(lead, os.path.relpath(file, roots[-1])) for file in some}  # noqa: PTH118
    return names, roots
