"""The command that writes files for other tools."""

import sys
from pathlib import Path

import click

from relstore.cli import options
from relstore.cli.options import corpus_option
from relstore.export.formats import ANNOTATIONS, WRITERS
from relstore.progress import log
from relstore.resources import look_up


@click.command()
@click.argument("kind", type=click.Choice(["relations", "facts"]), default="relations")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A file, or a new folder for brat and task7.")
@click.option(
    "--format", type=click.Choice([*WRITERS, *ANNOTATIONS]), help="[default: what the output's suffix names, or csv]"
)
@click.option("--min-confidence", type=click.FloatRange(0, 1), default=0, help="Leave out rows that are less sure.")
@click.option("--model", metavar="NAME", help="For brat and task7: write this model's predictions.")
@click.option(
    "--subtask", type=click.Choice(["1.1", "1.2", "2"]), help="For task7: open the relations as a submission."
)
@corpus_option
def export(
    kind: str, output: Path | None, format: str | None, min_confidence: float, model: str | None, subtask: str | None
) -> None:
    """Write the relations or the facts for other tools, to a file or to standard output.

    The formats brat and task7 write the papers with their mentions and relations, as a folder.
    """
    if (model and format not in ANNOTATIONS) or (subtask and format != "task7"):
        raise click.UsageError("--model needs --format brat or task7, and --subtask needs --format task7.")
    if format in ANNOTATIONS:
        if not output or kind != "relations" or min_confidence:
            raise click.UsageError(f"{format} needs --output FOLDER, and takes neither facts nor --min-confidence.")
        write = look_up(ANNOTATIONS, format, "format")
        papers = write(options.corpus(), output, model, **({"subtask": subtask} if subtask else {}))
        log.info("Wrote %s papers to %s.", f"{papers:,}", output)
        return
    if format == "parquet" and not output and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text. Name a file with --output.")
    from relstore.export import stage

    rows = stage.export(
        options.corpus(), output or sys.stdout.buffer, kind, format=format, min_confidence=min_confidence
    )
    if output:
        log.info("Wrote %s %s to %s.", f"{rows:,}", kind, output)


COMMANDS = [export]
