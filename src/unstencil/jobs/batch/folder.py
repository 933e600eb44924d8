"""Write a job's output to a folder, shard by shard, so that a killed job can go on where it stopped."""

import json
import re
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path

from unstencil.errors import InputError, NoTextWarning, Notice, OutputError
from unstencil.jobs.batch.batch import Batch
from unstencil.jobs.batch.feed import Feed, Value

PROGRESS = ".unstencil-progress"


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
    try:
        folder.mkdir(parents=True, exist_ok=True)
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
    except OSError as error:
        raise OutputError(f"{folder}: cannot be written: {error.strerror}. Mend that, and run it again.") from None
    return len(keys) - len(left)
