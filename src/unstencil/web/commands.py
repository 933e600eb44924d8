"""The command that gives the same file as a screen."""

import re
import shlex
from collections.abc import Sequence
from unicodedata import category
from urllib.parse import unquote

from unstencil.columns.corrections import as_choice
from unstencil.columns.table import Table
from unstencil.web.job import RECORDS, Edits, Job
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
    if table != RECORDS:
        return ""
    job, options = results.job, results.job.options
    reach = [*["--pages", str(options.pages or "all")] * (options.pages != 1), *["--details"] * options.details]
    arguments = None if job.wrapper_for(job.run) else _as_options(job.edits_of(table), results.uncorrected(table).table)
    if arguments is None:  # a wrapper repeats its downloads by itself, but only for an address
        arguments, reach = ["--using", wrapper_name(job)], reach * (not job.address)
    return _command("records", results, results.inputs(), [*reach, *arguments], f"{stem_of(job.name)}.xlsx")


def _as_options(edits: Edits, table: Table) -> list[str] | None:
    """None if the command has no options for them."""
    guidance, choice = edits.guidance, as_choice(table.names, edits.corrections)
    if choice is None or any(set(name) & set(",=") for name in (*choice, *choice.values())):
        return None
    options = ["--table", str(guidance.number)] * bool(guidance.number) + ["--all-columns"] * guidance.all_columns
    for name, value in guidance.examples:
        options += ["--example", f"{name}={value}"]
    columns = ",".join(new if new == old else f"{new}={old}" for old, new in choice.items())
    return options + ["--columns", columns] * bool(edits.corrections)


def for_content(results: Results) -> str:
    """Pages that were followed to are in the store alone."""
    is_given = len(results.snapshot) == results.job.run.inputs
    return (
        _command("content", results, range(len(results.snapshot)), [], f"{stem_of(results.job.name)}.jsonl")
        if is_given
        else ""
    )


def _command(name: str, results: Results, places: Sequence[int], arguments: list[str], output: str) -> str:
    job = results.job
    inputs = [job.address] if job.address else [results.snapshot.sources[place] for place in places]
    if len(inputs) > MOST_INPUTS or (not job.address and any("://" in each for each in inputs)):
        inputs = ["YOUR-FILES"]
    inputs = [f"./{each}" if each.startswith("-") else each for each in inputs]
    headers = [word for header in job.header_names for word in ("--header", f"{header}: …")]
    return shlex.join(
        ["unstencil", name, *inputs, *["--render"] * job.options.render, *headers, *arguments, "-o", output]
    )
