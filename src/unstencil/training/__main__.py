"""`python -m unstencil.training`"""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from unstencil.cli import run_app
from unstencil.columns.meaning import model as meaning
from unstencil.content.classifier import model
from unstencil.content.metadata import candidates
from unstencil.errors import MissingExtraError
from unstencil.items import ranking as item_ranking
from unstencil.records.find import network
from unstencil.training.corpus import read_examples

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Folders = Annotated[list[Path], typer.Argument(metavar="FOLDER...", help="Folders of pages, each with a gold.jsonl.")]
Weights = Annotated[Path, typer.Option("--output", "-o", help="Where to write the weights.", show_default=False)]


@app.callback()
def train() -> None:
    """Train a model, print its accuracy cross-validated by site, and write its weights."""
    try:
        import sklearn  # noqa: F401
    except ImportError:
        raise MissingExtraError.of("Training", "train") from None


@app.command()
def records(folders: Folders, output: Weights = network.WEIGHTS) -> None:
    """Train the model that picks a page's main list."""
    from unstencil.training import ranker

    lessons = ranker.lessons_from(chain.from_iterable(map(read_examples, folders)))
    _show(ranker.cross_validate(lessons, chain.from_iterable(map(read_examples, folders))))
    ranker.fit(lessons).save(output)


@app.command()
def content(
    folders: Folders,
    output: Weights = model.WEIGHTS,
    score: Annotated[bool, typer.Option(help="Cross-validate first, which takes ten times as long.")] = True,
) -> None:
    """Train the model that tells content from the rest."""
    from unstencil.training import classifier
    from unstencil.training.lessons import lessons_from

    examples = list(chain.from_iterable(map(read_examples, folders)))
    lessons = lessons_from(examples)
    if score:
        _show(classifier.cross_validate(lessons, examples))
    classifier.fit(lessons).save(output)


@app.command()
def names(
    corpus: Annotated[Path, typer.Argument(help="The corpus, whose columns/lists has a gold.jsonl.")],
    labels: Annotated[Path, typer.Option(help="The project's own labels.")] = Path("labels"),
    output: Weights = meaning.WEIGHTS,
) -> None:
    """Train the model that tells what a column means."""
    from unstencil.training import names

    lessons = names.lessons_from(read_examples(corpus / "columns/lists")) + names.further_lessons(labels, corpus)
    _show(names.cross_validate(lessons))
    names.fit(lessons).save(output)


@app.command()
def metadata(folders: Folders, output: Weights = candidates.WEIGHTS) -> None:
    """Train the weights that pick a page's title, author and date."""
    from unstencil.training import metadata

    lessons = metadata.lessons_from(chain.from_iterable(map(read_examples, folders)))
    _show(metadata.cross_validate(lessons))
    metadata.save(metadata.fit(lessons), output)


@app.command()
def items(folders: Folders, output: Weights = item_ranking.WEIGHTS) -> None:
    """Train the model that picks the values of a page's item."""
    from unstencil.training import items

    lessons = items.lessons_from(chain.from_iterable(map(read_examples, folders)))
    _show(items.cross_validate(lessons))
    items.fit(lessons).save(output)


def _show(figures: dict[str, float]) -> None:
    for name, value in figures.items():
        print(f"{name:32}{value:.3f}")


if __name__ == "__main__":
    run_app(app, "python -m unstencil.training")
