"""`unstencil content` and `unstencil blocks`"""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from unstencil.cli import options
from unstencil.cli.messages import plural
from unstencil.cli.output import check_output, has_many, wants_html, write_text
from unstencil.cli.run import Run, with_run
from unstencil.cli.templates import open_store
from unstencil.columns.table.writers import as_json
from unstencil.errors import UsageError
from unstencil.files import byte_output

ContentFormat = Literal["markdown", "text", "html", "jsonl", "parquet"]

_FORMAT_OF_SUFFIX = {".md": "markdown", ".markdown": "markdown", ".txt": "text", ".html": "html", ".htm": "html"}
_FORMAT_OF_SUFFIX |= {".jsonl": "jsonl", ".ndjson": "jsonl", ".parquet": "parquet"}


@with_run()
def content(
    run: Run,
    inputs: options.Inputs,
    output: Annotated[
        str | None,
        Option(
            "--output", "-o", metavar="PATH", help="A file, or a folder such as out/. A job into a folder can resume."
        ),
    ] = None,
    format: Annotated[ContentFormat | None, Option(help="The default is what the suffix names, or Markdown.")] = None,
    single: Annotated[bool, Option("--single", help="Treat each page alone, and learn no templates.")] = False,
    chunks: Annotated[
        int | None,
        Option(metavar="N", help="Give a row for each chunk of at most N characters, as JSON Lines or Parquet."),
    ] = None,
    front_matter: Annotated[
        bool, Option("--front-matter", help="Open the Markdown with its title, author, date and address, in YAML.")
    ] = False,
    no_links: Annotated[bool, Option("--no-links", help="Keep only the text of links.")] = False,
    no_images: Annotated[bool, Option("--no-images", help="Leave images out. Their captions stay.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a larger job's output in the folder.")] = False,
    store: options.StoredTemplates = None,
    model: options.Model = None,
) -> None:
    """Give each page's content, without menus, adverts and the rest of its template.

    Example: unstencil content 'crawl/*.warc.gz' -o out/ --format parquet
    """
    from unstencil.content.classifier import Classifier
    from unstencil.content.rows import Form
    from unstencil.jobs.batch import documents
    from unstencil.jobs.batch.batch import content_job

    if single and store:
        raise UsageError("--single uses no templates, and --store gives some. Choose one.")
    is_folder = bool(output and (output.endswith(("/", "\\")) or Path(output).is_dir()))
    path = (
        Path(output)
        if output and is_folder
        else check_output(Path(output) if output else None, [*inputs, store or "", str(model or "")])
    )
    usual = "markdown" if chunks is None else "jsonl"
    chosen = format or (usual if is_folder or not path else _FORMAT_OF_SUFFIX.get(path.suffix.lower()))
    if chosen is None:
        raise UsageError(f"{path}: cannot tell the format. Add --format, or end the name in / for a folder.")
    if chosen == "parquet" and not path and sys.stdout.isatty():
        raise UsageError("A terminal cannot show parquet. Add -o out.parquet")
    if chunks is not None and chosen not in {"jsonl", "parquet"}:
        raise UsageError(f"--chunks gives rows, which {chosen} cannot hold. Use --format jsonl or parquet.")
    if front_matter and chosen != "markdown":
        raise UsageError(f"--front-matter belongs to Markdown, not {chosen}. Rows have the same facts as columns.")
    form = Form(documents.fields_for(chosen, with_front_matter=front_matter), chunks, not no_links, not no_images)
    stored = open_store(store) if store else None
    # A wrong store fails here, and not in every worker.
    learned = (stored and stored.templates_version(), model and model.is_file() and model.stat().st_mtime)
    job = content_job(form, stored, single, Classifier.load(model) if model else None)
    batch, resumed = run.batch(inputs), False
    if path and is_folder:
        count, resumed = documents.write_folder(
            path, batch, job, chosen, f"{single}{store}{model}{form}{learned}", overwrite=overwrite
        )
        run.note(f"wrote {plural(count, 'page')} to {path}" + ", after those of an earlier run" * resumed)
    else:
        count = documents.write_file(path, batch.values(job), chosen, has_many(inputs))
        if path and count:
            run.note(f"wrote {plural(count, 'page')} to {path}")
    run.failed |= 0 < count <= run.empty_pages
    if not (count or resumed or run.failed):
        run.fail(f"{inputs[0]}: it holds no HTML pages.")


@with_run(without=("jobs", "scheduler"))
def blocks(
    run: Run,
    input: Annotated[str, Argument(metavar="INPUT", help="One page: an address, a file, or - for standard input.")],
    output: options.Output = None,
    format: Annotated[Literal["json", "html"] | None, Option(help="HTML draws the blocks over the page.")] = None,
    granularity: Annotated[int, Option(min=1, max=10, help="The permitted degree of coherence; 10 is finest.")] = 10,
    model: options.Model = None,
) -> None:
    """Show a page's visual blocks, each with its verdict.

    Example: unstencil blocks article.html -o blocks.html
    """
    from unstencil.content import segment
    from unstencil.content.blocks.overlay import overlay
    from unstencil.content.classifier import Classifier

    path, pages = check_output(output, [input, str(model or "")]), run.pages([input])
    if (page := next(pages, None)) is None:
        return None if run.failed else run.fail(f"{input}: it holds no HTML pages.")
    if next(pages, None):
        raise UsageError(f"{input}: this holds several pages, and blocks shows one. Name a single page.")
    root = segment(page, classifier=Classifier.load(model) if model else None)
    is_html = wants_html(format, path)
    with byte_output(path) as stream:
        write_text(overlay(page, root, granularity) if is_html else as_json(root.as_dict(granularity)) + "\n", stream)
    return None
