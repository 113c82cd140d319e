"""Commands that train, apply and score classifiers."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from relstore.classifiers.kinds import KINDS, MAX_PAPERS, Settings
from relstore.cli import options
from relstore.cli.options import corpus_option, database_option, format_option, queue_option
from relstore.cli.output import print_rows, wants_table

if TYPE_CHECKING:
    from relstore.classifiers.scoring import Report

symmetric_option = click.option("--symmetric", multiple=True, metavar="LABEL...", help="Labels that have no direction.")
COUPLES = click.Choice(["given", "all"])


class ListingCommand(click.Command):
    """Once its first argument is given, `--corpus a b` is short for `--corpus a --corpus b`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        lists = {flag for parameter in self.params if parameter.multiple for flag in parameter.opts}
        spelt: list[str] = []
        for word in args:
            if len(spelt) > 2 and spelt[-2] in lists and not word.startswith("-") and not args[0].startswith("-"):
                spelt.append(spelt[-2])
            spelt.append(word)
        return super().parse_args(ctx, spelt)


@click.command(cls=ListingCommand)
@click.argument("name")
@click.option("--model", "kind", type=click.Choice(list(KINDS)), default="fast", show_default=True, help="Which kind.")
@click.option(
    "--corpus", "complete", multiple=True, metavar="NAME...", help="Corpora labelled in full. [default: default]"
)
@click.option("--partial", multiple=True, metavar="NAME...", help="Corpora whose unlabelled couples may be related.")
@symmetric_option
@click.option(
    "--from-types", is_flag=True, help="Learn the corpora's relation types, as curated, not their gold labels."
)
@click.option(
    "--max-papers",
    type=click.IntRange(1),
    default=MAX_PAPERS,
    show_default=True,
    help="Of each corpus, with --from-types.",
)
@click.option(
    "--folds",
    type=click.IntRange(0, 20),
    help="Cross-validate by paper; 0 for none. [default: 5 for fast on gold labels, else 0]",
)
@click.option(
    "--encoder", default=Settings.encoder, show_default=True, help="For accurate: a Hugging Face model or a folder."
)
@click.option("--epochs", type=click.IntRange(1, 100), default=Settings.epochs, show_default=True, help="For accurate.")
@click.option(
    "--members",
    type=click.IntRange(1, 20),
    default=Settings.members,
    show_default=True,
    help="For accurate: how many networks to average.",
)
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@click.option("--replace", is_flag=True, help="Replace a model of this name, and delete its predictions.")
@database_option
@format_option
@queue_option
def train(name: str, kind: str, complete: tuple[str, ...], partial: tuple[str, ...], **choices: Any) -> None:
    """Train a classifier on labelled couples, and keep it in the store.

    fast takes seconds and needs no extra. accurate fine-tunes a language model, and needs the torch extra. ensemble
    is the system of Barik et al. (2018), and needs the spacy extra and WordNet.
    """
    context = click.get_current_context()
    for option in ("encoder", "epochs", "members"):
        if kind != "accurate" and context.get_parameter_source(option) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{option} is for --model accurate.")
    if choices["folds"] == 1:
        raise click.UsageError("--folds is 2 or more, or 0 for no cross-validation.")
    corpus = options.corpus(next(iter(complete + partial), None))
    options.perform(corpus, "train", name=name, kind=kind, corpora=complete, partial=partial, **choices)
    _print_model(name)


@click.command()
@click.argument("name")
@click.option("--couples", type=COUPLES, help="Label the given couples, or decide among all. [default: given, if any]")
@corpus_option
@queue_option
def predict(name: str, couples: str | None) -> None:
    """Label a corpus's couples with a model. `standard` is the shipped one.

    The result is in the view `predictions`. Papers that the model has already done are not done again.
    """
    count = options.perform(options.corpus(), "predict", model=name, couples=couples)
    click.echo(f"{count} predictions, in the view `predictions`")


@click.command(cls=ListingCommand)
@click.argument("what", nargs=-1, required=True, metavar="NAME | GOLD PREDICTED")
@click.option("--couples", type=COUPLES, help="Which to predict and score. [default: as last predicted, or given]")
@symmetric_option
@click.option("--confusion", is_flag=True, help="Print only the confusion matrix, in any --format.")
@corpus_option
@format_option
def score(what: tuple[str, ...], couples: Any, symmetric: tuple[str, ...], confusion: bool) -> None:
    """Score a model against a corpus's gold labels, or one file against another.

    Prints the measures of SemEval-2018 Task 7, each label's scores and a confusion matrix. A file is a Task 7
    relations file, or any annotated file or folder that `add` reads.
    """
    from relstore.classifiers import grading

    if len(what) == 1:
        report = grading.score_model(options.corpus(), what[0], couples, symmetric)
    elif len(what) == 2:
        report = grading.score_files(Path(what[0]), Path(what[1]), symmetric)
    else:
        raise click.UsageError("Name one model, or two files: the right answers, then the predictions.")
    _print_report(report, confusion)


@click.group(invoke_without_command=True)
@database_option
@format_option
def models() -> None:
    """List, show or drop classifiers."""
    from relstore.classifiers import catalogue

    if not click.get_current_context().invoked_subcommand:
        brief = ["model", "kind", "labels", "examples", "corpora", "partial_corpora"]
        print_rows(catalogue.listing(options.store().db), brief if wants_table() else None)


@models.command()
@click.argument("name")
@database_option
@format_option
def show(name: str) -> None:
    """Show a model's settings, and what training measured."""
    _print_model(name)


@models.command()
@click.argument("name")
@database_option
def drop(name: str) -> None:
    """Delete a model and its predictions."""
    from relstore.classifiers import catalogue

    catalogue.drop(options.store().db, name)
    click.echo(f"Dropped {name!r}" if name != "standard" else "Dropped the predictions of 'standard'")


def _print_model(name: str) -> None:
    from relstore.classifiers import catalogue

    model = catalogue.find(options.store().db, name)
    row = {"model": model.name, "kind": model.kind, "labels": model.labels, "examples": model.examples}
    if not wants_table():
        print_rows([row | {"settings": model.settings, "scores": model.scores}])
        return
    print_rows([row | model.settings])
    titles = {
        "validation": "On held-out papers",
        "details": "Each classifier at its best settings, by cross-validation",
    }
    for key, title in titles.items():
        if model.scores.get(key):
            click.echo()
            print_rows(model.scores[key], title=title)


def _print_report(report: Report, confusion_only: bool) -> None:
    if not confusion_only:
        print_rows(report.rows())
    if confusion_only or wants_table():
        if not confusion_only:
            click.echo()
        print_rows(report.confusion_rows(), title="Gold labels (rows) and what was predicted for them (columns)")


COMMANDS = [train, predict, score, models]
