"""Commands that take papers in and out, and the main job."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from relstore.cli import options
from relstore.cli.options import corpus_option, database_option, format_option, queue_option
from relstore.cli.output import print_rows
from relstore.cli.types import print_types
from relstore.errors import RelstoreError

if TYPE_CHECKING:
    from relstore.store.corpus import Corpus

full_text_option = click.option(
    "--full-text", is_flag=True, help="Read whole bodies, not just abstract and introduction."
)
terms_option = click.option(
    "--terms",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your field's terms: a list, SKOS or OBO. The corpus keeps them.",
)


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@full_text_option
@terms_option
@corpus_option
@format_option
@queue_option
def run(paths: tuple[str, ...], full_text: bool, terms: Path | None) -> None:
    """Add papers, find their relations, and print the relation types.

    PATH is a file, a folder, or - for standard input. The first run discovers the types, and later ones put new papers
    into them. Without PATH, it takes in the papers already added. The exit status is 1 if any record was skipped.
    """
    status = _add(paths, full_text, report_to_stderr=True) if paths else 0
    corpus = options.corpus()
    _use_terms(corpus, terms)
    options.perform(corpus, "run")
    print_types(corpus)
    click.get_current_context().exit(status)


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@full_text_option
@corpus_option
def add(paths: tuple[str, ...], full_text: bool) -> None:
    """Import files or folders.

    Formats are known by their content. The exit status is 1 if any record was skipped; the rest are stored.
    """
    click.get_current_context().exit(_add(paths, full_text))


@click.command()
@click.argument("papers", nargs=-1, required=True, metavar="PAPER...")
@corpus_option
def remove(papers: tuple[str, ...]) -> None:
    """Remove papers, by id or DOI, with their mentions and relations."""
    from relstore.papers import stage

    click.echo(f"{stage.remove(options.corpus(), papers)} removed")


@click.command()
@terms_option
@click.option("--no-terms", is_flag=True, help="Forget the terms that the corpus has.")
@corpus_option
@queue_option
def extract(terms: Path | None, no_terms: bool) -> None:
    """Find the mentions, instances and sequences of new papers."""
    corpus = options.corpus()
    if no_terms:
        options.store().set_terms(None, corpus=corpus.name)
    _use_terms(corpus, terms)
    click.echo(f"{options.perform(corpus, 'extract')} papers extracted")


@click.group(invoke_without_command=True)
@database_option
@format_option
def corpora() -> None:
    """List, rename or drop corpora."""
    if not click.get_current_context().invoked_subcommand:
        print_rows(options.store().corpora(), ["corpus", "papers", "first_year", "last_year"])


@corpora.command()
@click.argument("name")
@click.argument("new_name")
@database_option
def rename(name: str, new_name: str) -> None:
    """Give a corpus another name."""
    options.store().rename_corpus(name, new_name)
    click.echo(f"Renamed {name!r} to {new_name!r}")


@corpora.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@database_option
def drop(name: str, yes: bool) -> None:
    """Delete a corpus, with its papers, types and curation."""
    papers = options.corpus(name).count_papers()
    if not yes:
        click.confirm(f"Delete {name!r} and its {papers} papers for good?", abort=True, err=True)
    options.store().drop_corpus(name)
    click.echo(f"Dropped {name!r}")


def _add(paths: tuple[str, ...], full_text: bool, *, report_to_stderr: bool = False) -> int:
    """Import and report, and return the exit status."""
    report = options.store().add(paths, full_text=full_text, corpus=options.corpus_name())
    click.echo(report, err=report_to_stderr)
    if not (report.added or report.duplicates or report.updated):
        raise RelstoreError(f"No papers were found in {', '.join(paths)}.")
    status = click.get_current_context().meta["status"] = int(bool(report.problems))
    return status


def _use_terms(corpus: Corpus, path: Path | None) -> None:
    if path:
        options.store().set_terms(path, corpus=corpus.name)


COMMANDS = [run, add, remove, extract, corpora]
