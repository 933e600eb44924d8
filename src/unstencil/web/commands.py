"""The command that gives the same file as a screen."""

import re
import shlex
from unicodedata import category
from urllib.parse import unquote

from unstencil.columns.corrections import as_choice
from unstencil.web.job import RECORDS, Job
from unstencil.web.results import Results

MOST_INPUTS = 8  # that are spelled out
LONGEST_STEM = 60

_LETTERS = "LMN"  # Unicode's letters, their marks, and numbers


def stem_of(name: str) -> str:
    """A file's name for a job or a page, in whatever script it is written."""
    bare = re.sub(r"^https?://(www\.)?|\.(x?html?|mht(ml)?|warc)(\.gz)?$", "", name, flags=re.IGNORECASE)
    words = "".join(each if category(each)[0] in _LETTERS else " " for each in unquote(bare))
    return "-".join(words.split())[:LONGEST_STEM] or "page"


def wrapper_name(job: Job) -> str:
    return f"{stem_of(job.name)}.wrapper.json"


def for_table(results: Results, table: str) -> str:
    """Empty where no one command does the same."""
    job = results.job
    if table != RECORDS:
        return ""
    edits, options = job.edits_of(RECORDS), job.options
    choice = as_choice(results.uncorrected(RECORDS).table.names, edits.corrections)
    reach = [*["--pages", str(options.pages or "all")] * (options.pages != 1), *["--details"] * options.details]
    if job.wrapper_for(job.run) or edits.corrections or choice is None:
        arguments = ["--using", wrapper_name(job), *reach * (not job.address)]
    else:
        arguments = [*["--table", str(edits.guidance.number)] * bool(edits.guidance.number), *reach]
    return _command("records", results, arguments, f"{stem_of(job.name)}.xlsx")


def for_content(results: Results) -> str:
    """Pages that were followed to are in the store alone."""
    is_given = len(results.snapshot) == results.job.run.inputs
    return _command("content", results, [], f"{stem_of(results.job.name)}.jsonl") if is_given else ""


def _command(name: str, results: Results, arguments: list[str], output: str) -> str:
    job = results.job
    inputs = [job.address] if job.address else results.snapshot.sources[: job.run.inputs]
    if len(inputs) > MOST_INPUTS or (not job.address and any("://" in each for each in inputs)):
        inputs = ["YOUR-FILES"]
    inputs = [f"./{each}" if each.startswith("-") else each for each in inputs]
    headers = [word for header in job.header_names for word in ("--header", f"{header}: …")]
    return shlex.join(
        ["unstencil", name, *inputs, *["--render"] * job.options.render, *headers, *arguments, "-o", output]
    )
