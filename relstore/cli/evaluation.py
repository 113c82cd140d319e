"""Commands that score runs against gold labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from relstore.cli import options
from relstore.cli.options import corpus_option, format_option, queue_option
from relstore.cli.output import print_rows, wants_table
from relstore.cli.patterns import limit_options
from relstore.progress import log

if TYPE_CHECKING:
    from relstore.evaluation.experiment import Result

SIGNIFICANT = 0.05
IN_TABLE = ("app", "precision", "recall", "f", "ari", "ami", "coverage")


@click.command()
@click.option("--run", type=int, metavar="ID", help="The run to score. [default: the corpus's latest]")
@click.option("--against", type=int, metavar="ID", help="Another run, for a paired test over 10 folds.")
@click.option("--directed", is_flag=True, help="Count each direction of a label, and of a cluster, as a class.")
@click.option("--symmetric", multiple=True, metavar="LABEL", help="A label that has no direction. May be repeated.")
@corpus_option
@format_option
@queue_option
def evaluate(**arguments: Any) -> None:
    """Score a run against its corpus's gold labels, beside a random clustering.

    The scores are kept in the view `evaluations`.
    """
    found = options.perform(options.corpus(), "evaluate", **arguments)
    if found.ambiguous:
        log.warning("Left out for having several labels: %d of the instances.", found.ambiguous)
    rows = [{"measure": name, "value": value, "random": found.random.get(name)} for name, value in found.scores.items()]
    for row in rows if found.differences else []:
        row["difference"], row["p_value"] = found.differences.get(row["measure"], (None, None))
    against = f", against run {arguments['against']}" if found.differences else ""
    print_rows(rows, title=f"Run {found.run} on {found.instances:,} labelled instances{against}")


@click.command()
@click.option("--gold", metavar="CORPUS", help="The corpus whose labelled couples are clustered. [default: --corpus]")
@click.option("-k", "ks", type=click.IntRange(1, 10_000), multiple=True, help="May be repeated. [default: 25, 50, 100]")
@limit_options(min_support="10", min_length="2")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where the plot goes: .png, .svg or .pdf. [default: experiment.png, or the next free name]",
)
@corpus_option
@format_option
@queue_option
def experiment(plot: Path | None, **arguments: Any) -> None:
    """Score every representation, weight, algorithm and k: the grid of Gábor et al. 2016.

    Couples are counted over both corpora. The runs belong to the gold corpus and change no relation types. Run it again
    to go on where it stopped, or to print a finished table.
    """
    from relstore.evaluation import plot as plotting

    plot = plotting.checked(plot) if plot else plotting.free_name()
    results = options.perform(options.corpus(), "experiment", **arguments)
    if wants_table():
        title = f"* marks a pattern score that differs from the string's, with p < {SIGNIFICANT} over 10 folds"
        print_rows([_settings(result) | _marked(result) for result in results], title=title)
    else:
        print_rows([_settings(result) | _in_full(result) for result in results])
    plotting.plot(results, plot)
    log.info("The plot is in %s.", plot)


def _settings(result: Result) -> dict[str, Any]:
    names = ("representation", "weight", "algorithm", "k")
    return {"run_id": result.run} | {name: getattr(result, name) for name in names}


def _marked(result: Result) -> dict[str, str]:
    return {
        name: f"{result.scores[name]:.3f}" + "*" * (result.p_values.get(name, 1) < SIGNIFICANT) for name in IN_TABLE
    }


def _in_full(result: Result) -> dict[str, float | None]:
    from relstore.evaluation.measures import MEASURES

    scores = {name: result.scores[name] for name in (*MEASURES, "coverage")}
    return scores | {f"p_{name}": result.p_values.get(name) for name in MEASURES}


COMMANDS = [evaluate, experiment]
