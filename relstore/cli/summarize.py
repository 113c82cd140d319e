"""The command that summarises an entity or a corpus."""

import sys
from pathlib import Path
from typing import Any

import click

from relstore.cli import options
from relstore.cli.options import corpus_option
from relstore.cli.output import console
from relstore.errors import RelstoreError
from relstore.progress import log


@click.command()
@click.argument("words", metavar="[ENTITY]", nargs=-1)
@click.option("--since", type=int, metavar="YEAR", help="Only papers of this year or later.")
@click.option("--until", type=int, metavar="YEAR", help="Only papers of this year or earlier.")
@click.option("--venue", "venues", multiple=True, help="Only papers of this journal or conference. Repeatable.")
@click.option("--top", type=int, default=8, show_default=True, help="The most claims in a section.")
@click.option(
    "--format",
    type=click.Choice(["table", "markdown", "latex", "html", "json", "csv"]),
    help="[default: table, for the terminal, or what the output's suffix names]",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write this file. LaTeX gets a .bib beside it.")
@corpus_option
def summarize(words: tuple[str, ...], format: str | None, output: Path | None, **scope: Any) -> None:
    """Summarise what the papers say of an entity, with the sentence behind every claim.

    ENTITY may be a variant or an abbreviation. Without one, the whole corpus is summarised.
    """
    from relstore.summaries import formats, stage

    if output and format == "table":
        raise RelstoreError("A table is for the terminal. For a file, choose another format, such as markdown.")
    corpus = options.corpus()
    stage.catch_up(corpus)
    summary = stage.summarize(corpus, " ".join(words) if words else None, **scope)
    if output:
        log.info("Wrote %s.", " and ".join(map(str, formats.save(summary, output, format))))
    elif format in (None, "table"):
        from rich.console import Group

        from relstore.summaries import terminal

        out = console()
        out.print(Group(*terminal.render(summary, out)))
    else:
        sys.stdout.write(formats.render(summary, format))


COMMANDS = [summarize]
